// A new judgement of stored outputs is a copy of their runs, so that the old judgement stays as it was.
import { scorerId } from '../../../model/identity.ts';
import type { RunHeader, RunSetup, StoredResult } from '../../../model/runs/records.ts';
import type { History } from '../history.ts';
import { markComplete } from '../write-runs.ts';
import { noteScores } from './bests.ts';

export interface RescoredRun {
  original: RunHeader;
  setup: RunSetup;
  /** The new results, each with the id of the result that holds its output. */
  results: StoredResult[];
}

const COPY_BATCH = `
  INSERT INTO batches (purpose, started_at, request, shuffle_seed, settings, note, git_commit, git_dirty, machine, speed)
  SELECT purpose, started_at, request, shuffle_seed, settings, note, git_commit, git_dirty, machine, speed FROM batches WHERE id = ?`;
// A copy's conditions equal no other run's, so its results are never reused.
const COPY_RUN = `
  INSERT INTO runs (batch, setup, scorer, rescore_of, conditions, status, problem, solution, path, revision, version, params,
                    toolchain, build_log, plan, planned, note, forgotten)
  SELECT ?, ?, ?, id, 'rescored', 'incomplete', problem, solution, path, revision, version, params,
         toolchain, build_log, plan, planned, note, forgotten FROM runs WHERE id = ?`;
const COPY_RESULT = `
  INSERT INTO results (run, verdict, score, message, detail, hint, warning, metrics, copy_of, case_name, repeat, case_id, cpu_ms,
                       wall_ms, memory_kib, exit_code, signal, data, machine, pair, pair_order, measured_at, starved)
  SELECT ?, ?, ?, ?, ?, ?, ?, ?, coalesce(copy_of, id), case_name, repeat, case_id, cpu_ms,
         wall_ms, memory_kib, exit_code, signal, data, machine, pair, pair_order, measured_at, starved FROM results WHERE id = ?`;

/** Stores new judgements of runs from one batch, and returns the ids of their copies. */
export function insertRescored(history: History, runs: [RescoredRun, ...RescoredRun[]]): number[] {
  const { database } = history;
  return database.transaction(() => {
    const batch = database.run(COPY_BATCH, [runs[0].original.batch]);
    return runs.map(({ original, setup, results }) => {
      const scorer = scorerId(setup.rules.scorer);
      const run = database.run(COPY_RUN, [batch, JSON.stringify(setup), scorer, original.id]);
      for (const { id, verdict, score, message, detail, hint, warning, metrics } of results) {
        const judgement = [verdict, score, message, detail, hint, warning, JSON.stringify(metrics)];
        database.run(COPY_RESULT, [run, ...judgement, id]);
      }
      noteScores(history, { scorer, setup }, results);
      if (original.status === 'complete') markComplete(history, run);
      return run;
    });
  });
}
