// The shapes of what a page may send. Anything else is refused.
import * as z from 'zod/mini';
import { UserError } from '../../common/errors/user-error.ts';
import { OPERATIONS } from '../protocol.ts';

const MAX_SOLUTIONS = 20;

const text = z.optional(z.string());

const whole = z.coerce.number().check(z.int(), z.gte(1));

/** One command's runs, one version, or two. */
const subject = {
  problem: text,
  run: z.optional(whole),
  base: z.optional(whole),
  candidate: z.optional(whole),
  where: text,
  /** The last run that counts for versions. Later ones are left out. */
  upTo: z.optional(whole),
};

const solution = z.strictObject({
  path: z.string(),
  revision: z.optional(z.string().check(z.regex(/^(prev|best|run\d{1,15}|[\da-f]{8})$/))),
});

export const SHAPES = {
  problem: z.object({ problem: z.string() }),
  ranking: z.object({ problem: z.string(), where: text, groupBy: text }),
  trend: z.object({ problem: z.string(), path: z.string(), limit: whole, where: text }),
  commands: z.object({ problem: z.string(), limit: whole }),
  subject: z.object(subject),
  evidence: z.object({ ...subject, case: z.string() }),
  stream: z.object({ ...subject, case: z.string(), version: z.coerce.number(), name: z.string() }),
  view: z.strictObject({ ...subject, case: z.string(), version: z.number() }),
  run: z.object({ run: whole }),
  pair: z.object({ base: whole, candidate: whole }),
  tag: z.strictObject({ run: whole, tag: z.string() }),
  /** With `adds`, the text goes after the note that the run has. */
  note: z.strictObject({ run: whole, text: z.string(), adds: z.optional(z.boolean()) }),
  forget: z.strictObject({ run: whole, undo: z.boolean() }),
  stop: z.strictObject({ id: z.string() }),
  start: z.strictObject({
    operation: z.enum(OPERATIONS),
    problem: z.string(),
    solutions: z.array(solution).check(z.maxLength(MAX_SOLUTIONS)),
    options: z.record(z.string(), z.unknown()),
  }),
};

export type Sent<Name extends keyof typeof SHAPES> = z.infer<(typeof SHAPES)[Name]>;

export function parse<Name extends keyof typeof SHAPES>(name: Name, value: unknown): Sent<Name> {
  const parsed = SHAPES[name].safeParse(value);
  if (parsed.success) return parsed.data as Sent<Name>;
  const [issue] = parsed.error.issues;
  const field = issue?.path.findLast((key) => typeof key === 'string');
  const reason =
    issue?.code === 'unrecognized_keys'
      ? `the dashboard does not take ${issue.keys.join(', ')}`
      : `the request's ${field ?? 'body'} is missing or not valid`;
  throw new UserError('invalid-option', reason, undefined, field);
}
