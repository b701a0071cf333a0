// The life cycle that every operation shares: its events, its cancellation, and what its errors look like.
import { randomUUID } from 'node:crypto';
import { UserError } from '../../common/errors/user-error.ts';
import { errorJson } from '../../reports/json/errors.ts';
import type { OperationEvent, OperationFinished, ProgressEvent } from '../../reports/json/types/events.ts';
import type { Operation } from '../arbiter.ts';
import { forCaller, Scope, type ScopeSetup } from '../scope/scope.ts';
import { EventStream } from './event-stream.ts';

type EventBody<Result> =
  { type: 'operation-started'; operation: string } | ProgressEvent | OperationFinished<Result>;

interface Performed<Findings, Result> {
  findings: Findings;
  toJson(): Result;
}

export class RunningOperation<Findings, Result> implements Operation<Result> {
  readonly id = randomUUID();
  readonly name: string;
  readonly events = new EventStream<OperationEvent<Result>>();
  /** What the operation found, from which `result` and every other view of it are rendered. */
  readonly findings: Promise<Findings>;
  cancelled = false;
  readonly #performed: Promise<Performed<Findings, Result>>;
  #result: Promise<Result> | undefined;
  #seq = 0;

  constructor(
    name: string,
    setup: Omit<ScopeSetup, 'emit'>,
    perform: (scope: Scope) => Promise<Performed<Findings, Result>>,
  ) {
    this.name = name;
    this.#emit({ type: 'operation-started', operation: name });
    this.#performed = this.#run(new Scope({ ...setup, emit: (event) => this.#emit(event) }), perform);
    this.findings = handled(this.#performed.then(({ findings }) => findings));
  }

  /** The result is rendered on first use, as the JSON of a large run takes as much memory as its findings. */
  get result(): Promise<Result> {
    return (this.#result ??= handled(this.#performed.then((performed) => performed.toJson())));
  }

  async #run(
    scope: Scope,
    perform: (scope: Scope) => Promise<Performed<Findings, Result>>,
  ): Promise<Performed<Findings, Result>> {
    const { signal, cwd } = scope;
    try {
      const performed = await scope.use(perform);
      let result: Result | undefined;
      const toJson = (): Result => (result ??= performed.toJson());
      this.cancelled = signal.aborted;
      this.#emit({
        type: 'operation-finished',
        status: signal.aborted ? 'cancelled' : 'completed',
        get result() {
          return toJson();
        },
        error: null,
      });
      return { findings: performed.findings, toJson };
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
    this.events.push(
      Object.assign(event, { operationId: this.id, seq: this.#seq++ }) as OperationEvent<Result>,
    );
  }
}

/** A caller may learn of a failure from the events alone, so the rejection must not count as unhandled. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
