import chalk from 'chalk';
import type { Gate } from '../../analysis/checks/gate.ts';
import { concludeGate, describeOutliers } from '../text/comparison/gate.ts';
import { renderNewFailures, renderPairs } from './comparison.ts';
import type { Screen } from './layout/screen.ts';
import { indent, lines } from './layout/style.ts';

export function renderGate(gate: Gate, screen: Screen): string {
  const { comparison, dropped, reasons } = gate;
  return lines([
    (reasons.length > 0 ? chalk.red : chalk.green).bold(concludeGate(gate).text),
    ...describeOutliers(gate),
    indent(renderNewFailures(comparison, screen)),
    indent(renderPairs('dropped', dropped, comparison, ['baseline', 'now'])),
  ]);
}
