import * as path from 'node:path';
import { cleanInput } from '../../common/clean-text.ts';
import { mapLimited } from '../../common/collections.ts';
import { plural, printable } from '../../common/printable.ts';
import { inContext, UserError } from '../../common/user-error.ts';
import { loadCase } from '../../runner/cases/case.ts';
import { DEFAULT_SEEDS, readSeeds } from '../../runner/cases/seeds.ts';
import { keepWhere, seedCases } from '../../runner/cases/select.ts';
import { testerMakesInput } from '../../runner/cases/tools.ts';
import { displayPath, isFile, isFolder, readFile, writeFile } from '../../runner/files.ts';
import { loadNamedProblem } from '../../runner/workspace/problems.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';

interface GenOptions {
  out?: string;
  seeds?: string;
  where?: string;
  json?: boolean;
}

async function generate(
  context: Context,
  name: string,
  { out, seeds, where, json }: GenOptions,
): Promise<ExitCode> {
  const problem = loadNamedProblem(context.workspace, name);
  if (testerMakesInput(problem.rules))
    throw new UserError(
      `the tester of ${name} makes each input itself, so there are no files to write`,
      'Use --seeds with run.',
    );
  const chosen =
    seeds === undefined ? (problem.seeds ?? DEFAULT_SEEDS) : inContext('--seeds', () => readSeeds(seeds));
  const cases = await keepWhere(seedCases(problem, chosen), problem, where, context);
  const folder = path.resolve(out ?? problem.casesFolder);
  // A built-in problem needs no folder; once it has one, that must say which scorer it uses.
  if (folder === problem.casesFolder && !isFolder(folder))
    writeFile(path.join(folder, 'problem.toml'), `[scorer]\nkind = "${name}"\n`);

  const files = await mapLimited(cases, context.workspace.jobs, async (ref) => {
    const { input, fault } = await loadCase(ref, problem, context.toolbox);
    if (fault !== undefined) throw new UserError(fault);
    const file = path.join(folder, `${ref.name}.in`);
    if (!isFile(file)) writeFile(file, input.bytes);
    else if (!cleanInput(readFile(file)).equals(input.bytes)) {
      throw new UserError(
        `${displayPath(file)} exists with other contents, and was left as it is`,
        'Remove it, or choose another folder with --out.',
      );
    }
    return displayPath(file);
  });
  if (json) printJson({ files });
  else print(`Wrote ${plural(files.length, 'case')} to ${printable(displayPath(folder))}`);
  return ExitCode.ok;
}

export function main(name: string, options: GenOptions): Promise<ExitCode> {
  return withContext((context) => generate(context, name, options));
}
