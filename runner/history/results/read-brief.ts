// Reads only what a ranking needs, several times as fast as whole results.
import { caseKey } from '../../../model/identity.ts';
import type { SolutionData } from '../../../model/runs/outcome.ts';
import type { BriefResult, RunHeader } from '../../../model/runs/records.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { History } from '../history.ts';
import { readWorkers } from './read.ts';

type CaseFacts = Pick<BriefResult, 'case' | 'input' | 'answer' | 'features' | 'key'>;
type BriefRow = [
  caseId: number,
  verdict: Verdict,
  score: string | null,
  cpuMs: number | null,
  wallMs: number,
  memoryKiB: number | null,
  id: number,
  copyOf: number | null,
  repeat: number,
  starved: number,
  worker: string | null,
];

// A whole run comes as one JSON text, as fetching rows one by one costs more than parsing. Scores come as text, because
// SQLite's JSON would round them to 15 digits.
const RESULTS = `
  SELECT json_group_array(json_array(case_id, verdict, nullif(quote(score), 'NULL'), cpu_ms, wall_ms, memory_kib,
    id, copy_of, repeat, starved, nullif(machine, ?2))) AS rows
  FROM results WHERE run = ?1`;
const CASES = `
  SELECT id, name, input, nullif(answer, ''), features FROM cases WHERE id IN (SELECT value FROM json_each(?))`;

export function briefResultReader({ database }: History): (run: RunHeader) => BriefResult[] {
  const cases = new Map<number, CaseFacts>();
  const workers = readWorkers(database);
  return (run) => {
    const rows = JSON.parse(database.value<string>(RESULTS, [run.id, run.machine.id]) ?? '[]') as BriefRow[];
    const unknown = rows.map(([caseId]) => caseId).filter((caseId) => !cases.has(caseId));
    database.mapRows(
      CASES,
      [JSON.stringify(unknown)],
      ([caseId, name, input, answer, features]: [number, string, string, string | null, string]) => {
        const facts = { case: name, input, answer, features: JSON.parse(features) };
        cases.set(caseId, { ...facts, key: caseKey(facts) });
      },
    );
    return rows.flatMap(
      ([caseId, verdict, score, cpuMs, wallMs, memoryKiB, id, copyOf, repeat, starved, worker]) => {
        const facts = cases.get(caseId);
        if (!facts) return [];
        const { key, input, answer, features } = facts;
        return {
          case: facts.case,
          key,
          input,
          answer,
          features,
          verdict,
          score: score === null ? null : Number(score),
          cpuMs,
          wallMs,
          memoryKiB,
          id,
          copyOf,
          repeat,
          starved: starved === 1,
          worker: worker === null ? undefined : workers.get(worker),
        };
      },
    );
  };
}

/** The latest `[DATA]` values that any of the problem's solutions reported on each case, by the case's key. */
export function readCaseData({ database }: History, problem: string): Map<string, SolutionData> {
  const sql = `SELECT name, input, nullif(answer, ''), data, max(results.id)
               FROM runs JOIN results ON run = runs.id JOIN cases ON cases.id = case_id
               WHERE problem = ? AND data != '{}' AND NOT forgotten GROUP BY name, input, answer`;
  return new Map(
    database.mapRows(
      sql,
      [problem],
      ([name, input, answer, data]: [string, string, string | null, string]) => [
        caseKey({ case: name, input, answer }),
        JSON.parse(data),
      ],
    ),
  );
}

export function readInput(
  { database, blobs }: History,
  { case: name, input }: BriefResult,
): Buffer | undefined {
  const sql = 'SELECT tiny_input FROM cases WHERE name = ? AND input = ?';
  const tiny = database.value<ArrayBuffer | null>(sql, [name, input]);
  return tiny ? Buffer.from(tiny) : blobs.find(input);
}
