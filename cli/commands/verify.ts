import { renderVerification } from '../../reports/terminal/verification.ts';
import { describeStart } from '../../reports/text/verification.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

export const main = commandFor('verify', {
  isInterruptible: true,
  progress: 'none',
  onEvent(event) {
    if (event.type === 'package-started') print(describeStart('Verifying', event), process.stderr);
  },
  render: renderVerification,
  exitCode: ({ passed }) => (passed ? ExitCode.ok : ExitCode.failed),
});
