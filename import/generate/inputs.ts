import * as fs from 'node:fs';
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import type { ToolSpec } from '../../model/problem/tool-spec.ts';
import { isFile, listFolder, makeFolder, readFile, temporaryName } from '../../runner/system/files.ts';
import { MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import { isProgram } from '../../runner/workspace/cases/layout/programs.ts';
import { commandOf, type GeneratorCall, inputFile } from './plan.ts';
import { checkEnd, type GenerationContext } from './programs.ts';

// Runs a generator in a folder of ours. A tool returns only a few files from its own, and a generator may write
// hundreds.
const IN_FOLDER = ['/bin/sh', '-c', 'cd "$0" && exec "$@"'];
// BAPCtools' validation.h turns a validator into a generator if the path that starts it says so.
const AS_GENERATOR = [
  '/bin/sh',
  '-c',
  'cd "$0" && mkdir generators && ln -s "$1" generators/generator && shift && exec generators/generator "$@"',
];
const OWN_EXTENSIONS = ['.in', '.ans', '.out'];

/** Finds a file that a generator wrote. A number in its name may have any count of leading zeros. */
function findWritten(folder: string, name: string): string | undefined {
  const unpadded = (text: string): string => text.replace(/^0+(?=\d+$)/, '');
  const names = listFolder(folder, isFile);
  return names.includes(name) ? name : names.find((own) => unpadded(own) === unpadded(name));
}

/** Runs a generator in `folder`, again with each of its retries while it fails, and returns what it printed. */
async function runUntilDone(
  generator: ToolSpec,
  call: GeneratorCall,
  folder: string,
  context: GenerationContext,
): Promise<Buffer> {
  const { machine, contents, signal } = context;
  const { args, retries = [], stem } = call;
  const { command } = await machine.toolbox.prepare(generator, contents, signal);
  const isCompiled = generator.build !== null && command.length === 1 && isProgram(command[0] ?? '');
  const wrapper = [...(stem && isCompiled ? AS_GENERATOR : IN_FOLDER), folder];
  fs.rmSync(folder, { recursive: true, force: true });
  makeFolder(folder);
  const tool = { ...generator, words: [...generator.words, ...args] };
  const exit = await machine.toolbox.run(tool, { wrapper, writes: [folder] }, contents, signal);
  const [next, ...later] = retries;
  if (exit.code !== 0 && !exit.stoppedFor && next)
    return runUntilDone(generator, { ...call, args: next, retries: later }, folder, context);
  checkEnd(exit, tool, `the generator \`${commandOf(call)}\``);
  return exit.stdout;
}

/** Runs a generator, and passes on the cases' files one at a time, as they may not fit in memory together. */
export async function runGenerator(
  generator: ToolSpec,
  call: GeneratorCall,
  context: GenerationContext,
  onFile: (file: string, bytes: Buffer) => void,
): Promise<void> {
  const { cases, stem } = call;
  const folder = temporaryName(path.join(context.problem.casesFolder, 'generating'));
  const read = (file: string): Buffer => readFile(path.join(folder, file), MAX_CASE_BYTES);
  try {
    const printed = await runUntilDone(generator, call, folder, context);
    const extensions = OWN_EXTENSIONS.filter((own) => stem && isFile(path.join(folder, stem + own)));
    for (const { name, file } of cases) {
      for (const extension of extensions) onFile(name + extension, read(stem + extension));
      if (extensions.includes('.in')) continue;
      const written =
        file === undefined && printed.length > 0 ? undefined : findWritten(folder, file ?? name);
      const wanted = file ?? (stem && printed.length === 0 ? inputFile(stem) : undefined);
      if (written === undefined && wanted !== undefined)
        throw new UserError(
          'import',
          `the generator \`${commandOf(call)}\` wrote no file ${printable(wanted)}`,
        );
      onFile(inputFile(name), written === undefined ? printed : read(written));
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
