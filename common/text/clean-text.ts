// Turns text as editors and shells save it into UTF-8 with LF line ends.
export const LF = 0x0a;
export const CR = 0x0d;

export function isWhitespace(byte: number | undefined): boolean {
  return byte !== undefined && (byte === 0x20 || (byte >= 0x09 && byte <= CR));
}

/** UTF-16 with no byte-order mark is recognised when it starts as ASCII: every other byte is zero. */
function startsAsWideAscii(bytes: Buffer, zeroParity: number): boolean {
  const sample = bytes.subarray(0, 512);
  const isText = (byte: number): boolean => isWhitespace(byte) || (byte > 0x20 && byte < 0x7f);
  return sample.every((byte, index) => (index % 2 === zeroParity ? byte === 0 : isText(byte)));
}

function utf16Order(bytes: Buffer): 'le' | 'be' | undefined {
  if (bytes.length < 2 || bytes.length % 2 !== 0) return undefined;
  if (bytes.readUInt16LE(0) === 0xfeff || startsAsWideAscii(bytes, 1)) return 'le';
  if (bytes.readUInt16BE(0) === 0xfeff || startsAsWideAscii(bytes, 0)) return 'be';
  return undefined;
}

/** Converts UTF-16 and drops a byte-order mark. Any other encoding passes through untouched. */
export function toUtf8(bytes: Buffer): Buffer {
  const order = utf16Order(bytes);
  let utf8 = bytes;
  if (order) utf8 = Buffer.from((order === 'le' ? bytes : Buffer.from(bytes).swap16()).toString('utf16le'));
  return utf8[0] === 0xef && utf8[1] === 0xbb && utf8[2] === 0xbf ? utf8.subarray(3) : utf8;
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
  if (bytes.length === 0 || isBinary(bytes)) return bytes;
  const body = withoutTrailingBlankLines(bytes);
  if (body.length < bytes.length) return bytes.subarray(0, body.length + 1);
  return Buffer.concat([body, Buffer.of(LF)]);
}
