// Makes outputs, logs and file names, which are arbitrary bytes, safe to display.
import { isUtf8 } from 'node:buffer';

const NAMED_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };
// Patterns with Unicode classes are slow to make, so they are made only for text that needs them.
const PLAIN = /^[ -~]*$/;
const PLAIN_LINES = /^[ -~\n\t]*$/;
// Control characters, and invisible ones that hide or reorder text.
const invisible = (): RegExp => /[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu;
// Characters that look like a plain space, or like nothing.
const blanks = (): RegExp => /(?! )[\p{Zs}\p{Default_Ignorable_Code_Point}\u2800]/gu;

function escapeCode(code: number): string {
  const hex = code.toString(16).toUpperCase();
  return code <= 0xff ? `\\x${hex.padStart(2, '0')}` : `\\u{${hex}}`;
}

function escapeCharacter(character: string): string {
  return NAMED_ESCAPES[character] ?? escapeCode(character.codePointAt(0) ?? 0);
}

function sequenceLength(leadByte: number): number {
  if (leadByte < 0xc0) return 1;
  if (leadByte < 0xe0) return 2;
  return leadByte < 0xf0 ? 3 : 4;
}

/** Shows each byte that is not valid UTF-8 as `\xFF`, where a decoder would hide which byte it was. */
function escapeInvalid(bytes: Buffer | string): string {
  if (typeof bytes === 'string' || isUtf8(bytes)) return bytes.toString();
  let text = '';
  for (let offset = 0; offset < bytes.length;) {
    const leadByte = bytes.readUInt8(offset);
    const sequence = bytes.subarray(offset, offset + sequenceLength(leadByte));
    const valid = isUtf8(sequence);
    text += valid ? sequence.toString() : escapeCode(leadByte);
    offset += valid ? sequence.length : 1;
  }
  return text;
}

/** Escapes control characters and invalid bytes, so the result is one line that is safe to show. */
export function printable(value: Buffer | string): string {
  const text = escapeInvalid(value);
  return PLAIN.test(text) ? text : text.replace(invisible(), escapeCharacter);
}

/** Like `printable`, but keeps line breaks and tabs. */
export function printableLines(value: Buffer | string): string {
  const text = escapeInvalid(value);
  if (PLAIN_LINES.test(text)) return text;
  return text
    .replaceAll('\r\n', '\n')
    .replace(invisible(), (character) =>
      '\n\t'.includes(character) ? character : escapeCharacter(character),
    );
}

/** Escapes no-break spaces and similar characters, for text in which they would cause a mismatch. */
export function spellBlanks(text: string): string {
  return text.replace(blanks(), (blank) => `\\u{${blank.codePointAt(0)?.toString(16).toUpperCase()}}`);
}

export function quote(value: Buffer | string, maxBytes = 40): string {
  const bytes = typeof value === 'string' ? Buffer.from(value.slice(0, maxBytes + 1)) : value;
  if (bytes.length <= maxBytes) return `"${spellBlanks(printable(bytes))}"`;
  return `"${spellBlanks(printable(bytes.subarray(0, characterStart(bytes, maxBytes))))}…"`;
}

/** Moves an offset back so that a cut there splits no UTF-8 character. */
export function characterStart(bytes: Buffer, offset: number): number {
  let start = offset;
  while (start > 0 && offset - start < 3 && ((bytes[start] ?? 0) & 0xc0) === 0x80) start--;
  return start;
}
