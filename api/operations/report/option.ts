import type { Findings } from '../../../analysis/findings.ts';
import { Scope } from '../../scope/scope.ts';

/** Writes the HTML report if the `report` option asks for it. Its renderers are large, so they are loaded only then. */
export async function withReport<Found extends Findings>(
  scope: Scope,
  { report }: { report?: boolean | undefined },
  findings: Found,
): Promise<Found> {
  if (!report) return findings;
  const { writeReport } = await import('./render.ts');
  return { ...findings, report: scope.display(await writeReport(scope, findings)) };
}
