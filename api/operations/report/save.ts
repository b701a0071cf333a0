// A report overwrites only a report, which is known by how it starts and not by its name.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { onFile } from '../../../common/errors/file-error.ts';
import { optionError, UserError } from '../../../common/errors/user-error.ts';
import { toUtf8 } from '../../../common/text/clean-text.ts';
import { KIB } from '../../../common/text/units.ts';
import {
  isTaken,
  isWithin,
  overwriteFile,
  readStart,
  realPath,
  statOf,
  writeFile,
} from '../../../runner/system/files.ts';
import { casesAround } from '../../../runner/workspace/cases/nearby-cases.ts';
import type { Workspace } from '../../../runner/workspace/workspace.ts';
import type { ReportFormat } from '../../options/names.ts';

const START_BYTES = 16 * KIB;
const STARTS: Record<ReportFormat, RegExp> = {
  html: /^<!doctype html>\s+<html lang="en">(\s+<meta [^>]*>)*\s+<title>Arbiter report<\/title>/,
  md: /^# Arbiter report\r?\n/,
  csv: /^problem,solution,version,params,run,case,seed,repeat,verdict,/,
  junit: /^<\?xml [^>]*>\s+<testsuites name="arbiter"/,
};

function isReport(file: string): boolean {
  const start = toUtf8(readStart(file, START_BYTES)).toString();
  return Object.values(STARTS).some((pattern) => pattern.test(start));
}

function isCaseFile(file: string): boolean {
  return casesAround([file]).some(
    ({ input, answers }) => answers.includes(file) || (input === file && answers.length > 0),
  );
}

/** `option` is the option that named the file, if any did. */
export function saveReport({ stateFolder }: Workspace, file: string, text: string, option?: string): void {
  const [stats, real] = [statOf(file), realPath(file)];
  const hasContents = stats?.isFile() && stats.size > 0;
  // An empty file is most often mktemp's, but an empty answer is an answer.
  const isOtherWork = hasContents ? !isReport(file) : stats?.isFile() && isCaseFile(real);
  if (isOtherWork || isWithin(realPath(stateFolder), real)) {
    const reason = `${file} is no report, so it is not overwritten`;
    throw option === undefined
      ? new UserError('file', reason, 'Move it, or run: arbiter report --out FILE')
      : optionError(option, reason, 'Choose another name, or use --out - and the shell.');
  }
  if (hasContents || !isTaken(file)) overwriteFile(file, text);
  // A pipe, a device, a link to a new file, or an empty file that someone holds open must not be replaced.
  else onFile('write', file, () => fs.writeFileSync(file, text));
}

/** Writes a report under reports/out/, which git is told to ignore. Returns the path. */
export function saveOwnReport(workspace: Workspace, name: string, text: string): string {
  const folder = path.join(workspace.root, 'reports/out');
  const [file, ignoreFile] = [path.join(folder, name), path.join(folder, '.gitignore')];
  saveReport(workspace, file, text);
  if (!isTaken(ignoreFile)) writeFile(ignoreFile, '*\n');
  return file;
}
