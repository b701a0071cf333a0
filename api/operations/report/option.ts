import type { Findings } from '../../../analysis/findings.ts';
import { Scope } from '../../session/scope.ts';

/** The `report` option. The renderers are large, and are loaded only for it. */
export async function withReport<Found extends Findings>(
  scope: Scope,
  { report }: { report?: boolean | undefined },
  findings: Found,
): Promise<Found> {
  if (!report) return findings;
  const { writeReport } = await import('./render.ts');
  return { ...findings, report: scope.display(await writeReport(scope, findings)) };
}
