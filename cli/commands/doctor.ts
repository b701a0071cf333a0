import { renderChecks } from '../../reports/terminal/checks.ts';
import { examine } from '../../runner/doctor.ts';
import { openWorkspace } from '../../runner/workspace/workspace.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';

export async function main({ json }: { json?: boolean }): Promise<ExitCode> {
  const checks = await examine(openWorkspace());
  if (json) printJson({ checks });
  else print(renderChecks(checks));
  return checks.some(({ status }) => status === 'fail') ? ExitCode.error : ExitCode.ok;
}
