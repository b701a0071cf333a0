// One command's worth of judging: builds entries, gives them runs in the history, and plays strategies on them.
import { setMaxListeners } from 'node:events';
import { mapLimited } from '../../common/collections.ts';
import { UserError } from '../../common/user-error.ts';
import { hashValue } from '../content.ts';
import type { Entry } from '../entry.ts';
import type { Executor } from '../execute/executor.ts';
import { type GitState, gitState } from '../git.ts';
import type { History } from '../history/history.ts';
import { type Lock, tryLock } from '../history/locks.ts';
import { readResults } from '../history/read-results.ts';
import { readRuns } from '../history/read-runs.ts';
import type { ResultRecord, RunHeader, RunRecord } from '../history/records.ts';
import {
  type BuiltEntry,
  insertBatch,
  insertRun,
  markComplete,
  markMixed,
  type NewBatch,
  saveSettings,
  setTag,
} from '../history/write-runs.ts';
import { scorerId } from '../workspace/problems.ts';
import type { Listener } from './events.ts';
import { performStep } from './perform-step.ts';
import { Recorder } from './recorder.ts';
import { schedule } from './scheduler.ts';
import type { Run, Step, Strategy } from './strategy.ts';

export interface BatchOptions extends NewBatch {
  root: string;
  history: History;
  executor: Executor;
  emit: Listener;
  /** Aborts when the user interrupts. */
  signal: AbortSignal;
  tag?: string | undefined;
}

export interface Skipped {
  problem: string;
  solution: string;
  reason: string;
  hint: string;
}

type Candidate = Entry & { resumes?: RunHeader };

export class Batch {
  readonly skipped: Skipped[] = [];
  readonly runs: Run[] = [];
  readonly #options: BatchOptions;
  readonly #git: Promise<GitState | null>;
  #id: number | undefined;
  #lock: Lock | undefined;

  constructor(options: BatchOptions) {
    this.#options = options;
    this.#git = gitState(options.root);
    setMaxListeners(0, options.signal);
  }

  get interrupted(): boolean {
    return this.#options.signal.aborted;
  }

  /** Entries that lack their toolchain get no run. If interrupted while building, none does. */
  async enter(entries: Candidate[]): Promise<Run[]> {
    const { executor, history, emit, signal } = this.#options;
    let built: (BuiltEntry & Candidate)[];
    try {
      built = (await mapLimited(entries, executor.slots, (entry) => this.#build(entry))).flat();
    } catch (error) {
      if (signal.aborted) return [];
      throw error;
    }
    if (built.length === 0) return [];
    const git = await this.#git;
    const runs = history.database.transaction(() => built.map((entry) => this.#record(entry, git)));
    this.runs.push(...runs);
    emit({ type: 'entered', runs });
    return runs;
  }

  /** When it returns or throws, every result that could be saved has been. */
  async play(strategy: Strategy): Promise<void> {
    const { root, executor, history, emit, signal } = this.#options;
    const failure = new AbortController();
    const recorder = new Recorder(history, emit, (error) => failure.abort(error));
    const perform = async (step: Step, stepSignal: AbortSignal): Promise<ResultRecord[]> => {
      emit({ type: 'started', step });
      try {
        const finished = await performStep(step, root, executor, stepSignal);
        recorder.add(finished);
        return finished.map(({ record }) => record);
      } finally {
        emit({ type: 'ended', step });
      }
    };
    try {
      await schedule(strategy, executor.slots, perform, AbortSignal.any([signal, failure.signal]));
    } finally {
      recorder.flush();
    }
    failure.signal.throwIfAborted();
  }

  /** For a strategy that may end on purpose before its last planned job. `settings` lets it be analysed again. */
  conclude(settings: object): void {
    const { history } = this.#options;
    history.database.transaction(() => {
      if (this.#id !== undefined) saveSettings(history, this.#id, settings);
      if (!this.interrupted) for (const { id } of this.runs) markComplete(history, id);
    });
  }

  /** Its runs as the history has them now. */
  records(): RunRecord[] {
    return readRuns(
      this.#options.history,
      this.runs.map(({ id }) => id),
    );
  }

  close(): void {
    this.#lock?.release();
  }

  async #build(entry: Candidate): Promise<(BuiltEntry & Candidate)[]> {
    const { executor, emit, signal } = this.#options;
    const { build, rules, asContest } = entry.setup;
    emit({ type: 'building', entry });
    const result = await executor.build(build, entry.contents, signal);
    if (result.status === 'unavailable' && entry.required) {
      throw new UserError(`cannot build ${entry.solution}: ${result.reason}`, result.hint);
    }
    emit({ type: 'built', entry, result });
    if (result.status === 'unavailable') {
      this.skipped.push({
        problem: rules.name,
        solution: entry.solution,
        reason: result.reason,
        hint: result.hint,
      });
      return [];
    }
    const measuredUnder = [
      scorerId(rules.scorer),
      rules.limits,
      asContest,
      executor.sandboxed,
      executor.slots,
      executor.caveats,
    ];
    const conditions = hashValue([result.id, entry.params, measuredUnder]).slice(0, 32);
    return [{ ...entry, conditions, toolchain: result.toolchain, buildLog: result.log }];
  }

  #record(entry: BuiltEntry & Candidate, git: GitState | null): Run {
    const { history, tag, emit } = this.#options;
    const { resumes } = entry;
    if (resumes) return this.#resume(entry, resumes);
    this.#id ??= this.#claim(insertBatch(history, this.#options, git));
    const id = insertRun(history, this.#id, entry);
    const movedFrom =
      tag === undefined || (entry.revision !== null && this.#options.purpose === 'compare')
        ? undefined
        : setTag(history, entry, tag);
    if (movedFrom)
      emit({ type: 'warning', message: `the tag ${tag} has moved; it named ${entry.solution}@${movedFrom}` });
    return { ...entry, id, earlier: [] };
  }

  #resume(entry: BuiltEntry, earlier: RunHeader): Run {
    const { history, emit } = this.#options;
    this.#id ??= this.#claim(earlier.batch);
    if (earlier.conditions !== entry.conditions && earlier.status === 'incomplete') {
      markMixed(history, earlier.id);
      emit({
        type: 'warning',
        message: `run ${earlier.id} began with another toolchain or number of jobs, so its times may differ`,
      });
    }
    return { ...entry, id: earlier.id, earlier: readResults(history, earlier.id) };
  }

  #claim(id: number): number {
    this.#lock = tryLock(this.#options.history.folder, `batch-${id}`, 'exclusive');
    if (!this.#lock) throw new UserError('--resume: that run is still going, in another process');
    return id;
  }
}
