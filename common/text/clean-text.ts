// Turns text as editors and shells save it into UTF-8 with LF line ends.
export const LF = 0x0a;
export const CR = 0x0d;

export function isWhitespace(byte: number | undefined): boolean {
  return byte !== undefined && (byte === 0x20 || (byte >= 0x09 && byte <= CR));
}

/** The encodings by the first two bytes of their byte-order mark. */
const UTF16 = new Map([
  [0xfffe, 'utf-16le'],
  [0xfeff, 'utf-16be'],
]);

export function utf16EncodingOf(bytes: Buffer): string | undefined {
  return bytes.length < 2 ? undefined : UTF16.get(bytes.readUInt16BE());
}

/** Converts UTF-16 and drops a byte-order mark. Other bytes, even invalid ones, must reach programs unchanged. */
export function toUtf8(bytes: Buffer): Buffer {
  const encoding = utf16EncodingOf(bytes);
  if (encoding) return Buffer.from(new TextDecoder(encoding).decode(bytes));
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

export function crlfToLf(bytes: Buffer): Buffer {
  if (!bytes.includes(CR)) return bytes;
  const result = Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index] ?? 0;
    if (byte !== CR || bytes[index + 1] !== LF) result[length++] = byte;
  }
  return result.subarray(0, length);
}

function isBinary(bytes: Buffer): boolean {
  return bytes.includes(0);
}

/** Converts text to UTF-8 with LF line ends. Binary data, which contains a NUL, is left as it is. */
export function cleanText(saved: Buffer): Buffer {
  const bytes = toUtf8(saved);
  if (isBinary(bytes)) return saved;
  const endsLinesWithCr = bytes.includes(CR) && !bytes.includes(LF);
  return endsLinesWithCr ? Buffer.from(bytes.map((byte) => (byte === CR ? LF : byte))) : crlfToLf(bytes);
}

/** Cuts off the newline of the last line that has text, and all that follows it. */
export function withoutTrailingBlankLines(bytes: Buffer): Buffer {
  let textEnd = bytes.length;
  while (isWhitespace(bytes[textEnd - 1])) textEnd--;
  const lineEnd = bytes.indexOf(LF, textEnd);
  return lineEnd === -1 ? bytes : bytes.subarray(0, lineEnd);
}

export function withFinalNewline(bytes: Buffer): Buffer {
  return bytes.length === 0 || bytes.at(-1) === LF || isBinary(bytes)
    ? bytes
    : Buffer.concat([bytes, Buffer.of(LF)]);
}

/** Cleans text and ends it in exactly one newline, as a contest's inputs do. */
export function cleanInput(saved: Buffer): Buffer {
  const bytes = cleanText(saved);
  return isBinary(bytes) ? bytes : withOneFinalNewline(bytes);
}

export function withOneFinalNewline(bytes: Buffer): Buffer {
  if (bytes.length === 0) return bytes;
  const body = withoutTrailingBlankLines(bytes);
  if (body.length < bytes.length) return bytes.subarray(0, body.length + 1);
  return Buffer.concat([body, Buffer.of(LF)]);
}
