import type { Bytes } from '../../../common/bytes.ts';
import type { BriefResult } from '../../../model/runs/records.ts';
import type { History } from '../history.ts';
import { readArtefact } from './read-files.ts';

const NEWEST_RESULTS = `
  SELECT cases.name, input, max(result) FROM runs JOIN results ON run = runs.id JOIN cases ON cases.id = case_id
  JOIN artefacts ON result = results.id AND artefacts.name = 'transcript'
  WHERE problem = ? AND verdict = 'AC' GROUP BY cases.name, input`;

/** Returns a function that finds the newest transcript of a passed case. Only a pass is sure to hold the whole input. */
export function transcriptFinder(
  { database, blobs }: History,
  problem: string,
): (result: BriefResult) => Bytes | undefined {
  const ids = new Map(
    database.mapRows(
      NEWEST_RESULTS,
      [problem],
      ([name, input, id]: [string, string, number]) => [input + name, id] as const,
    ),
  );
  return ({ case: name, input }) => {
    const id = ids.get(input + name);
    return id === undefined ? undefined : readArtefact({ database, blobs }, id, 'transcript');
  };
}
