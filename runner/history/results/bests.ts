// The best score on each case, kept up to date as results come in so that no query has to read them all.
import { scorerInputsId } from '../../../model/identity.ts';
import { limitExceeded } from '../../../model/problem/rules.ts';
import type { BriefResult, RunHeader, RunSetup } from '../../../model/runs/records.ts';
import type { SqlValue } from '../database.ts';
import type { History } from '../history.ts';
import { briefResultReader } from './read-brief.ts';

const UPSERT = `INSERT INTO bests VALUES ROWS
                ON CONFLICT DO UPDATE SET highest = max(highest, excluded.highest), lowest = min(lowest, excluded.lowest)`;

interface JudgedRun {
  scorer: string;
  setup: Pick<RunSetup, 'rules' | 'ownLimits'> & Partial<Pick<RunSetup, 'flags'>>;
}

/** The key of a scorer's bests. Scores that exceeded the problem's own limits are kept apart. */
function keyOf({ scorer, setup }: JudgedRun, isOverLimit: boolean): string {
  return [scorer, scorerInputsId(setup.rules.scorer), isOverLimit && 'over'].filter(Boolean).join(':');
}

/** The key of bests imported from another tool. They belong to no run, so `rebuildBests` must not match it. */
function importedKeyOf(judged: JudgedRun): string {
  return `imported/${keyOf(judged, false)}`;
}

type CaseHashes = Pick<BriefResult, 'input' | 'answer'>;

function rowOf(key: string, { input, answer }: CaseHashes, passed: boolean, score: number): SqlValue[] {
  return [key, input, answer ?? '', Number(passed), score, score];
}

/** Records a best score from another tool. Call within a transaction. */
export function noteImportedScore(
  history: History,
  judged: JudgedRun,
  hashes: CaseHashes,
  score: number,
): void {
  history.database.insert(UPSERT, [rowOf(importedKeyOf(judged), hashes, true, score)]);
}

/** Updates the bests with a run's results. Call within a transaction. */
export function noteScores({ database }: History, run: JudgedRun, results: BriefResult[]): void {
  const { ownLimits, rules, flags } = run.setup;
  // With LOCAL defined, a solution may do what it cannot on the judge.
  if (flags?.debug) return;
  const [within, over] = [keyOf(run, false), keyOf(run, true)];
  const rows = [];
  for (const result of results) {
    if (result.score === null) continue;
    const isOver = ownLimits !== undefined && limitExceeded(result, ownLimits, rules.limits) !== undefined;
    rows.push(rowOf(isOver ? over : within, result, result.verdict === 'AC', result.score));
  }
  database.insert(UPSERT, rows);
}

/** The SQL expression for the best score, the condition on its rows, and the condition's values. */
function bestsQuery(run: JudgedRun): { best: string; condition: string; values: SqlValue[] } {
  const { rules, ownLimits } = run.setup;
  const keys = [run.scorer, keyOf(run, false), keyOf(run, ownLimits !== undefined), importedKeyOf(run)];
  return {
    best: rules.objective === 'max' ? 'max(highest)' : 'min(lowest)',
    condition: 'bests.scorer IN (?, ?, ?, ?) AND (passed OR ?)',
    values: [...keys, Number(rules.rankInvalid)],
  };
}

/** The best score on each case of a run, by the case's name. */
export function readBests({ database }: History, run: RunHeader): Map<string, number> {
  if (run.setup.rules.objective === null) return new Map();
  const { best, condition, values } = bestsQuery(run);
  const sql = `SELECT case_name, ${best} FROM results JOIN cases ON cases.id = case_id
               CROSS JOIN bests ON (bests.input, bests.answer) = (cases.input, cases.answer) AND ${condition}
               WHERE run = ? GROUP BY case_name`;
  return new Map(database.mapRows(sql, [...values, run.id], (row: [string, number]) => row));
}

/** Returns a function that looks up one case's best score under the problem's current scorer. */
export function bestFinder(
  { database }: History,
  judged: JudgedRun,
): (result: BriefResult) => number | undefined {
  const { best, condition, values } = bestsQuery(judged);
  const sql = `SELECT ${best} FROM bests WHERE ${condition} AND input = ? AND answer = ?`;
  return ({ input, answer }) =>
    database.value<number | null>(sql, [...values, input, answer ?? '']) ?? undefined;
}

/** Recomputes a scorer's bests from the runs that are not forgotten. Call within a transaction. */
export function rebuildBests(history: History, scorer: string, runs: RunHeader[]): void {
  history.database.run("DELETE FROM bests WHERE scorer = ?1 OR scorer LIKE ?1 || ':%'", [scorer]);
  const read = briefResultReader(history);
  for (const run of runs.filter(({ forgotten }) => !forgotten))
    noteScores(
      history,
      run,
      read(run).filter(({ copyOf }) => copyOf === null || run.rescoreOf !== null),
    );
}
