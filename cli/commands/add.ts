import * as fs from 'node:fs';
import { isatty } from 'node:tty';
import type { Core } from '../../api/session/core.ts';
import type { AddDocument, AddOptions } from '../../api/types/add.ts';
import { printable } from '../../common/text/printable.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { print } from '../output.ts';
import { optionsOf, present } from '../present.ts';

const STDIN = 0;

/** Not `process.stdin`, which cannot be read again after Ctrl-D. */
async function* typed(prompt: string): AsyncGenerator<Buffer> {
  print(prompt, process.stderr);
  yield* fs.createReadStream('', { fd: STDIN, autoClose: false });
}

function renderAdded({ input, answer }: AddDocument): string {
  return printable(`Added ${input}${answer === null ? ', with no answer' : ` and ${answer}`}`);
}

export function main(
  arbiter: Core,
  problem: string | undefined,
  flags: Flags<Omit<AddOptions, 'problem' | 'input'> & { input?: string }>,
): Promise<ExitCode> {
  const { input = '-', ...options } = optionsOf(flags);
  const isTyped = input === '-' && isatty(STDIN);
  const asksForAnswer = isTyped && (options.answer ?? options.expect) === undefined;
  // With no handler for it, Ctrl-C ends the command at once. Nothing is written until all has been read.
  const operation = arbiter.add({
    ...options,
    ...(problem !== undefined && { problem }),
    input: isTyped ? typed('Type or paste the input, then Ctrl-D.') : input === '-' ? process.stdin : input,
    ...(asksForAnswer && { expect: typed('Now the answer, then Ctrl-D. Ctrl-D alone leaves it out.') }),
  });
  return present(arbiter, operation, flags, { progress: 'none', render: renderAdded });
}
