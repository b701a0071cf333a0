import { renderPackage, renderVerification } from '../../reports/terminal/verification.ts';
import { describeStart } from '../../reports/text/verification.ts';
import { ExitCode } from '../exit-code.ts';
import { canRedraw } from '../output/live-view.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

export const main = commandFor('verify', {
  isInterruptible: true,
  // A log would get a line for each submission on each case.
  progress: canRedraw(process.stderr) ? 'stderr' : 'none',
  onEvent(event, { json }) {
    if (event.type === 'package-started') print(describeStart('Verifying', event), process.stderr);
    if (event.type === 'package-verified' && !json) print(`${renderPackage(event.package)}\n`);
  },
  render: renderVerification,
  exitCode: ({ passed }) => (passed ? ExitCode.ok : ExitCode.failed),
});
