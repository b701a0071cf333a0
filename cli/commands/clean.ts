import type { Core } from '../../api/session/core.ts';
import { formatBytes } from '../../common/text/units.ts';
import type { OutputFlags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { present } from '../present.ts';

export function main(arbiter: Core, flags: OutputFlags): Promise<ExitCode> {
  return present(arbiter, arbiter.clean(), flags, {
    render: ({ freedBytes }) => `Freed ${formatBytes(freedBytes)}. Scores, sources and cases are kept.`,
  });
}
