// Reads only what a ranking needs, several times as fast as whole results.
import { caseKey } from '../../../model/identity.ts';
import type { SolutionData } from '../../../model/runs/outcome.ts';
import type { BriefResult, RunHeader } from '../../../model/runs/records.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { History } from '../history.ts';
import { readWorkers } from './read.ts';

type CaseFacts = Pick<BriefResult, 'case' | 'input' | 'answer' | 'features' | 'key'>;
type Columns = [
  ids: number[],
  caseIds: number[],
  scores: (number | string | null)[],
  cpuUs: (number | null)[],
  wallUs: number[],
  memories: (number | null)[],
  rare: [
    id: number,
    verdict: Verdict,
    copyOf: number | null,
    repeat: number,
    starved: number,
    machine: string,
  ][],
];

// A whole run comes as one JSON text of columns, as fetching rows one by one costs more than parsing. Whole numbers are
// the quickest to print. Other scores come as text, because SQLite's JSON would round them to 15 digits.
const RESULTS = `
  SELECT json_array(
    json_group_array(id), json_group_array(case_id),
    json_group_array(iif(score = CAST(score AS INTEGER), CAST(score AS INTEGER), nullif(quote(score), 'NULL'))),
    json_group_array(CAST(cpu_ms * 1000 + 0.5 AS INTEGER)), json_group_array(CAST(wall_ms * 1000 + 0.5 AS INTEGER)),
    json_group_array(memory_kib),
    json_group_array(json_array(id, verdict, copy_of, repeat, starved, machine))
      FILTER (WHERE verdict != 'AC' OR copy_of NOT NULL OR repeat OR starved OR machine != ?2))
  FROM results WHERE run = ?1`;
const CASES = `
  SELECT id, name, input, nullif(answer, ''), features FROM cases WHERE id IN (SELECT value FROM json_each(?))`;

export function briefResultReader({ database }: History): (run: RunHeader) => BriefResult[] {
  const cases = new Map<number, CaseFacts>();
  const workers = readWorkers(database);
  return (run) => {
    const text = database.value<string>(RESULTS, [run.id, run.machine.id]) ?? '';
    const [ids, caseIds, scores, cpuUs, wallUs, memories, rare] = JSON.parse(text) as Columns;
    const unknown = caseIds.filter((caseId) => !cases.has(caseId));
    database.mapRows(
      CASES,
      [JSON.stringify(unknown)],
      ([caseId, name, input, answer, features]: [number, string, string, string | null, string]) => {
        const facts = { case: name, input, answer, features: JSON.parse(features) };
        cases.set(caseId, { ...facts, key: caseKey(facts) });
      },
    );
    const results: BriefResult[] = [];
    let nextRare = 0;
    ids.forEach((id, at) => {
      const own = rare[nextRare]?.[0] === id ? rare[nextRare++] : undefined;
      const facts = cases.get(caseIds[at] ?? 0);
      if (!facts) return;
      const score = scores[at] ?? null;
      const cpu = cpuUs[at] ?? null;
      results.push({
        case: facts.case,
        key: facts.key,
        input: facts.input,
        answer: facts.answer,
        features: facts.features,
        verdict: own?.[1] ?? 'AC',
        score: score === null ? null : Number(score),
        cpuMs: cpu && cpu / 1000,
        wallMs: (wallUs[at] ?? 0) / 1000,
        memoryKiB: memories[at] ?? null,
        id,
        copyOf: own?.[2] ?? null,
        repeat: own?.[3] ?? 0,
        starved: own?.[4] === 1,
        worker: own && own[5] !== run.machine.id ? workers.get(own[5]) : undefined,
      });
    });
    return results;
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
