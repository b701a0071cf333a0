import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { joinFacts } from '../../reports/terminal/layout/style.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('annotate', {
  render: (run) =>
    joinFacts([
      `Run ${run.id}`,
      printable(`${run.solution}@${versionId(run.version)}`),
      run.tags.length > 0 && `tagged ${run.tags.join(', ')}`,
      run.note !== null && `"${printable(run.note)}"`,
    ]),
});
