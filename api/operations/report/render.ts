// Joins a report's analysis and its renderers to the history and the disk.
import type { Findings } from '../../../analysis/findings.ts';
import { renderCsv } from '../../../reports/export/csv.ts';
import { renderJunit } from '../../../reports/export/junit.ts';
import { renderMarkdown } from '../../../reports/export/markdown.ts';
import { renderHtml } from '../../../reports/html/document.ts';
import { analyse } from '../../../reports/view/report.ts';
import { withVersionIds } from '../../../reports/view/version-ids.ts';
import { loadVersion } from '../../../runner/history/versions.ts';
import type { ReportFormat } from '../../options/names.ts';
import { readClient } from '../../queries/client.ts';
import { archiveOf } from '../../queries/stored/archive.ts';
import { drawPictures } from '../../queries/stored/draw-pictures.ts';
import { trendsOf } from '../../queries/stored/findings.ts';
import type { Scope } from '../../scope/scope.ts';
import { saveOwnReport } from './save.ts';

export const EXTENSIONS = { html: '.html', md: '.md', csv: '.csv', junit: '.xml' };

export async function renderReport(scope: Scope, findings: Findings, format: ReportFormat): Promise<string> {
  const showsTrends = format === 'html' || format === 'md';
  // A report is read elsewhere and later, so its commands start from the workspace's root.
  const archive = { ...archiveOf(scope), cwd: scope.workspace.root };
  // A file's name alone must not stand for a version that the file no longer holds.
  const isOld =
    showsTrends &&
    !findings.versions &&
    findings.runs.some((run) => run.revision === null && !archive.isCurrent(run));
  const report = analyse(
    isOld ? withVersionIds(findings) : findings,
    showsTrends ? trendsOf(scope, findings.runs) : [],
  );
  if (format === 'md') return renderMarkdown(report);
  if (format === 'csv') return renderCsv(report);
  if (format === 'junit') return renderJunit(report, archive);
  return renderHtml(report, {
    archive,
    drawn: await drawPictures(scope, report),
    loadVersion: (hash) => loadVersion(scope.history, hash),
    ...readClient('report'),
  });
}

/**
 * Writes a report under reports/out/, always to the same file so that a browser's tab can be reloaded. Returns the
 * path.
 */
export async function writeReport(
  scope: Scope,
  findings: Findings,
  format: ReportFormat = 'html',
): Promise<string> {
  return saveOwnReport(
    scope.workspace,
    `report${EXTENSIONS[format]}`,
    await renderReport(scope, findings, format),
  );
}
