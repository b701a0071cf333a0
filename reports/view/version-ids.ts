// A page outlives any edit, after which a file's name, or one such as `@prev`, means another version.
import { type Comparison, relabel } from '../../analysis/comparison/comparison.ts';
import type { Findings } from '../../analysis/findings.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { RunHeader } from '../../model/runs/records.ts';

function withId<Run extends RunHeader>(run: Run): Run {
  return { ...run, revision: versionId(run.version) };
}

export function comparisonWithIds(comparison: Comparison): Comparison {
  return relabel(comparison, withId(comparison.base.run), withId(comparison.candidate.run));
}

/** The same findings, with every run named by its version's id. */
export function withVersionIds<Found extends Findings>(findings: Found): Found {
  const { runs, compared } = findings;
  return {
    ...findings,
    runs: runs.map(withId),
    compared: compared && {
      ...compared,
      runs: compared.runs.map(withId),
      comparisons: compared.comparisons.map(comparisonWithIds),
    },
  };
}
