// Waits for a worker. The wait is unlimited while workers are only busy. When something is wrong, it warns and
// then times out.
import { nowMs } from '../../../common/async/clock.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { formatDuration } from '../../../common/text/units.ts';

const REVIEW_MS = 250;
/** Workers take a heartbeat or two to show up in a Redis that has restarted. */
const SILENT_MS = 2500;

/** Returns the value that is waited for, an error that says what is wrong, or undefined to keep waiting. */
export type Poll<T> = () => T | UserError | undefined;

export class WaitList {
  readonly #waitLimitMs: number;
  readonly #warn: (message: string) => void;
  readonly #waiters = new Set<{ review(): void; fail(error: unknown): void }>();
  readonly #announced = new Set<string>();
  readonly #timer = setInterval(() => this.review(), REVIEW_MS);

  constructor(waitLimitMs: number, warn: (message: string) => void) {
    this.#waitLimitMs = waitLimitMs;
    this.#warn = warn;
  }

  until<T>(poll: Poll<T>, signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      let stuckSince: number | undefined;
      const cancel = (): void => waiter.fail(signal.reason);
      const leave = (): void => {
        this.#waiters.delete(waiter);
        signal.removeEventListener('abort', cancel);
        if (this.#waiters.size === 0) this.#announced.clear();
      };
      const waiter = {
        fail(error: unknown): void {
          leave();
          reject(error);
        },
        review: (): void => {
          const seen = poll();
          stuckSince = seen instanceof UserError ? (stuckSince ?? nowMs()) : undefined;
          if (seen === undefined) return;
          if (!(seen instanceof UserError)) {
            leave();
            resolve(seen);
            return;
          }
          const stuckMs = nowMs() - (stuckSince ?? 0);
          if (stuckMs >= this.#waitLimitMs) waiter.fail(this.#timeoutError(seen));
          else if (stuckMs >= SILENT_MS) this.#announce(seen);
        },
      };
      this.#waiters.add(waiter);
      signal.addEventListener('abort', cancel);
      waiter.review();
    });
  }

  /** Polls all waiters, oldest first. Call it when something has changed. */
  review(): void {
    for (const waiter of this.#waiters) waiter.review();
  }

  failAll(error: unknown): void {
    for (const waiter of this.#waiters) waiter.fail(error);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #announce({ message, hint = '' }: UserError): void {
    if (this.#announced.has(message)) return;
    this.#announced.add(message);
    this.#warn(`${message}; waiting up to ${formatDuration(this.#waitLimitMs)}. ${hint}`.trim());
  }

  #timeoutError({ message, hint = '' }: UserError): UserError {
    return new UserError(
      'queue',
      `${message}; gave up after ${formatDuration(this.#waitLimitMs)}`,
      `${hint}\nFinished cases are kept. --queue-wait sets how long to wait, and --no-queue runs here.`.trim(),
    );
  }
}
