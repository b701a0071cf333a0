import * as fs from 'node:fs';
import { isatty } from 'node:tty';
import type { OptionsOf } from '../../api/index.ts';
import { printable } from '../../common/text/printable.ts';
import type { AddDocument } from '../../reports/json/types/documents.ts';
import { type Main, present } from '../output/present.ts';
import { print } from '../output/print.ts';

const STDIN = 0;

/** Reads what is typed, up to Ctrl-D. It avoids `process.stdin`, which cannot be read again after that. */
async function* typed(prompt: string): AsyncGenerator<Buffer> {
  print(prompt, process.stderr);
  yield* fs.createReadStream('', { fd: STDIN, autoClose: false });
}

function renderAdded({ input, answer }: AddDocument): string {
  return printable(`Added ${input}${answer === null ? ', with no answer' : ` and ${answer}`}`);
}

export const main: Main<Omit<OptionsOf<'add'>, 'input'> & { input?: string }> = (call) => {
  const { input = '-', ...options } = call.options;
  const isTyped = input === '-' && isatty(STDIN);
  const asksForAnswer = isTyped && (options.answer ?? options.expect) === undefined;
  // With no handler for it, Ctrl-C ends the command at once. Nothing is written until all has been read.
  const operation = call.session.start('add', {
    ...options,
    input: isTyped ? typed('Type or paste the input, then Ctrl-D.') : input === '-' ? process.stdin : input,
    ...(asksForAnswer && { expect: typed('Now the answer, then Ctrl-D. Ctrl-D alone leaves it out.') }),
  });
  return present(call, operation, { progress: 'none', render: renderAdded });
};
