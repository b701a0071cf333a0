import { UserError } from '../../common/errors/user-error.ts';
import { parseCondition } from '../../common/expression.ts';
import { quote } from '../../common/text/printable.ts';
import { parseDuration, parseSize } from '../../common/text/units.ts';
import { paramSettings } from '../runs/params.ts';
import type { ValueType } from './option.ts';

export type ByteSource = Uint8Array | AsyncIterable<Uint8Array>;
type Percentage = `${number}%`;

const PERCENTAGE = /^(\d+\.?\d*|\.\d+) ?%$/;

function expecting<T>(expected: string, given: T, isValid: boolean, hint?: string): T {
  if (isValid) return given;
  const shown =
    typeof given === 'string' ? quote(given) : typeof given === 'object' ? undefined : String(given);
  throw new UserError(
    'invalid-value',
    `expected ${expected}${shown === undefined ? '' : `, got ${shown}`}`,
    hint,
  );
}

function readText(given: string): string {
  expecting('text', given, typeof given === 'string');
  return expecting('text with no NUL character', given, !given.includes('\0'));
}

function readTexts(given: string[]): string[] {
  return expecting('an array of texts', given, Array.isArray(given)).map(readText);
}

function asFraction(given: number | Percentage): number {
  if (typeof given === 'number') return given;
  return typeof given === 'string' && PERCENTAGE.test(given) ? Number.parseFloat(given) / 100 : Number.NaN;
}

export const flag: ValueType<boolean, boolean> = {
  kind: 'flag',
  read: (given) => expecting('true or false', given, typeof given === 'boolean'),
};

/** `checkSyntax` throws for text that is wrong wherever it is used. */
export function text(argument: string, checkSyntax?: (text: string) => unknown): ValueType<string, string> {
  return {
    kind: 'text',
    argument,
    read(given) {
      readText(given);
      checkSyntax?.(given);
      return given;
    },
  };
}

export function texts(argument: string): ValueType<string[], string[]> {
  return { kind: 'list', argument, read: readTexts };
}

/** Text, which a script may give as a number. */
export function numberOrText(argument: string): ValueType<number | string, string> {
  return {
    kind: 'text',
    argument,
    read: (given) => (typeof given === 'number' ? String(given) : readText(given)),
  };
}

export function textOrFalse(argument: string): ValueType<string | false, string | false> {
  return { kind: 'text', argument, read: (given) => given !== false && readText(given) };
}

/** Text, or else the bytes that it would stand for. */
export function textOrBytes(argument: string): ValueType<string | ByteSource, string | ByteSource> {
  return {
    kind: 'text',
    argument,
    read: (given) =>
      typeof given === 'string'
        ? readText(given)
        : expecting(
            'text, bytes or a stream',
            given,
            given instanceof Uint8Array || Symbol.asyncIterator in Object(given),
          ),
  };
}

export function oneOf<const Choice extends string>(
  argument: string,
  choices: readonly Choice[],
): ValueType<Choice, Choice> {
  const expected = `one of ${choices.join(', ')}`;
  return {
    kind: 'text',
    argument,
    choices,
    read: (given) => expecting(expected, given, choices.includes(given)),
  };
}

export function wholeNumber(min: number, max?: number): ValueType<number, number> {
  const expected = `a whole number from ${min} ${max === undefined ? 'up' : `to ${max}`}`;
  return {
    kind: 'number',
    argument: 'n',
    read: (given) =>
      expecting(expected, given, Number.isSafeInteger(given) && given >= min && given <= (max ?? given)),
  };
}

export const runNumber: ValueType<number, number> = {
  kind: 'number',
  argument: 'id',
  read: (given) =>
    expecting(
      "a run's number",
      given,
      Number.isSafeInteger(given) && given >= 1,
      'arbiter history lists them.',
    ),
};

export const allowedError: ValueType<number, number> = {
  kind: 'number',
  argument: 'error',
  read: (given) => expecting('a number from 0 up, such as 1e-6', given, Number.isFinite(given) && given >= 0),
};

export const factor: ValueType<number, number> = {
  kind: 'number',
  argument: 'factor',
  read: (given) =>
    expecting(
      'a number from 0.01 to 100, such as 1.5',
      given,
      typeof given === 'number' && given >= 0.01 && given <= 100,
    ),
};

export const chance: ValueType<number | Percentage, number> = {
  kind: 'number',
  argument: 'chance',
  read(given) {
    const value = asFraction(given);
    expecting('a chance above 0 and up to 0.5, such as 0.05', given, value > 0 && value <= 0.5);
    return value;
  },
};

/** Its kind is text, so that the command line needs the % sign: a bare 0.5 could be meant either way. */
export const percentage: ValueType<number | Percentage, number> = {
  kind: 'text',
  argument: 'percent',
  read(given) {
    const value = asFraction(given);
    expecting('a percentage with its % sign, such as 0.5%', given, Number.isFinite(value) && value >= 0);
    return value;
  },
};

export const milliseconds: ValueType<string, number> = {
  kind: 'text',
  argument: 'time',
  read: (given) => parseDuration(readText(given)),
};

export const tagName = text('name', (name) =>
  expecting(
    'letters, digits and _ . + - ("prev", "best" and "runN" are taken)',
    name,
    /^(?!prev$|best$|run\d+$|git:)[\p{L}\p{N}][\p{L}\p{N}_.+-]*$/u.test(name),
  ),
);

/** `['T=0.2,0.3']` as the flag takes it, or `{ T: 0.2 }` for one value each. */
export const settings: ValueType<string[] | Record<string, string | number | boolean>, string[]> = {
  kind: 'list',
  argument: 'name=value',
  read(given) {
    if (Array.isArray(given)) return readTexts(given);
    const isTable =
      typeof given === 'object' &&
      given !== null &&
      Object.values(given).every((value) => ['string', 'number', 'boolean'].includes(typeof value));
    return readTexts(paramSettings(expecting("['NAME=value'] or { NAME: value }", given, isTable)));
  },
};

// These stay text, as a run stores them the way that they were written.
export const duration = text('time', parseDuration);
export const size = text('size', parseSize);
export const condition = text('test', parseCondition);
