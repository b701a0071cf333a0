import type { Findings } from '../../analysis/findings.ts';
import { showDocument } from '../../reports/json/runs.ts';
import type { Checked } from '../options/index.ts';
import type { Scope } from '../scope/scope.ts';
import { chosenRuns } from './stored/find-results.ts';
import { commandFindings } from './stored/findings.ts';
import { selectResults } from './stored/select-results.ts';

export const toJson = showDocument;

export async function perform(scope: Scope, options: Checked<'history.results'>): Promise<Findings> {
  const runs = selectResults(await chosenRuns(scope, options), options);
  const [first] = runs;
  const tuning = first?.purpose === 'tune' ? commandFindings(scope, first.id).tuning : undefined;
  return { runs, tuning };
}
