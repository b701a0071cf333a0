import { shortenPaths } from '../../../common/text/paths.ts';
import type { DoctorDocument } from '../../../reports/json/types/documents.ts';
import type { Scope } from '../../scope/scope.ts';
import { checkMachine } from './checks.ts';

export async function perform({ workspace }: Scope): Promise<DoctorDocument> {
  const checks = await checkMachine(workspace);
  return {
    schema: 1,
    checks: checks.map((check) => ({ ...check, message: shortenPaths(workspace.cwd, check.message) })),
  };
}
