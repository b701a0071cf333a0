// A batch's record in the history. Its first run locks it, so that no other process can resume it meanwhile.
import { optionError } from '../../common/errors/user-error.ts';
import type { GitState, RunHeader } from '../../model/runs/records.ts';
import { type Lock, tryLock } from '../history/locks.ts';
import { readResults } from '../history/results/read.ts';
import {
  type BuiltEntry,
  insertBatch,
  insertRun,
  markMixed,
  saveSpeed,
  setNote,
  setTag,
} from '../history/write-runs.ts';
import type { BatchOptions } from './batch-options.ts';
import type { Run } from './strategy.ts';

export class StoredBatch {
  readonly #options: BatchOptions;
  #id: number | undefined;
  #lock: Lock | undefined;
  #speedBeforeResume = Infinity;

  constructor(options: BatchOptions) {
    this.#options = options;
  }

  get id(): number | undefined {
    return this.#id;
  }

  close(): void {
    this.#lock?.release();
    this.#lock = undefined;
  }

  /** A resumed batch counts as measured at the lower of its two speeds. */
  saveSpeed(speed: number): void {
    if (this.#id !== undefined)
      saveSpeed(this.#options.history, this.#id, Math.min(speed, this.#speedBeforeResume));
  }

  /** Adds or resumes a run. Call it within a transaction. */
  addRun(entry: BuiltEntry, git: GitState | null): Run {
    const { history, tag, note, emit } = this.#options;
    const { resumes } = entry;
    if (resumes) return this.#resume(entry, resumes);
    // In a comparison, the note and the tag describe the edit, so they go to the candidates.
    const isComparison = this.#options.purpose === 'compare';
    const isBase = isComparison && this.#id === undefined;
    this.#id ??= this.#claim(
      insertBatch(history, { ...this.#options, note: isComparison ? undefined : note }, git),
    );
    const id = insertRun(history, this.#id, entry);
    if (note !== undefined && isComparison && !isBase) setNote(history, id, note);
    const tagged = { problem: entry.setup.rules.name, path: entry.path, version: entry.version.hash };
    const movedFrom =
      tag === undefined || (isComparison && entry.revision !== null)
        ? undefined
        : setTag(history, tagged, tag);
    if (movedFrom)
      emit({ type: 'warning', message: `the tag ${tag} has moved; it named ${entry.solution}@${movedFrom}` });
    return { ...entry, id, earlier: [] };
  }

  #resume(entry: BuiltEntry, earlier: RunHeader): Run {
    const { history, emit } = this.#options;
    this.#id ??= this.#claim(earlier.batch);
    this.#speedBeforeResume = earlier.speed ?? Infinity;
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
    if (!this.#lock) throw optionError('resume', 'that run is still going, in another process');
    return id;
  }
}
