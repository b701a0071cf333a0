import { printable } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('gen', {
  isInterruptible: true,
  render: ({ files, folder }) => `Wrote ${plural(files.length, 'case')} to ${printable(folder)}`,
});
