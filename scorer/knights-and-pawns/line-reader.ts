import { CR, LF } from '../../common/text/clean-text.ts';

/** Reads one line at a time without copying, so that a huge output costs only the lines asked for. */
export class LineReader {
  readonly #bytes: Buffer;
  #offset = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** The next line without its LF or CRLF, or undefined at the end. */
  next(): Buffer | undefined {
    if (this.#offset >= this.#bytes.length) return undefined;
    const start = this.#offset;
    const newline = this.#bytes.indexOf(LF, start);
    const end = newline === -1 ? this.#bytes.length : newline;
    this.#offset = end + 1;
    return this.#bytes.subarray(start, end > start && this.#bytes[end - 1] === CR ? end - 1 : end);
  }

  rest(): Buffer {
    return this.#bytes.subarray(this.#offset);
  }
}
