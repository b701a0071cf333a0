import type { Findings } from '../../../analysis/findings.ts';
import type { Scope } from '../../session/scope.ts';
import type { ReportedDocument } from '../../types/documents.ts';
import type { ReportingOptions } from '../../types/options.ts';

/** The `report` option. The renderers are large, and are loaded only for it. */
export async function reportIfAsked(
  scope: Scope,
  { report }: ReportingOptions,
  findings: Findings | undefined,
): Promise<Pick<ReportedDocument, 'report'>> {
  if (!report || !findings) return {};
  const { writeReport } = await import('./render.ts');
  return { report: scope.display(await writeReport(scope, findings)) };
}
