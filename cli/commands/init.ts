import type { Core } from '../../api/session/core.ts';
import type { InitOptions } from '../../api/types/options.ts';
import { printable } from '../../common/text/printable.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { invocation } from '../invocation.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, name: string | undefined, flags: Flags<InitOptions>): Promise<ExitCode> {
  return present(arbiter, arbiter.init({ ...optionsOf(flags), problem: name }), flags, {
    render: ({ created, problem }) =>
      [
        created.length > 0 ? `Created ${created.join(', ')}` : 'This is a workspace already.',
        `Next: ${invocation.join(' ')} ${problem === null ? 'init NAME, import PATH or listen' : `run ${problem}`}`,
      ]
        .map(printable)
        .join('\n'),
  });
}
