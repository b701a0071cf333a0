import * as path from 'node:path';
import { cleanInput } from '../../common/clean-text.ts';
import { plural, printable } from '../../common/printable.ts';
import { inContext, UserError } from '../../common/user-error.ts';
import { loadCase } from '../../runner/cases/case.ts';
import { parseSeeds, readSeeds } from '../../runner/cases/seeds.ts';
import { keepWhere, seedCases } from '../../runner/cases/select.ts';
import { displayPath, isFile, isFolder, readFile, writeFile } from '../../runner/files.ts';
import { loadNamedProblem } from '../../runner/workspace/problems.ts';
import { openWorkspace } from '../../runner/workspace/workspace.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';

const DEFAULT_SEEDS = '1..10';

interface GenOptions {
  out?: string;
  seeds?: string;
  where?: string;
  json?: boolean;
}

export function main(name: string, { out, seeds, where, json }: GenOptions): ExitCode {
  const problem = loadNamedProblem(openWorkspace(), name);
  const chosen =
    seeds === undefined
      ? (problem.seeds ?? parseSeeds(DEFAULT_SEEDS))
      : inContext('--seeds', () => readSeeds(seeds));
  const cases = keepWhere(seedCases(problem, chosen), problem, where);
  const folder = path.resolve(out ?? problem.casesFolder);
  // A built-in problem needs no folder; once it has one, that must say which scorer it uses.
  if (folder === problem.casesFolder && !isFolder(folder))
    writeFile(path.join(folder, 'problem.toml'), `[scorer]\nkind = "${name}"\n`);

  const files = cases.map((ref) => {
    const { input, fault } = loadCase(ref, problem);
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
