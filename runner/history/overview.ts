// What the dashboard lists, read without loading results.
import type { RunHeader } from '../../model/runs/records.ts';
import type { Verdict } from '../../scorer/problem.ts';
import type { History } from './history.ts';

export function countVerdicts({ database }: History, run: number): { verdict: Verdict; count: number }[] {
  return database.all('SELECT verdict, count(*) AS count FROM results WHERE run = ? GROUP BY verdict', [run]);
}

/** The names of the features and `[DATA]` values in a run's first result. */
export function factNames({ database }: History, run: number): string[] {
  const sql = 'SELECT features, data FROM results JOIN cases ON cases.id = case_id WHERE run = ? LIMIT 1';
  return database
    .all<{ features: string; data: string }>(sql, [run])
    .flatMap(({ features, data }) => Object.keys({ ...JSON.parse(features), ...JSON.parse(data) }));
}

export function deleteTag({ database }: History, { problem, path, version }: RunHeader, name: string): void {
  const sql = 'DELETE FROM tags WHERE problem = ? AND path = ? AND version = ? AND name = ?';
  database.run(sql, [problem, path, version, name]);
}

/** The seeds from which these runs' cases were generated. */
export function seedsOfRuns({ database }: History, runs: number[]): bigint[] {
  const sql = `SELECT DISTINCT seed FROM results JOIN cases ON cases.id = case_id
               WHERE run IN (SELECT value FROM json_each(?)) AND origin = 'seed'`;
  return database.all<{ seed: string }>(sql, [JSON.stringify(runs)]).map(({ seed }) => BigInt(seed));
}
