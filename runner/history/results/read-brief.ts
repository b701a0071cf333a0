// Reads only what a ranking needs, several times as fast as whole results.
import type { Bytes } from '../../../common/bytes.ts';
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

// A whole run comes as one JSON text, as fetching rows one by one costs more than parsing.
const COLUMNS = `SELECT coalesce((SELECT columns FROM kept_run_columns WHERE run = ?1),
                                 (SELECT columns FROM run_columns WHERE run = ?1))`;
const CASES = `
  SELECT id, name, input, nullif(answer, ''), features FROM cases WHERE id IN (SELECT value FROM json_each(?))`;

export function briefResultReader({ database }: History): (run: RunHeader) => BriefResult[] {
  const cases: (CaseFacts | undefined)[] = [];
  const workers = readWorkers(database);
  return (run) => {
    const text = database.value<string>(COLUMNS, [run.id]) ?? '[[], [], [], [], [], [], []]';
    const [ids, caseIds, scores, cpuUs, wallUs, memories, rare] = JSON.parse(text) as Columns;
    const unknown = caseIds.filter((caseId) => !cases[caseId]);
    database.mapRows(
      CASES,
      [JSON.stringify(unknown)],
      ([caseId, name, input, answer, features]: [number, string, string, string | null, string]) => {
        const key = caseKey({ case: name, input, answer });
        cases[caseId] = { case: name, input, answer, features: JSON.parse(features), key };
      },
    );
    const results: BriefResult[] = [];
    let nextRare = 0;
    ids.forEach((id, at) => {
      const own = rare[nextRare]?.[0] === id ? rare[nextRare++] : undefined;
      const facts = cases[caseIds[at] ?? 0];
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
): Bytes | undefined {
  const sql = 'SELECT tiny_input FROM cases WHERE name = ? AND input = ?';
  const tiny = database.value<ArrayBuffer | null>(sql, [name, input]);
  return tiny ? Buffer.from(tiny) : blobs.find(input);
}
