import * as fs from 'node:fs';
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import type { ToolSpec } from '../../model/problem/tool-spec.ts';
import { describeTool } from '../../runner/programs/tools/describe.ts';
import { isFile, listFolder, makeFolder, readFile } from '../../runner/system/files.ts';
import { MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import type { GeneratorCall } from './plan.ts';
import { checkEnd, type GenerationContext, TIME_LIMIT_MS } from './programs.ts';

// Runs a generator in a folder of ours. A tool returns only a few files from its own, and a generator may write
// hundreds.
const IN_FOLDER = ['/bin/sh', '-c', 'cd "$0" && exec "$@"'];

export function describeGenerator(source: string, { problem, contents }: GenerationContext): ToolSpec {
  return describeTool(
    { source, time_limit: TIME_LIMIT_MS },
    { name: `generator ${printable(path.basename(source))}`, standardArguments: [], placeholders: [] },
    { folder: problem.casesFolder, languages: problem.languages, contents, sources: [] },
  );
}

/** Finds a file that a generator wrote. A number in its name may have any count of leading zeros. */
function findWritten(folder: string, name: string): string | undefined {
  const unpadded = (text: string): string => text.replace(/^0+(?=\d+$)/, '');
  const names = listFolder(folder, isFile);
  return names.includes(name) ? name : names.find((own) => unpadded(own) === unpadded(name));
}

/** Runs a generator, and passes on its inputs one at a time, as they may not fit in memory together. */
export async function runGenerator(
  generator: ToolSpec,
  { source, args, cases }: GeneratorCall,
  { problem, machine, contents, signal }: GenerationContext,
  onInput: (name: string, input: Buffer) => void,
): Promise<void> {
  const command = printable([path.parse(source).name, ...args].join(' '));
  const folder = path.join(problem.casesFolder, `.generating-${cases[0]?.name}`);
  makeFolder(folder);
  const tool = { ...generator, words: args };
  const exit = await machine.toolbox.run(
    tool,
    { wrapper: [...IN_FOLDER, folder], writes: [folder] },
    contents,
    signal,
  );
  checkEnd(exit, tool, `the generator \`${command}\``);
  for (const { name, file } of cases) {
    const written =
      file === undefined && exit.stdout.length > 0 ? undefined : findWritten(folder, file ?? name);
    if (written !== undefined) onInput(name, readFile(path.join(folder, written), MAX_CASE_BYTES));
    else if (file === undefined) onInput(name, exit.stdout);
    else throw new UserError('import', `the generator \`${command}\` wrote no file ${printable(file)}`);
  }
  fs.rmSync(folder, { recursive: true });
}
