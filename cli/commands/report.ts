import * as fs from 'node:fs';
import * as path from 'node:path';
import { printable } from '../../common/printable.ts';
import { UserError } from '../../common/user-error.ts';
import { displayPath, fileError, isFile, isWithin, makeFolder, statOf } from '../../runner/files.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';
import { commandFindings, versionFindings } from '../report-findings.ts';
import { EXTENSIONS, renderReport, type ReportFormat, writeReport } from '../write-report.ts';

interface ReportOptions {
  format?: ReportFormat;
  out?: string;
  run?: number;
  problem?: string;
  json?: boolean;
}

function formatOf({ format, out = '' }: ReportOptions): ReportFormat {
  const formats = Object.keys(EXTENSIONS) as ReportFormat[];
  return format ?? formats.find((name) => EXTENSIONS[name] === path.extname(out).toLowerCase()) ?? 'html';
}

/** In place and not by renaming, as it may be a link or a pipe. */
function writeTo({ workspace }: Context, out: string, text: string): string {
  const file = path.resolve(out);
  const isOtherWork =
    isFile(file) &&
    statOf(file)?.size !== 0 &&
    !/\.(html?|md|csv|xml)$/i.test(file) &&
    !file.startsWith('/dev/');
  if (isOtherWork || isWithin(workspace.stateFolder, file)) {
    throw new UserError(
      `--out: ${displayPath(file)} is no report, so it is not overwritten`,
      'Choose another name, or use --out - and the shell.',
    );
  }
  makeFolder(path.dirname(file));
  try {
    fs.writeFileSync(file, text);
  } catch (error) {
    throw fileError('write', file, error);
  }
  return file;
}

async function report(context: Context, names: string[], options: ReportOptions): Promise<ExitCode> {
  const { out, run, problem, json } = options;
  if (names.length > 0 && run !== undefined)
    throw new UserError('--run reports on one command, and a name on stored versions: give one or the other');
  if (out === '-' && json) throw new UserError('--out - and --json both need stdout: give one or the other');

  const findings =
    names.length > 0
      ? await versionFindings(context, names, problem)
      : commandFindings(context, run, problem);
  const format = formatOf(options);
  if (out === '-') {
    process.stdout.write(renderReport(context, findings, format));
    return ExitCode.ok;
  }
  const file =
    out === undefined
      ? writeReport(context, findings, format)
      : writeTo(context, out, renderReport(context, findings, format));
  if (json) printJson({ path: file, format, runs: findings.runs.map(({ id }) => id) });
  else print(printable(displayPath(file)));
  return ExitCode.ok;
}

export function main(names: string[], options: ReportOptions): Promise<ExitCode> {
  return withContext((context) => report(context, names, options));
}
