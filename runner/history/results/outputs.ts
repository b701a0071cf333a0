// Finds the stored outputs on a problem's inputs.
import { inMemory, NO_BYTES } from '../../../common/bytes.ts';
import { getOrAdd } from '../../../common/collections.ts';
import type { RunHeader } from '../../../model/runs/records.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { History } from '../history.ts';
import { findRuns } from '../read-runs.ts';
import { readArtefact } from './read-files.ts';

export interface StoredOutput {
  run: RunHeader;
  /** The id of the result that holds the output. */
  source: number;
  verdict: Verdict;
  score: number | null;
  answer: string | null;
}

// With these verdicts the solution ended well, so its output is whole.
const OUTPUTS = `
  SELECT input, nullif(answer, ''), run, coalesce(copy_of, results.id), verdict, score
  FROM runs JOIN results ON run = runs.id JOIN cases ON cases.id = case_id
  WHERE problem = ? AND NOT forgotten AND verdict IN ('AC', 'WA', 'PE', 'UNCHECKED', 'JE')
    AND (copy_of IS NULL OR rescore_of IS NOT NULL)
    AND (NOT pruned OR EXISTS (SELECT 1 FROM artefacts WHERE result = coalesce(copy_of, results.id) AND name = 'output'))
  ORDER BY coalesce(copy_of, results.id)`;

/** A problem's outputs by the hash of their input, the oldest first. */
export function storedOutputs(history: History, problem: string): Map<string, StoredOutput[]> {
  const runs = new Map(
    findRuns(history, { problem, withTrials: true, withRescored: true }).map((run) => [run.id, run]),
  );
  const byInput = new Map<string, StoredOutput[]>();
  type Row = [input: string, answer: string | null, run: number, source: number, Verdict, number | null];
  history.database.mapRows(OUTPUTS, [problem], ([input, answer, id, source, verdict, score]: Row) => {
    const run = runs.get(id);
    if (run) getOrAdd(byInput, input, () => []).push({ run, source, verdict, score, answer });
  });
  return byInput;
}

/** An empty output is not stored. */
export function readOutput(history: History, { source }: StoredOutput): Buffer {
  return inMemory(readArtefact(history, source, 'output') ?? NO_BYTES);
}
