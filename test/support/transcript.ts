// What a user sees of a command, with everything that differs between two runs replaced by a placeholder.
import { hostname } from 'node:os';
import type { Folder } from './folder.ts';

/** Problems set these limits, so that a limit can be told from a measurement. */
export const LIMITS = 'time_limit = "77s"\nmemory_limit = "777MiB"\n';

const MEASURED = {
  '<time>': /( *)\b(?!77 s)\d[\d.]* m?s\b/g,
  '<memory>': /( *)\b(?!777 MiB|512 KiB)\d[\d.]* [KM]iB\b/g,
};
const CASE_FINISHED = /^(?:AC |WA |RE |CE ) {2}\S/;
const PASS_FAIL_TABLE = /^case .*\n\S+ +[A-Z]{2} +\d[^]*?^run .*/m;

function maskLine(line: string): string {
  const isTableRow = !CASE_FINISHED.test(line) && !/^(ok|used) /.test(line);
  let masked = line;
  for (const [placeholder, pattern] of Object.entries(MEASURED)) {
    masked = masked.replace(pattern, (cell, gap: string) =>
      // A cell keeps its right edge, so that the snapshot shows the alignment.
      isTableRow && gap.length > 1 ? placeholder.padStart(cell.length) : gap + placeholder,
    );
  }
  return masked;
}

function mask(text: string, folder: Folder): string {
  const lines = text
    .replaceAll(folder.root, '<folder>')
    .replaceAll(/\d{4}-\d\d-\d\d \d\d:\d\d/g, 'YYYY-MM-DD hh:mm')
    .replace(`hh:mm · ${hostname()}`, 'hh:mm · <machine>')
    .replaceAll(/ on \S+: \d+% headroom/g, ' on <case>: <share> headroom')
    .replace(/(?<=builds alone +)\S.*/, '<toolchain>');
  // The times in this table set the widths of its columns.
  const table = PASS_FAIL_TABLE.exec(lines)?.[0];
  if (table === undefined) return lines.split('\n').map(maskLine).join('\n');
  const narrowed = table.split('\n').map((row) => maskLine(row.replaceAll(/ {2,}/g, ' | ')));
  return lines
    .split(table)
    .map((part) => part.split('\n').map(maskLine).join('\n'))
    .join(narrowed.join('\n'));
}

/** Who runs first in a pair is random, so a long list of finished cases is only counted. */
function foldProgress(stderr: string): string {
  const lines = stderr.split('\n');
  const count = lines.filter((line) => CASE_FINISHED.test(line)).length;
  const others = lines.filter((line) => !CASE_FINISHED.test(line));
  return [...(count > 0 ? [`<${count} lines of finished cases>`] : []), ...others].join('\n').trim();
}

/** Runs the commands in turn. Lines of stderr come first, behind "2> ". */
export async function transcript(folder: Folder, ...commands: string[]): Promise<string> {
  const parts: string[] = [];
  for (const command of commands) {
    const { stdout, stderr, exitCode } = await folder.arbiter(command);
    const errors = mask(foldProgress(stderr), folder);
    const lines = [
      `$ arbiter ${command}`,
      errors && errors.replaceAll(/^/gm, '2> ').replaceAll(/^2> $/gm, '2>'),
      mask(stdout, folder),
      `[exit ${exitCode}]\n`,
    ];
    parts.push(lines.filter(Boolean).join('\n'));
  }
  return parts.join('\n');
}
