import * as path from 'node:path';
import chalk from 'chalk';
import { printable } from '../../common/printable.ts';
import { versionId } from '../../common/version-id.ts';
import { diffVersions } from '../../reports/analysis/source-diff.ts';
import type { Solution } from '../../runner/entry.ts';
import { withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';
import { loadKnownSolution } from '../stored-runs.ts';

const PAINT = new Map([
  ['+', chalk.green],
  ['-', chalk.red],
  ['@', chalk.cyan],
]);

function title({ file, version }: Solution, include: string | null): string {
  return `${printable(include ?? path.basename(file))}\t${versionId(version.hash)}`;
}

export function main(
  first: string,
  second: string | undefined,
  { json }: { json?: boolean },
): Promise<ExitCode> {
  return withContext(async (context) => {
    const named = await loadKnownSolution(context, first);
    // Alone, an earlier version is set against the file, and the file against its previous version.
    const other = await loadKnownSolution(
      context,
      second ?? named.file + (named.revision === undefined ? '@prev' : ''),
    );
    const [before, after] =
      second === undefined && named.revision === undefined ? [other, named] : [named, other];
    const files = diffVersions(before.version, after.version);
    if (json)
      printJson({ before: versionId(before.version.hash), after: versionId(after.version.hash), files });
    else if (files.length === 0) print('They do not differ.', process.stderr);
    for (const { include, lines } of json ? [] : files) {
      print(chalk.bold(`--- ${title(before, include)}\n+++ ${title(after, include)}`));
      print(lines.map((line) => PAINT.get(line.charAt(0))?.(line) ?? line).join('\n'));
    }
    return ExitCode.ok;
  });
}
