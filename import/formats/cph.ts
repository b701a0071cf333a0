// A .prob file of the cph editor extension: Competitive Companion's message, and the source that it belongs to.
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import { printable } from '../../common/text/printable.ts';
import { MIB } from '../../common/text/units.ts';
import { isFile, readFile } from '../../runner/system/files.ts';
import { draftFromMessage, namesOf, parseMessage } from '../companion/message.ts';
import type { Draft } from '../draft.ts';
import { diskFile } from '../sources/folder.ts';

const MAX_BYTES = 256 * MIB;
const GENERIC_SOURCE = /^(main|sol|solution|)$/i;

/** cph calls a Python checker with the input and the output, and takes exit code 0 for a pass. */
function withChecker(draft: Draft, checker: string | undefined): Draft {
  if (!checker || draft.config.scorer) return draft;
  if (!checker.endsWith('.py') || !isFile(checker))
    throw new UserError(
      'import',
      `its checker ${printable(checker)} is no Python file here`,
      'Correct the path in cph.',
    );
  const source = `tools/${path.basename(checker)}`;
  const scorer = { kind: 'exit-code' as const, source, args: ['{input}', '{output}'], needs_answer: false };
  return { ...draft, config: { ...draft.config, scorer }, files: draft.files.set(source, diskFile(checker)) };
}

export function draftFromCph(file: string): Draft {
  const message = parseMessage(cleanText(readFile(file, MAX_BYTES)));
  // cph saves a test whose answer was not filled in with an empty one.
  const tests = message.tests.map(({ input, output }) => ({
    input,
    output: output?.trim() ? output : undefined,
  }));
  // The problem is named after the source, so that the source finds it. Windows' rules read both kinds of path.
  const source = path.win32.parse(message.srcPath ?? '').name;
  const name = GENERIC_SOURCE.test(source) ? namesOf(message)[0] : source;
  return withChecker({ ...draftFromMessage({ ...message, tests }), name }, message.customCheckerPath?.trim());
}
