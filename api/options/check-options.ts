// A script's options have not been through the command line's parser, so every one is checked here.
import * as z from 'zod/mini';
import { forOption, optionError } from '../../common/errors/user-error.ts';
import { checkAgainst } from '../../common/schema.ts';
import { nearest } from '../../common/text/suggest.ts';
import { paramSettings } from '../../model/runs/params.ts';
import { OPTION_CHOICES, OPTION_CONFLICTS, OPTION_RANGES, PERCENTAGE, TAG_NAME } from './option-rules.ts';

interface Normalised {
  solutions: string[];
  param: string[];
  margin: number;
}

declare const GIVEN: unique symbol;

/** Options with one spelling each. A `solution` is also in `solutions`. */
export type Checked<Options> = {
  [Name in keyof Options]: Name extends keyof Normalised ? Normalised[Name] : Options[Name];
} & { solutions: string[]; [GIVEN]?: Options };

type Schema = () => z.ZodMiniType;

const text: Schema = () =>
  z.string().check(z.refine((value) => !value.includes('\0'), 'it must not hold a NUL character'));
const texts: Schema = () => z.array(text());
const flag: Schema = () => z.boolean();
const whole =
  (min: number, max = Number.MAX_SAFE_INTEGER): Schema =>
  () =>
    z.int().check(z.gte(min), z.lte(max));
const oneOf =
  (values: readonly string[]): Schema =>
  () =>
    z.enum(values);
const textOrBytes =
  (meaning: string): Schema =>
  () =>
    z.union(
      [text(), z.custom((value) => value instanceof Uint8Array || Symbol.asyncIterator in Object(value))],
      `expected ${meaning}, bytes or a stream`,
    );

function each(names: string, schema: Schema): Record<string, Schema> {
  return Object.fromEntries(names.split(' ').map((name) => [name, schema]));
}

// Built on demand, as an operation is given only a few.
const SCHEMAS: Record<string, Schema> = {
  ...each(
    'solution problem cases seeds where timeLimit memoryLimit queueWait note saveOutputs groupBy budget',
    text,
  ),
  ...each('reference generator checker for output answer out path name case sort artefact genArgs', text),
  ...each('solutions only', texts),
  ...each('sanitize sandbox report latest failed failFast resume earlyStop fresh strict undo reverse', flag),
  ...each('ignoreCase byHand shrink debug update picture refresh restore', flag),
  ...Object.fromEntries(Object.entries(OPTION_RANGES).map(([name, [min, max]]) => [name, whole(min, max)])),
  ...Object.fromEntries(Object.entries(OPTION_CHOICES).map(([name, values]) => [name, oneOf(values)])),
  tolerance: () => z.number().check(z.gte(0)),
  alpha: () =>
    z
      .number()
      .check(z.refine((chance) => chance > 0 && chance <= 0.5, 'expected a chance above 0 and up to 0.5')),
  margin: () =>
    z.union(
      [
        z.number().check(z.gte(0)),
        z.pipe(
          z.string().check(z.regex(PERCENTAGE)),
          z.transform((percent) => Number.parseFloat(percent) / 100),
        ),
      ],
      "expected a fraction such as 0.005, or a percentage such as '0.5%'",
    ),
  tag: () =>
    z
      .string()
      .check(z.regex(TAG_NAME, 'use letters, digits and _ . + -; "prev", "best" and "runN" are taken')),
  queue: () => z.union([text(), z.literal(false)], 'expected a Redis URL, or false'),
  param: () =>
    z.union(
      [
        texts(),
        z.pipe(z.record(z.string(), z.union([text(), z.number(), flag()])), z.transform(paramSettings)),
      ],
      "expected ['NAME=value'] or { NAME: value }",
    ),
  input: textOrBytes('a path'),
  expect: textOrBytes('text'),
};

export function checkOptions<Options extends object>(options: Options | undefined): Checked<Options> {
  const given = new Map<string, unknown>();
  for (const [name, value] of Object.entries(options ?? {})) {
    const schema = Object.hasOwn(SCHEMAS, name) ? SCHEMAS[name] : undefined;
    if (!schema)
      throw optionError(
        name,
        'there is no such option',
        `Did you mean ${nearest(name, Object.keys(SCHEMAS))}?`,
      );
    if (value !== undefined)
      given.set(
        name,
        forOption(name, () => checkAgainst(schema(), value)),
      );
  }
  for (const [name, others] of Object.entries(OPTION_CONFLICTS)) {
    const isSet = (option: string): boolean => Boolean(given.get(option)) || given.get(option) === 0;
    const other = isSet(name) ? others.find(isSet) : undefined;
    if (other !== undefined) throw optionError(name, `it cannot be used with ${other}`);
  }
  const solutions = [given.get('solution') ?? [], given.get('solutions') ?? []].flat();
  return { ...Object.fromEntries(given), solutions } as Checked<Options>;
}

/** For an option that the type requires, but a script in JavaScript may leave out. */
export function required<T>(option: string, value: T | undefined): T {
  if (value === undefined) throw optionError(option, 'it is required');
  return value;
}

export function onlySolution({ solutions: [name, another] }: { solutions: string[] }): string {
  if (another !== undefined) throw optionError('solutions', 'give only one');
  return required('solution', name);
}
