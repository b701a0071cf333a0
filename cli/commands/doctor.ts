import type { Core } from '../../api/session/core.ts';
import { renderChecks } from '../../reports/terminal/checks.ts';
import type { OutputFlags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { present } from '../present.ts';

export function main(arbiter: Core, flags: OutputFlags): Promise<ExitCode> {
  return present(arbiter, arbiter.doctor(), flags, {
    render: ({ checks }) => renderChecks(checks),
    exitCode: ({ checks }) => (checks.some(({ status }) => status === 'fail') ? ExitCode.error : ExitCode.ok),
  });
}
