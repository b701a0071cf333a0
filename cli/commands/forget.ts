import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { commandLine } from '../../reports/text/reproduce.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('forget', {
  render(run, screen) {
    const name = printable(`Run ${run.id} (${run.solution}@${versionId(run.version)})`);
    return run.forgotten
      ? `${name} is left out of bests and rankings. To take it back: ${commandLine(screen, ['forget', `${run.id}`, '--undo'])}`
      : `${name} counts again.`;
  },
});
