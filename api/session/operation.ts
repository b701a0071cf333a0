// The life cycle that every operation shares: its events, its cancellation, and what its errors look like.
import { randomUUID } from 'node:crypto';
import { messageOf, UserError } from '../../common/errors/user-error.ts';
import { shortenPaths } from '../../common/text/paths.ts';
import type { Operation } from '../types/arbiter.ts';
import type { OperationEvent, OperationFinished, OperationName, ProgressEvent } from '../types/events.ts';
import type { ErrorJson } from '../types/json.ts';
import { EventStream } from './event-stream.ts';
import { Scope, type ScopeSetup } from './scope.ts';

type EventBody<Result> =
  { type: 'operation-started'; operation: OperationName } | ProgressEvent | OperationFinished<Result>;

/** Rewords an error for the caller, who stands in `cwd`. */
export function forCaller(error: unknown, cwd: string): unknown {
  if (!(error instanceof UserError)) return error;
  const { code, message, hint, option } = error;
  return new UserError(code, shortenPaths(cwd, message), hint && shortenPaths(cwd, hint), option);
}

export function errorJson(error: unknown): ErrorJson {
  if (!(error instanceof UserError))
    return { code: 'internal', message: messageOf(error), hint: null, option: null };
  return { code: error.code, message: error.message, hint: error.hint ?? null, option: error.option ?? null };
}

export class RunningOperation<Result> implements Operation<Result> {
  readonly id = randomUUID();
  readonly events = new EventStream<OperationEvent<Result>>();
  readonly result: Promise<Result>;
  cancelled = false;
  #seq = 0;

  constructor(
    name: OperationName,
    setup: Omit<ScopeSetup, 'emit'>,
    perform: (scope: Scope) => Promise<Result>,
  ) {
    this.#emit({ type: 'operation-started', operation: name });
    this.result = this.#run(new Scope({ ...setup, emit: (event) => this.#emit(event) }), perform);
    // A caller may learn of a failure from the events alone.
    this.result.catch(() => {});
  }

  async #run(scope: Scope, perform: (scope: Scope) => Promise<Result>): Promise<Result> {
    const { signal, cwd } = scope;
    try {
      const result = await scope.use(perform);
      this.cancelled = signal.aborted;
      this.#emit({
        type: 'operation-finished',
        status: signal.aborted ? 'cancelled' : 'completed',
        result,
        error: null,
      });
      return result;
    } catch (cause) {
      this.cancelled = signal.aborted && cause === signal.reason;
      const error = this.cancelled
        ? new UserError('cancelled', 'the operation was cancelled')
        : forCaller(cause, cwd);
      this.#emit({
        type: 'operation-finished',
        status: this.cancelled ? 'cancelled' : 'failed',
        result: null,
        error: errorJson(error),
      });
      throw error;
    } finally {
      this.events.end();
    }
  }

  #emit(event: EventBody<Result>): void {
    this.events.push(Object.assign(event, { operationId: this.id, seq: this.#seq++ }));
  }
}
