import { printable } from '../../common/text/printable.ts';
import { invocation } from '../output/invocation.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('init', {
  render: ({ created, problem }) =>
    [
      created.length > 0 ? `Created ${created.join(', ')}` : 'This is a workspace already.',
      `Next: ${invocation.join(' ')} ${problem === null ? 'init NAME, import PATH or listen' : `run ${problem}`}`,
    ]
      .map(printable)
      .join('\n'),
});
