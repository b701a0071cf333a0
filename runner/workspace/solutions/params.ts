import { UserError } from '../../../common/errors/user-error.ts';
import { quote } from '../../../common/text/printable.ts';
import type { Params } from '../../../model/runs/params.ts';

const MAX_COMBINATIONS = 1000;

export function checkParamName(name: string): string {
  if (!/^[A-Za-z_]\w*$/.test(name) || name === '__proto__') {
    throw new UserError(
      'invalid-value',
      `${quote(name)} cannot name an environment variable: use letters, digits and _`,
    );
  }
  if (name.startsWith('ARBITER_'))
    throw new UserError('invalid-value', `names that start with ARBITER_ are set by arbiter itself`);
  return name;
}

export function splitParam(text: string): { name: string; value: string } {
  const equals = text.indexOf('=');
  if (equals === -1) throw new UserError('invalid-value', `expected NAME=VALUE, got ${quote(text)}`);
  return { name: checkParamName(text.slice(0, equals)), value: text.slice(equals + 1) };
}

/** The different values in `a,b`. `\,` is a comma inside a value. */
export function splitValues(name: string, list: string): string[] {
  const values = new Set(list.split(/(?<!\\),/).map((text) => text.replaceAll('\\,', ',')));
  if (values.size > 1 && values.has(''))
    throw new UserError('invalid-value', `${name}=${list} has an empty value in its list`);
  return [...values];
}

/** Every combination of `NAME=a,b` settings. */
export function expandParams(settings: string[]): Params[] {
  let combinations: Params[] = [{}];
  for (const { name, value } of settings.map(splitParam)) {
    if (combinations.some((params) => Object.hasOwn(params, name))) {
      throw new UserError(
        'invalid-value',
        `${name} is given twice`,
        `To try several values, write ${name}=a,b`,
      );
    }
    const values = splitValues(name, value);
    if (combinations.length * values.length > MAX_COMBINATIONS) {
      throw new UserError('invalid-value', `these values make more than ${MAX_COMBINATIONS} combinations`);
    }
    combinations = combinations.flatMap((params) => values.map((text) => ({ ...params, [name]: text })));
  }
  return combinations;
}
