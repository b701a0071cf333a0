import { firstUnjudged } from '../../analysis/summary.ts';
import { renderBest } from '../../reports/terminal/best.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('best', {
  isInterruptible: true,
  render: renderBest,
  exitCode: ({ runs }) => (firstUnjudged(runs) ? ExitCode.error : ExitCode.ok),
});
