import { formatBytes } from '../../common/text/units.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('clean', {
  render: ({ freedBytes }) =>
    `Freed ${formatBytes(freedBytes)}. Scores, sources, cases and the best output of each case are kept.`,
});
