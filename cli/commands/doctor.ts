import { renderChecks } from '../../reports/terminal/checks.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('doctor', {
  render: ({ checks }) => renderChecks(checks),
  exitCode: ({ checks }) => (checks.some(({ status }) => status === 'fail') ? ExitCode.error : ExitCode.ok),
});
