import type { Findings } from '../../analysis/findings.ts';
import { showDocument } from '../../reports/json/runs.ts';
import type { Checked } from '../options/index.ts';
import { Scope } from '../scope/scope.ts';
import { findCase } from './stored/find-results.ts';

export const toJson = showDocument;

export async function perform(scope: Scope, options: Checked<'history.case'>): Promise<Findings> {
  return { runs: await findCase(scope, options.case, options) };
}
