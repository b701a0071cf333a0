// Takes a command out of the history, as if it had been refused before it began.
import type { RunHeader } from '../../model/runs/records.ts';
import type { History } from './history.ts';
import { findRuns } from './read-runs.ts';
import { rebuildBests } from './results/bests.ts';

const RESULTS = 'FROM results WHERE run IN (SELECT id FROM runs WHERE batch = ?)';

/** Returns a function that puts a tag back as it is now. */
export function rememberTag(
  { database }: History,
  { problem, path }: Pick<RunHeader, 'problem' | 'path'>,
  name: string,
): () => void {
  const key = [problem, path, name];
  const where = 'WHERE (problem, path, name) = (?, ?, ?)';
  const before = database.value<string>(`SELECT version FROM tags ${where}`, key);
  return () => {
    database.run(`DELETE FROM tags ${where}`, key);
    if (before) database.run('INSERT INTO tags VALUES (?, ?, ?, ?)', [...key, before]);
  };
}

/** Deletes the command that made `run`. No other run may have reused its results. */
export function discardCommand(history: History, run: number): void {
  const { database } = history;
  database.transaction(() => {
    const [header] = findRuns(history, { id: run });
    if (!header) return;
    const { batch, scorer } = header;
    const scores = database.all(`SELECT 1 ${RESULTS} AND score NOT NULL LIMIT 1`, [batch]);
    database.run(`DELETE FROM artefacts WHERE result IN (SELECT id ${RESULTS})`, [batch]);
    database.run(`DELETE ${RESULTS}`, [batch]);
    database.run('DELETE FROM runs WHERE batch = ?', [batch]);
    database.run('DELETE FROM batches WHERE id = ?', [batch]);
    if (scores.length > 0)
      rebuildBests(history, scorer, findRuns(history, { scorer, withRescored: true, withTrials: true }));
  });
}
