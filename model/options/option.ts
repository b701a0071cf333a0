// An option is declared once. Its flag, help, completion, type, check and dashboard field all follow from that.
import { attempt, flagName, optionError, UserError } from '../../common/errors/user-error.ts';
import { nearest } from '../../common/text/suggest.ts';

/** What an option may hold. A caller gives an `Input`, and the operation gets a `Value`. */
export interface ValueType<Input = never, Value = unknown> {
  /** How it is typed in: a flag takes no word, and a list's flag may be repeated. */
  kind: 'flag' | 'text' | 'number' | 'list';
  /** What the help calls its word, as in `<time>`. */
  argument?: string;
  /** What the help and completion offer. */
  choices?: readonly string[];
  /** Throws a `UserError` for a bad value, which from JavaScript may be of any type. */
  read(given: Input): Value;
}

export interface Option extends ValueType {
  /** An option with no help has no flag. A flag that is on by default is `--no-NAME`, and its help says what that does. */
  help?: string;
  /** The help of `--no-NAME`, for an option that takes a value or `false`. */
  negation?: string;
  short?: string;
  /** The heading that it stands under in the help. */
  group?: string;
  default?: string | number | boolean;
  required?: true;
  /** The options that it cannot be used with. */
  conflicts?: readonly string[];
  /** Its place in the dashboard's form. The dashboard takes no option that has none. */
  field?: { label: string; example?: string };
}

export type Options = Record<string, Option>;

type NamesWith<Set, Trait> = { [Name in keyof Set]: Set[Name] extends Trait ? Name : never }[keyof Set];
type Typed<Types, Present extends keyof Types> = { [Name in Present]: Types[Name] } & {
  [Name in Exclude<keyof Types, Present>]?: Types[Name] | undefined;
};

/** What a caller passes. */
export type Given<Set extends Options> = Typed<
  { [Name in keyof Set]: Parameters<Set[Name]['read']>[0] },
  NamesWith<Set, { required: true }>
>;

/** What `readOptions` makes of that. */
export type Values<Set extends Options> = Typed<
  { [Name in keyof Set]: ReturnType<Set[Name]['read']> },
  NamesWith<Set, { required: true } | { default: unknown }>
>;

/** The part of `values` that `options` declares, in their order. */
export function pickOptions<Set extends Options, From extends object>(
  options: Set,
  values: From,
): Pick<From, keyof Set & keyof From> {
  const given = values as Record<string, unknown>;
  const picked = Object.keys(options).flatMap((name) =>
    given[name] === undefined ? [] : [[name, given[name]]],
  );
  return Object.fromEntries(picked);
}

export function refuseConflicts(options: Options, values: Record<string, unknown>): void {
  const isSet = (name: string): boolean => values[name] !== undefined && values[name] !== false;
  for (const name of Object.keys(values).filter(isSet)) {
    const other = options[name]?.conflicts?.find(isSet);
    if (other !== undefined) throw optionError(name, `it cannot be used with ${flagName(other)}`);
  }
}

function readOption(name: string, option: Option, given: unknown): unknown {
  const value = attempt(() => option.read(given as never));
  if (!(value instanceof UserError)) return value;
  const label = option.help === undefined ? `the option "${name}"` : flagName(name);
  throw new UserError('invalid-option', `${label}: ${value.message}`, value.hint, name);
}

/** Checks what was given to `owner`, and fills in the defaults. */
export function readOptions<Set extends Options>(
  owner: string,
  options: Set,
  given: object | undefined,
): Values<Set> {
  const present = new Map<string, unknown>(
    Object.entries(given ?? {}).filter(([, value]) => value !== undefined),
  );
  const unknown = [...present.keys()].find((name) => !Object.hasOwn(options, name));
  if (unknown !== undefined) {
    const meant = nearest(unknown, Object.keys(options));
    const hint = meant && `Its nearest option is ${meant}.`;
    throw new UserError('invalid-option', `${owner} has no option "${unknown}"`, hint, unknown);
  }
  const values: Record<string, unknown> = {};
  for (const [name, option] of Object.entries(options)) {
    const value = present.has(name) ? present.get(name) : option.default;
    if (value !== undefined) values[name] = readOption(name, option, value);
    else if (option.required)
      throw new UserError('invalid-option', `${owner} needs the option "${name}"`, undefined, name);
  }
  refuseConflicts(options, values);
  return values as Values<Set>;
}

export function without<Set extends Options, const Name extends keyof Set>(
  options: Set,
  ...names: Name[]
): Omit<Set, Name> {
  const kept = Object.entries(options).filter(([name]) => !names.includes(name as Name));
  return Object.fromEntries(kept) as Omit<Set, Name>;
}
