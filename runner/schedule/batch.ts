// The judging of one command: builds entries, records them as runs, and executes strategies on them.
import { setMaxListeners } from 'node:events';
import type { GitState, RunRecord, Skipped } from '../../model/runs/records.ts';
import type { BatchSettings } from '../../model/runs/settings.ts';
import { readRuns } from '../history/read-runs.ts';
import { type BuiltEntry, markComplete, saveSettings } from '../history/write-runs.ts';
import { gitState } from '../system/git.ts';
import type { Entry } from '../workspace/solutions/entry.ts';
import type { BatchOptions } from './batch-options.ts';
import { buildEntries } from './build-entries.ts';
import { Recorder } from './recorder.ts';
import { type Perform, schedule } from './scheduler.ts';
import { type SpeedMeter, speedMeter } from './speed-meter.ts';
import { StepPerformer } from './step/performer.ts';
import { StoredBatch } from './stored-batch.ts';
import type { Run, Strategy } from './strategy.ts';

export class Batch {
  readonly skipped: Skipped[] = [];
  readonly runs: Run[] = [];
  readonly #options: BatchOptions;
  readonly #git: Promise<GitState | null>;
  readonly #stored: StoredBatch;
  readonly #performer: StepPerformer;
  readonly #probeIfDue: SpeedMeter;

  constructor(options: BatchOptions) {
    this.#options = options;
    this.#git = gitState(options.workspace.root, options.workspace);
    this.#stored = new StoredBatch(options);
    this.#performer = new StepPerformer(options);
    this.#probeIfDue = speedMeter(options.executor, (speed) => this.#stored.saveSpeed(speed));
    setMaxListeners(0, options.signal);
  }

  /** The batch's id in the history, once it has a run. */
  get id(): number | undefined {
    return this.#stored.id;
  }

  get interrupted(): boolean {
    return this.#options.signal.aborted;
  }

  get machines(): string[] {
    return this.#options.executor.machines;
  }

  get slots(): number {
    return this.#options.executor.slots;
  }

  /** Builds the entries and gives each a run. Skips those that lack their toolchain. If interrupted, adds none. */
  async addRuns(entries: Entry[]): Promise<Run[]> {
    const { history, emit } = this.#options;
    const built = await buildEntries(entries, this.#options, this.skipped);
    if (built.length === 0) return [];
    const git = await this.#git;
    const runs = history.database.transaction(() => built.map((entry) => this.#stored.addRun(entry, git)));
    this.runs.push(...runs);
    emit({ type: 'runs-added', runs });

    return runs;
  }

  /** Builds entries for `executeUnrecorded`. Returns none if interrupted. */
  buildUnrecorded(entries: Entry[]): Promise<BuiltEntry[]> {
    return buildEntries(entries, this.#options, this.skipped);
  }

  /** An entry's compiled program. Undefined if it has none, or cannot be built on this machine. */
  async readProgram({ program: { build, contents } }: BuiltEntry): Promise<Buffer | undefined> {
    return this.#options.executor.readProgram?.(build, contents, this.#options.signal);
  }

  /** Executes a strategy, and saves every finished result before it returns or throws. */
  async execute(strategy: Strategy, timeUp?: AbortSignal): Promise<void> {
    const { history, emit } = this.#options;
    const failure = new AbortController();
    const recorder = new Recorder(history, emit, (error) => failure.abort(error));
    const perform: Perform<Run> = async (step, signal) => {
      emit({ type: 'started', step });
      const spool = history.blobs.spool();
      const performed = await this.#performer.perform(step, signal, spool).catch((error: unknown) => {
        spool.clear();
        emit({ type: 'cancelled', step });
        throw error;
      });
      recorder.add(performed.finished, spool);
      await this.#probeIfDue(step.runs, performed.results, signal);
      return performed;
    };
    try {
      await this.#schedule(strategy, perform, [failure.signal, timeUp]);
    } finally {
      recorder.flush();
    }
    failure.signal.throwIfAborted();
  }

  executeUnrecorded(strategy: Strategy<BuiltEntry>, timeUp?: AbortSignal): Promise<void> {
    return this.#schedule(strategy, (step, signal) => this.#performer.perform(step, signal), [timeUp]);
  }

  /** Stores what a strategy needs, besides its results, in order to be resumed. */
  saveSettings(settings: BatchSettings[keyof BatchSettings]): void {
    if (this.#stored.id !== undefined) saveSettings(this.#options.history, this.#stored.id, settings);
  }

  /** Stores the settings and marks all runs complete, for a strategy that may stop early on purpose. */
  finish(settings: BatchSettings[keyof BatchSettings]): void {
    const { history } = this.#options;
    history.database.transaction(() => {
      this.saveSettings(settings);
      this.markComplete(this.runs);
    });
  }

  /** Marks runs complete although planned jobs remain, unless the batch was interrupted. */
  markComplete(runs: Run[]): void {
    if (!this.interrupted) for (const { id } of runs) markComplete(this.#options.history, id);
  }

  records(): RunRecord[] {
    return readRuns(
      this.#options.history,
      this.runs.map(({ id }) => id),
    );
  }

  close(): void {
    this.#stored.close();
  }

  #schedule<R extends BuiltEntry>(
    strategy: Strategy<R>,
    perform: Perform<R>,
    stops: (AbortSignal | undefined)[],
  ): Promise<void> {
    const { executor, signal } = this.#options;
    const stop = AbortSignal.any([signal, ...stops.flatMap((other) => other ?? [])]);
    return schedule(strategy, executor, perform, stop);
  }
}
