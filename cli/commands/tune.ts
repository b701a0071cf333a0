import { renderRefuted, renderSpace, renderSplit, renderTuning } from '../../reports/terminal/tuning.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

export const main = commandFor('tune', {
  isInterruptible: true,
  onEvent(event) {
    if (event.type === 'tuning-refuted') print(renderRefuted(event), process.stderr);
    if (event.type !== 'tuning-started') return;
    if (event.extends !== undefined) print(`Extending the tuning of run ${event.extends}.`, process.stderr);
    print(
      `${renderSpace(event.space, event.defaults)}\n${renderSplit(event.searchCases, event.heldOutCases)}\n`,
      process.stderr,
    );
  },
  render: ({ tuning, applied }, screen) => (tuning ? renderTuning(tuning, screen, applied) : ''),
  exitCode: ({ isUnjudged, applied }) =>
    isUnjudged || applied?.status === 'edited' ? ExitCode.error : ExitCode.ok,
});
