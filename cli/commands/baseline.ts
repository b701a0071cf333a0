import { overallStatus } from '../../analysis/summary.ts';
import { printable } from '../../common/text/printable.ts';
import { lines } from '../../reports/terminal/layout/style.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { EXIT_CODE_FOR } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('baseline', {
  isInterruptible: true,
  progress: 'stdout',
  render: ({ runs, files }, screen) =>
    lines([runs.length > 0 && renderRuns(runs, screen), ...files.map((file) => `Saved ${printable(file)}`)]),
  exitCode: ({ runs }) => EXIT_CODE_FOR[overallStatus(runs)],
});
