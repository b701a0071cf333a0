// Checks a value against a schema, and words each mistake for the person who made it.
import * as z from 'zod/mini';
import { attempt, UserError } from './errors/user-error.ts';
import { nearest } from './text/suggest.ts';

const SHOWN_LENGTH = 60;

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  boolean: 'true or false',
  number: 'a number',
  int: 'a whole number',
  array: 'an array',
  object: 'a table',
  record: 'a table',
};

/** A table in which an unknown key is an error. */
export function table<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== 'unrecognized_keys') return undefined;
      const [key = ''] = issue.keys;
      return `unknown key "${key}"; the nearest known key is "${nearest(key, Object.keys(shape))}"`;
    },
  });
}

/** Text with a syntax of its own. A bare number is passed on too, so that `read` can say what it lacks. */
export function parsedText<T>(read: (text: string) => T): z.ZodMiniType<T, string | number> {
  return z.pipe(
    z.union([z.string(), z.number()], 'expected text in quotes'),
    z.transform((value, context) => {
      const parsed = attempt(() => read(String(value)));
      if (!(parsed instanceof UserError)) return parsed;
      context.issues.push({ code: 'custom', message: parsed.message, input: value });
      return z.NEVER;
    }),
  );
}

/** Its start as JSON. A dotted key may nest deeper than the stack allows, so no more than that is looked at. */
function startOf(input: unknown): string {
  let left = SHOWN_LENGTH;
  const shorten = (_key: string, value: unknown): unknown =>
    left-- < 0 ? null : typeof value === 'bigint' ? `${value}` : value;
  return JSON.stringify(input, shorten).slice(0, SHOWN_LENGTH);
}

function describeIssue(issue: z.core.$ZodRawIssue): string {
  const got = issue.input === undefined ? 'but it is missing' : `got ${startOf(issue.input)}`;
  if (issue.code === 'invalid_type')
    return `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}, ${got}`;
  if (issue.code === 'invalid_value')
    return `expected ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}, ${got}`;
  if (issue.code === 'too_small')
    return issue.origin === 'array'
      ? 'it must not be empty'
      : `expected ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}, ${got}`;
  if (issue.code === 'too_big') return `expected at most ${issue.maximum}, ${got}`;
  if (issue.code === 'invalid_key') return issue.issues[0]?.message ?? 'this key is not allowed';
  return `this value is not allowed, ${got}`;
}

export function checkAgainst<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  const result = z.safeParse(schema, value, { error: describeIssue });
  if (result.success) return result.data;
  const { path = [], message = 'it is not valid' } = result.error.issues[0] ?? {};
  const key = path.map(String).map((part) => (/^[\w-]+$/.test(part) ? part : `"${part}"`));
  throw new UserError('config', key.length > 0 ? `${key.join('.')}: ${message}` : message);
}
