// Outputs, logs and file names are arbitrary bytes. They pass through here before anyone sees them.
import { isUtf8 } from 'node:buffer';

const NAMED_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };
// Controls, and the invisible characters that hide or reorder text.
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu;
// Fine in a name or a note, but in data they pass for a plain space, or for nothing.
const BLANK = /(?! )[\p{Zs}\p{Default_Ignorable_Code_Point}\u2800]/gu;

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

/** Decodes UTF-8, spelling each invalid byte as `\xFF`. */
function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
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

/** One line that is safe to show. */
export function printable(value: Buffer | string): string {
  return (typeof value === 'string' ? value : decode(value)).replace(INVISIBLE, escapeCharacter);
}

/** Like `printable`, but keeps line breaks and tabs. */
export function printableLines(value: Buffer | string): string {
  return (typeof value === 'string' ? value : decode(value))
    .replaceAll('\r\n', '\n')
    .replace(INVISIBLE, (character) => ('\n\t'.includes(character) ? character : escapeCharacter(character)));
}

/** For text that is compared or parsed: spells out a no-break space and its like. */
export function spellBlanks(text: string): string {
  return text.replace(BLANK, (blank) => `\\u{${blank.codePointAt(0)?.toString(16).toUpperCase()}}`);
}

/** A short quotation for a message. */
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

/** Not `toLocaleString`, whose first call takes longer than a small run. */
export function withThousands(value: number | bigint): string {
  return String(value).replace(/^-?\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${withThousands(count)} ${count === 1 ? noun : nouns}`;
}

/** The first few, and how many more there are: "a, b and 3 more". */
export function listFirst(names: string[], count: number): string {
  return names.slice(0, count).join(', ') + (names.length > count ? ` and ${names.length - count} more` : '');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
