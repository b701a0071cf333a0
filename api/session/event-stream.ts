import { once } from 'node:events';
import { Readable } from 'node:stream';

const MAX_UNREAD = 10_000;

/** Keeps every event for a reader, and only the latest ones for as long as there is none. */
export class EventStream<Event> implements AsyncIterable<Event> {
  readonly #buffer = new Readable({ objectMode: true, read() {} });
  #hasReader = false;

  push(event: Event): void {
    // The reader has left its loop.
    if (this.#buffer.destroyed) return;
    if (!this.#hasReader && this.#buffer.readableLength >= MAX_UNREAD) this.#buffer.read();
    this.#buffer.push(event);
  }

  end(): void {
    this.#buffer.push(null);
  }

  [Symbol.asyncIterator](): AsyncIterator<Event> {
    return this.#take()[Symbol.asyncIterator]();
  }

  /** Reads the events as a `for await` loop would, without the promises that each turn of a loop costs. */
  async follow(listener: (event: Event) => void): Promise<void> {
    const buffer = this.#take();
    buffer.on('data', (event: Event) => {
      try {
        listener(event);
      } catch (error) {
        buffer.destroy(error as Error);
      }
    });
    await once(buffer, 'end');
  }

  #take(): Readable {
    if (this.#hasReader) throw new TypeError("an operation's events can be read only once");
    this.#hasReader = true;
    return this.#buffer;
  }
}
