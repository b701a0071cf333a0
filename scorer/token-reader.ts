import { type Bytes, CHUNK_BYTES, NO_BYTES } from '../common/bytes.ts';
import { isWhitespace } from '../common/text/clean-text.ts';
import type { TextPosition } from './difference.ts';

/** Reads a text word by word. It holds a window of the text, which never ends inside a word. */
export class Tokens {
  readonly text: Bytes;
  window: Buffer = NO_BYTES;
  /** The current token runs from `start` up to `end` in the window. */
  start = 0;
  end = 0;
  #windowOffset: number;

  constructor(text: Bytes, from = 0) {
    this.text = text;
    this.#windowOffset = from;
    this.#moveWindow();
  }

  /** The current token's place in the whole text. */
  get position(): TextPosition {
    return { bytes: this.text, offset: this.#windowOffset + this.start };
  }

  advance(): boolean {
    do {
      const { window } = this;
      let at = this.end;
      while (at < window.length && isWhitespace(window[at])) at++;
      this.start = at;
      while (at < window.length && !isWhitespace(window[at])) at++;
      this.end = at;
    } while (this.end === this.start && this.#moveWindow());
    return this.end > this.start;
  }

  /** Advances, and returns the white space that it passed. */
  spaceToNext(): Buffer {
    const { window, end } = this;
    const from = this.#windowOffset + end;
    this.advance();
    return window === this.window
      ? window.subarray(end, this.start)
      : this.text.subarray(from, this.position.offset);
  }

  current(): Buffer {
    return this.window.subarray(this.start, this.end);
  }

  #moveWindow(): boolean {
    const from = this.#windowOffset + this.window.length;
    if (from >= this.text.length) return false;
    for (let size = CHUNK_BYTES; ; size *= 2) {
      const bytes = this.text.subarray(from, from + size);
      const length = from + size >= this.text.length ? bytes.length : bytes.findLastIndex(isWhitespace) + 1;
      if (length === 0) continue;
      this.window = bytes.subarray(0, length);
      this.#windowOffset = from;
      this.start = this.end = 0;
      return true;
    }
  }
}
