import { renderStress } from '../../reports/terminal/stress.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('stress', {
  isInterruptible: true,
  render: renderStress,
  exitCode: ({ found, compilerLog }) => (found || compilerLog !== undefined ? ExitCode.failed : ExitCode.ok),
});
