// A .prob file of the cph editor extension: Competitive Companion's message, and the source that it belongs to.
import * as path from 'node:path';
import { cleanText } from '../../common/text/clean-text.ts';
import { MIB } from '../../common/text/units.ts';
import { readFile } from '../../runner/system/files.ts';
import { draftFromMessage, namesOf, parseMessage } from '../companion/message.ts';
import type { Draft } from '../draft.ts';

const MAX_BYTES = 256 * MIB;
const GENERIC_SOURCE = /^(main|sol|solution|)$/i;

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
  return { ...draftFromMessage({ ...message, tests }), name };
}
