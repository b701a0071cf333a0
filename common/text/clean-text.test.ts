import { expect, test } from 'vitest';
import { cleanText } from './clean-text.ts';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

test.each([
  ['a byte-order mark', Buffer.from('\uFEFFa 가😀\n')],
  ['CRLF', Buffer.from('a 가😀\r\n')],
  ["PowerShell's UTF-16", utf16('\uFEFFa 가😀\r\n')],
  ['big-endian UTF-16', utf16('\uFEFFa 가😀\n').swap16()],
])('text with %s becomes plain UTF-8', (_, saved) => {
  expect(cleanText(saved)).toEqual(Buffer.from('a 가😀\n'));
});

test.each([
  ['nothing', ''],
  ['CP949', 'b0a10a'],
  ['binary data', '000d0a01'],
  ['16-bit numbers that look like letters', '41004200'],
  ['binary data that starts like UTF-16', 'fffe00000d0a'],
])('%s is left as it is', (_, hex) => {
  expect(cleanText(Buffer.from(hex, 'hex')).toString('hex')).toBe(hex);
});
