import { groupBy, sum } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import type { RescoreDocument } from '../../reports/json/types/documents.ts';
import type { Screen } from '../../reports/terminal/layout/screen.ts';
import { lines } from '../../reports/terminal/layout/style.ts';
import { commandLine } from '../../reports/text/reproduce.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

const REASONS = {
  interactive: 'the problem is interactive, so it is judged only while the solution runs',
  cleaned: 'arbiter clean has removed their outputs',
};
const RUNS_LISTED = 10;

function renderRescore({ runs, skipped }: RescoreDocument, screen: Screen): string {
  const problems = [...groupBy(runs, ({ problem }) => problem)].map(([problem, own]) => {
    const changed = plural(sum(own.map((run) => run.changed)), 'result');
    return `Rescored ${plural(own.length, 'run')} of ${printable(problem)}: ${changed} changed. See: ${commandLine(screen, ['history', problem, '--rank'])}`;
  });
  const left = [...groupBy(skipped, ({ reason }) => reason)].map(([reason, own]) => {
    const names = own
      .slice(0, RUNS_LISTED)
      .map(({ run, solution, version }) => `${run} (${solution}@${version})`);
    return printable(
      `${plural(own.length, 'run')} cannot be scored again, as ${REASONS[reason]}: ${names.join(', ')}${own.length > RUNS_LISTED ? ', …' : ''}. Run those that matter again.`,
    );
  });
  return lines([...problems, ...left]) || "Every run has been judged by today's scorer already.";
}

export const main = commandFor('rescore', {
  isInterruptible: true,
  render: (found, screen) =>
    screen.isCancelled && found.runs.length === 0 ? 'Interrupted.' : renderRescore(found, screen),
  exitCode: ({ runs }) =>
    runs.some(({ summary, changed }) => changed > 0 && summary.verdicts.JE) ? ExitCode.error : ExitCode.ok,
});
