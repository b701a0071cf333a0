// One command's worth of judging: builds entries, gives them runs in the history, and plays strategies on them.
import { setMaxListeners } from 'node:events';
import { mapLimited } from '../../common/collections.ts';
import { UserError } from '../../common/user-error.ts';
import { type CaseRef, loadCase, type LoadedCase } from '../cases/case.ts';
import { hashValue } from '../content.ts';
import { caseSourceOf, type Entry, variablesNamedIn } from '../entry.ts';
import type { Executor } from '../execute/executor.ts';
import { type GitState, gitState } from '../git.ts';
import type { History } from '../history/history.ts';
import { type Lock, tryLock } from '../history/locks.ts';
import { readResults } from '../history/read-results.ts';
import { readRuns } from '../history/read-runs.ts';
import type { RunHeader, RunRecord } from '../history/records.ts';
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
import { scorerId } from '../tools/spec.ts';
import type { ToolRunner } from '../tools/toolbox.ts';
import type { Listener } from './events.ts';
import { performStep } from './perform-step.ts';
import { Recorder } from './recorder.ts';
import { type Perform, schedule } from './scheduler.ts';
import type { Run, Step, Strategy } from './strategy.ts';

export interface BatchOptions extends NewBatch {
  root: string;
  history: History;
  executor: Executor;
  toolbox: ToolRunner;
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
  #lastLoad: { ref: CaseRef; signal: AbortSignal; loaded: Promise<LoadedCase> } | undefined;

  constructor(options: BatchOptions) {
    this.#options = options;
    this.#git = gitState(options.root);
    setMaxListeners(0, options.signal);
  }

  get interrupted(): boolean {
    return this.#options.signal.aborted;
  }

  /** The ids of the machines that its cases may run on. */
  get machines(): string[] {
    return this.#options.executor.machines;
  }

  get slots(): number {
    return this.#options.executor.slots;
  }

  /** Entries that lack their toolchain get no run. If interrupted while building, none does. */
  async enter(entries: Candidate[]): Promise<Run[]> {
    const { history, emit } = this.#options;
    const built = await this.#buildAll(entries);
    if (built.length === 0) return [];
    const git = await this.#git;
    const runs = history.database.transaction(() => built.map((entry) => this.#record(entry, git)));
    this.runs.push(...runs);
    emit({ type: 'entered', runs });
    return runs;
  }

  /** Builds an entry for trials that are not worth recording. Nothing if interrupted. */
  async rehearse(entry: Entry): Promise<Run | undefined> {
    const [built] = await this.#buildAll([entry]);
    return built && { ...built, id: 0, earlier: [] };
  }

  /** When it returns or throws, every result that could be saved has been. */
  async play(strategy: Strategy, timeUp?: AbortSignal): Promise<void> {
    const { executor, history, emit, signal } = this.#options;
    const failure = new AbortController();
    const recorder = new Recorder(history, emit, (error) => failure.abort(error));
    const perform: Perform = async (step, stepSignal) => {
      emit({ type: 'started', step });
      try {
        const loaded = await this.#load(step, stepSignal);
        const finished = await performStep(step, loaded, executor, stepSignal);
        recorder.add(finished.filter(({ run }) => run.id !== 0));
        return { results: finished.map(({ record }) => record), loaded };
      } finally {
        emit({ type: 'ended', step });
      }
    };
    try {
      await schedule(
        strategy,
        executor,
        perform,
        AbortSignal.any([signal, failure.signal, ...(timeUp ? [timeUp] : [])]),
      );
    } finally {
      recorder.flush();
    }
    failure.signal.throwIfAborted();
  }

  /** For a strategy that needs more than its results in order to be resumed. */
  remember(settings: object): void {
    if (this.#id !== undefined) saveSettings(this.#options.history, this.#id, settings);
  }

  /** For a strategy that may end on purpose before its last planned job. `settings` lets it be analysed again. */
  conclude(settings: object): void {
    const { history } = this.#options;
    history.database.transaction(() => {
      this.remember(settings);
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

  /** Solutions take a case one after the other, so the last one loaded is often wanted again. */
  #load({ case: ref, runs: [run] }: Step, signal: AbortSignal): Promise<LoadedCase> {
    if (!run) throw new Error('a step needs a run');
    if (this.#lastLoad?.ref === ref && this.#lastLoad.signal === signal) return this.#lastLoad.loaded;
    const { root, toolbox } = this.#options;
    this.#lastLoad = { ref, signal, loaded: loadCase(ref, caseSourceOf(root, run), toolbox, signal) };
    return this.#lastLoad.loaded;
  }

  async #buildAll(entries: Candidate[]): Promise<(BuiltEntry & Candidate)[]> {
    try {
      return (await mapLimited(entries, this.#options.executor.slots, (entry) => this.#build(entry))).flat();
    } catch (error) {
      if (this.interrupted) return [];
      throw error;
    }
  }

  async #build(entry: Candidate): Promise<(BuiltEntry & Candidate)[]> {
    const { executor, emit, signal } = this.#options;
    const { build, rules, asContest } = entry.setup;
    emit({ type: 'building', entry });
    const result = await executor.build(build, rules.scorer, entry.contents, signal);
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
    const measuredUnder = [scorerId(rules.scorer), rules.limits, asContest, ...executor.conditions];
    const conditions = hashValue([
      result.id,
      entry.params,
      variablesNamedIn(entry.version),
      measuredUnder,
    ]).slice(0, 32);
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
    if (earlier.conditions !== entry.conditions && earlier.status === 'incomplete' && !earlier.setup.trial) {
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
