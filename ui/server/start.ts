// From the page's request to an operation on the workspace's own files.
import { randomUUID } from 'node:crypto';
import { checkOptions, OPTIONS, Session } from '../../api/index.ts';
import { flagName, optionError, UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import type { Options } from '../../model/options/option.ts';
import { CASE_OPTIONS } from '../../model/options/stored.ts';
import { newActivity } from '../../reports/progress/activity.ts';
import { optionWords, shellWord } from '../../reports/text/reproduce.ts';
import type { Field } from '../protocol.ts';
import type { OperationJob } from './job.ts';
import type { Sent } from './requests.ts';

/** The options that the form offers for an operation. The dashboard takes no others. */
export function fieldsOf(operation: Sent<'start'>['operation']): Field[] {
  const options: Options = OPTIONS[operation];
  const fields = Object.entries(options).flatMap(([name, { kind, field, default: usual }]) =>
    field
      ? { name, kind, label: field.label, example: field.example ?? `${usual ?? ''}`, isOn: usual === true }
      : [],
  );
  // The cases come first, as they are filled in most often.
  return fields.toSorted(
    (left, right) => Number(right.name in CASE_OPTIONS) - Number(left.name in CASE_OPTIONS),
  );
}

export async function jobFor(session: Session, request: Sent<'start'>): Promise<OperationJob> {
  const { operation, problem, options: given } = request;
  const offered = fieldsOf(operation).map(({ name }) => name);
  const foreign = Object.keys(given).filter((name) => !offered.includes(name));
  if (foreign.length > 0)
    throw new UserError('invalid-option', `the dashboard does not take ${foreign.join(', ')}`);
  const checked = checkOptions(operation, given);
  if (checked.seeds?.includes('@')) throw optionError('seeds', 'give numbers, not a file');
  const { solutions, ...place } = await session.ask('checkOwnRequest', problem, request.solutions, checked);
  const words = optionWords({ ...place, ...given });
  const negations = Object.keys(given).flatMap((name) =>
    given[name] === false ? flagName(`no-${name}`) : [],
  );
  const command = printable(
    ['arbiter', operation, ...solutions, ...words, ...negations].map(shellWord).join(' '),
  );
  return {
    kind: operation,
    options: { ...place, ...given, solutions },
    activity: newActivity({ id: randomUUID(), operation, command, origin: 'page' }),
  };
}
