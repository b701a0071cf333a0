import chalk from 'chalk';
import { plural, printable } from '../../common/printable.ts';
import { formatChange } from '../analysis/format.ts';
import type { Gate } from '../analysis/gate.ts';
import { formatInterval } from '../analysis/sentences.ts';
import { renderNewFailures, renderPairs } from './comparison.ts';
import type { Screen } from './screen.ts';
import { indent, lines } from './style.ts';

export function renderGate({ comparison, dropped, reasons }: Gate, screen: Screen): string {
  const { candidate, pairs, metric, exact, interval, change, fixed } = comparison;
  const name = chalk.bold(printable(`${candidate.run.problem}/${candidate.run.solution}`));
  const cases = plural(pairs.length, 'case');
  const figure =
    metric === 'score'
      ? `${formatChange(change ?? 0)} on ${cases} (${exact ? 'exact' : `interval ${formatInterval(interval)}`})`
      : `${cases} checked${fixed.length > 0 ? `, ${fixed.length} mended` : ''}`;
  return lines([
    reasons.length > 0
      ? `${chalk.red.bold('Regression:')} ${name}: ${reasons.join('; ')}. ${figure}`
      : `${chalk.green.bold('No regression:')} ${name}: ${figure}`,
    indent(renderNewFailures(comparison, screen)),
    indent(renderPairs('dropped', dropped, comparison, ['baseline', 'now'])),
  ]);
}
