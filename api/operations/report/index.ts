import * as path from 'node:path';
import { optionError } from '../../../common/errors/user-error.ts';
import type { ReportDocument } from '../../../reports/json/types/documents.ts';
import type { Checked } from '../../options/index.ts';
import type { ReportFormat, ReportOptions } from '../../options/names.ts';
import { commandFindings, versionFindings } from '../../queries/stored/findings.ts';
import type { Scope } from '../../scope/scope.ts';
import { EXTENSIONS, renderReport, writeReport } from './render.ts';
import { saveReport } from './save.ts';

function formatOf({ format, out = '' }: ReportOptions): ReportFormat {
  const formats = Object.keys(EXTENSIONS) as ReportFormat[];
  return format ?? formats.find((name) => EXTENSIONS[name] === path.extname(out).toLowerCase()) ?? 'html';
}

export async function perform(scope: Scope, options: Checked<'report'>): Promise<ReportDocument> {
  const { solutions, out, run, problem } = options;
  if (solutions.length > 0 && run !== undefined)
    throw optionError(
      'run',
      'it reports on one command, and a name on stored versions: give one or the other',
    );
  const findings =
    solutions.length > 0
      ? await versionFindings(scope, solutions, problem)
      : commandFindings(scope, run, problem);
  const format = formatOf(options);
  const about = { format, runs: findings.runs.map(({ id }) => id) };
  if (out === undefined) return { schema: 1, path: await writeReport(scope, findings, format), ...about };
  const text = await renderReport(scope, findings, format);
  if (out === '-') return { schema: 1, path: out, ...about, text };
  const file = scope.resolve(out);
  saveReport(scope.workspace, file, text, 'out');
  return { schema: 1, path: file, ...about };
}
