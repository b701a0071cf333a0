import type { Core } from '../../api/session/core.ts';
import type { ImportDocument } from '../../api/types/documents.ts';
import type { ImportOptions } from '../../api/types/options.ts';
import { hasCode } from '../../common/errors/user-error.ts';
import { listFirst, plural, printable } from '../../common/text/printable.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { showImportProgress } from '../import-progress.ts';
import { interruptSignal } from '../interrupt.ts';
import { invocation } from '../invocation.ts';
import { warn } from '../output.ts';
import { optionsOf, present } from '../present.ts';

const FILES_LISTED = 6;
const CHANGES = {
  added: 'added',
  changed: 'changed',
  removed: 'removed',
  kept: 'kept as you edited it, though it differs in the source too',
} as const;

function renderChanges(updated: NonNullable<ImportDocument['updated']>): string[] {
  const lines = (['added', 'changed', 'removed', 'kept'] as const).flatMap((kind) => {
    const files = updated[kind];
    return files.length > 0 ? `${CHANGES[kind]}: ${listFirst(files, FILES_LISTED)}` : [];
  });
  if (updated.kept.length > 0)
    lines.push("To take the source's version of a file, delete yours and update again.");
  return lines.length > 0 ? lines : ['Nothing has changed.'];
}

function renderImport({ problem, from, folder, cases, solutions, notes, updated }: ImportDocument): string {
  const contents = [cases > 0 ? plural(cases, 'case') : 'cases from seeds'];
  if (solutions.length > 0) contents.push(plural(solutions.length, 'solution'));
  const next = solutions.length > 0 ? problem : `YOUR_SOLUTION --problem ${problem}`;
  return [
    `${updated ? `Updated ${folder} from ${from}` : `Imported ${from} as ${folder}`}: ${contents.join(', ')}`,
    ...(updated ? renderChanges(updated) : []),
    ...notes.map((note) => `note: ${note}`),
    `Next: ${invocation.join(' ')} run ${next}`,
  ]
    .map(printable)
    .join('\n');
}

export async function main(
  arbiter: Core,
  source: string,
  flags: Flags<Omit<ImportOptions, 'path'>>,
): Promise<ExitCode> {
  const operation = arbiter.import({ ...optionsOf(flags), path: source }, { signal: interruptSignal() });
  try {
    return await present(arbiter, operation, flags, {
      onEvent: showImportProgress,
      render: renderImport,
    });
  } catch (error) {
    if (!hasCode(error, 'cancelled')) throw error;
    warn('interrupted, so nothing was imported');
    return ExitCode.interrupted;
  }
}
