// Where a command waits for the fleet: for as long as workers are busy, but not for long, nor in silence, when
// something is wrong.
import { formatDuration } from '../../common/units.ts';
import { UserError } from '../../common/user-error.ts';

const REVIEW_MS = 250;
/** Workers take a heartbeat or two to show up in a Redis that has restarted. */
const SILENT_MS = 2500;

/** What was waited for, or what is wrong, or nothing if it will come by itself. */
export type Look<T> = () => T | UserError | undefined;

export class WaitingRoom {
  readonly #patienceMs: number;
  readonly #warn: (message: string) => void;
  readonly #waiters = new Set<{ review(): void; fail(error: unknown): void }>();
  readonly #announced = new Set<string>();
  readonly #timer = setInterval(() => this.review(), REVIEW_MS);

  constructor(patienceMs: number, warn: (message: string) => void) {
    this.#patienceMs = patienceMs;
    this.#warn = warn;
  }

  until<T>(look: Look<T>, signal: AbortSignal): Promise<T> {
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
          const seen = look();
          stuckSince = seen instanceof UserError ? (stuckSince ?? performance.now()) : undefined;
          if (seen === undefined) return;
          if (!(seen instanceof UserError)) {
            leave();
            resolve(seen);
            return;
          }
          const stuckMs = performance.now() - (stuckSince ?? 0);
          if (stuckMs >= this.#patienceMs) waiter.fail(this.#givenUp(seen));
          else if (stuckMs >= SILENT_MS) this.#announce(seen);
        },
      };
      this.#waiters.add(waiter);
      signal.addEventListener('abort', cancel);
      waiter.review();
    });
  }

  /** Call when something has changed. The first to come is served first. */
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
    this.#warn(`${message}; waiting up to ${formatDuration(this.#patienceMs)}. ${hint}`.trim());
  }

  #givenUp({ message, hint = '' }: UserError): UserError {
    return new UserError(
      `${message}; gave up after ${formatDuration(this.#patienceMs)}`,
      `${hint}\nFinished cases are kept. --queue-wait sets how long to wait, and --no-queue runs here.`.trim(),
    );
  }
}
