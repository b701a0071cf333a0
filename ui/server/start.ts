// From the page's request to an operation on the workspace's own files.
import { randomUUID } from 'node:crypto';
import { checkOptions, OPTIONS, Session } from '../../api/index.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import type { Options } from '../../model/options/option.ts';
import { newActivity } from '../../reports/progress/activity.ts';
import { optionWords, shellWord } from '../../reports/text/reproduce.ts';
import type { Field } from '../protocol.ts';
import type { OperationJob } from './job.ts';
import type { Sent } from './requests.ts';

/** The fields that are filled in most often come first. Boxes to tick follow all of these. */
const FIELD_ORDER = ['reference', 'seeds', 'where', 'param', 'others', 'note'];

/** The options that the form offers for an operation. The dashboard takes no others. */
export function fieldsOf(operation: Sent<'start'>['operation']): Field[] {
  const options: Options = OPTIONS[operation];
  const fields = Object.entries(options).flatMap(([name, { kind, field, default: usual }]) =>
    field
      ? {
          name,
          flag: optionWords({ [name]: usual !== true }, options).join(),
          kind,
          label: field.label,
          example: field.example ?? `${usual ?? ''}`,
          isOn: usual === true,
        }
      : [],
  );
  const placeOf = ({ name, kind }: Field): number =>
    kind === 'flag' ? FIELD_ORDER.length : FIELD_ORDER.indexOf(FIELD_ORDER.includes(name) ? name : 'others');
  return fields.toSorted((left, right) => placeOf(left) - placeOf(right));
}

export async function jobFor(session: Session, request: Sent<'start'>): Promise<OperationJob> {
  const { operation, problem, options: given } = request;
  const offered = fieldsOf(operation).map(({ name }) => name);
  const foreign = Object.keys(given).filter((name) => !offered.includes(name));
  if (foreign.length > 0)
    throw new UserError('invalid-option', `the dashboard does not take ${foreign.join(', ')}`);
  if (request.solutions.length === 0 && operation !== 'best')
    throw new UserError('invalid-option', 'choose a solution');
  const checked = checkOptions(operation, given);
  if (checked.seeds?.includes('@')) throw optionError('seeds', 'give numbers, not a file');
  const { solutions, ...place } = await session.ask('checkOwnRequest', problem, request.solutions, checked);
  const words = optionWords({ ...place, ...given }, OPTIONS[operation]);
  const command = printable(['arbiter', operation, ...solutions, ...words].map(shellWord).join(' '));
  return {
    kind: operation,
    options: { ...place, ...given, solutions },
    activity: newActivity({ id: randomUUID(), operation, command, origin: 'page' }),
  };
}
