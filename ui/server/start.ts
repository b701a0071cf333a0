// From the page's request to an operation on the workspace's own files.
import { randomUUID } from 'node:crypto';
import { checkOptions } from '../../api/options/check-options.ts';
import {
  checkOwnFile,
  checkOwnParams,
  checkOwnSolution,
  placeWith,
} from '../../api/queries/dashboard/workspace.ts';
import { newActivity } from '../../api/session/activity/activity.ts';
import type { Scope } from '../../api/session/scope.ts';
import { flagName } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import { shellWord } from '../../reports/text/reproduce.ts';
import type { OperationJob } from './job.ts';
import type { Sent } from './requests.ts';

function flagsOf(options: Record<string, string | number | boolean | string[] | undefined>): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (value === undefined || value === true) return [];
    if (value === false) return [flagName(`no-${name}`)];
    return [value].flat().flatMap((one) => [flagName(name), String(one)]);
  });
}

export async function jobFor(scope: Scope, request: Sent<'start'>): Promise<OperationJob> {
  const { operation, options: given } = request;
  const solutions = request.solutions.map(({ path, revision }) => {
    checkOwnSolution(scope, path);
    return revision === undefined ? path : `${path}@${revision}`;
  });
  if (given.reference !== undefined) checkOwnSolution(scope, given.reference);
  if (given.generator !== undefined) checkOwnFile(scope, 'generator', given.generator);
  await checkOwnParams(scope, solutions, given.param ?? []);
  const options = { ...placeWith(scope, request.problem, request.solutions[0]?.path ?? ''), ...given };
  checkOptions(options);
  const command = printable(
    ['arbiter', operation, ...solutions, ...flagsOf(options)].map(shellWord).join(' '),
  );
  return {
    kind: operation,
    options: { ...options, solutions },
    activity: newActivity({ id: randomUUID(), operation, command, origin: 'page' }),
  };
}
