import { hasCode } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import { listFirst, plural } from '../../common/text/wording.ts';
import type { ImportDocument } from '../../reports/json/types/documents.ts';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { describeStart } from '../../reports/text/verification.ts';
import { ExitCode } from '../exit-code.ts';
import { printError } from '../output/errors.ts';
import { invocation } from '../output/invocation.ts';
import { canRedraw } from '../output/live-view.ts';
import { commandFor } from '../output/present.ts';
import { print, warn } from '../output/print.ts';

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

function renderProblem({ from, folder, cases, solutions, notes, updated }: ImportDocument): string[] {
  const contents = [cases > 0 ? plural(cases, 'case') : 'cases from seeds'];
  if (solutions.length > 0) contents.push(plural(solutions.length, 'solution'));
  return [
    `${updated ? `Updated ${folder} from ${from}` : `Imported ${from} as ${folder}`}: ${contents.join(', ')}`,
    ...(updated ? renderChanges(updated) : []),
    ...notes.map((note) => `note: ${note}`),
  ];
}

function renderImport(document: ImportDocument): string {
  const { from, notes, contest } = document;
  const problems = contest?.problems ?? [document];
  const [first] = problems;
  const lines = problems.flatMap(renderProblem);
  for (const error of contest?.errors ?? []) printError(error);
  if (contest)
    lines.push(
      '',
      `Imported ${plural(problems.length, 'problem')} from ${from}.`,
      ...notes.map((note) => `note: ${note}`),
    );
  if (first) {
    const next = first.solutions.length > 0 ? first.problem : `YOUR_SOLUTION --problem ${first.problem}`;
    lines.push(`Next: ${invocation.join(' ')} run ${next}`);
  }
  return lines.map(printable).join('\n');
}

const STAGES = {
  'building-programs': 'Building its checker and generators…',
  'generating-inputs': 'Generating the inputs…',
  'generating-answers': 'Generating the answers…',
  'building-tools': 'Building and trying its programs…',
  'timing-solutions': 'Timing the accepted submissions, which --time-limit would skip…',
};

/** Prints a line for each stage. On a terminal, a stage that has steps counts them. */
function showProgress(event: OperationEvent): void {
  if (event.type === 'package-started') print(describeStart('Importing', event), process.stderr);
  if (event.type !== 'import-progress') return;
  const { stderr } = process;
  const text = STAGES[event.stage];
  if (!('done' in event) || event.done === 0) print(text, stderr);
  else if (canRedraw(stderr)) {
    stderr.moveCursor(0, -1);
    print(`${text} ${event.done}/${event.total}`, stderr);
  }
}

const importProblem = commandFor('import', {
  isInterruptible: true,
  onEvent: showProgress,
  render: renderImport,
  exitCode: ({ contest }) => (contest?.errors.length ? ExitCode.error : ExitCode.ok),
});

export const main: typeof importProblem = (call) =>
  importProblem(call).catch((error: unknown) => {
    if (!hasCode(error, 'cancelled')) throw error;
    warn('interrupted, so nothing was imported');
    return ExitCode.interrupted;
  });
