// Arguments for the program that makes an input. They are part of the case's name, as in `seed-3 --N 30`, so that such
// a case is never taken for the plain `seed-3`.
import { UserError } from '../../common/errors/user-error.ts';
import { printable, quote } from '../../common/text/printable.ts';
import type { ResultRecord } from '../runs/records.ts';

const PART = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)/gs;
const WORD = new RegExp(`(?:${PART.source})+`, 'gs');

/** Splits as a shell does, at white space outside quotes, but expands nothing. */
export function splitGenArgs(text: string): string[] {
  if (text.replace(WORD, '').trim() !== '')
    throw new UserError('invalid-value', `${quote(text)} has an unclosed quote, or ends in a backslash`);
  const words = (text.match(WORD) ?? []).map((word) =>
    word.replace(
      PART,
      (_part, single?: string, double?: string, escaped?: string, plain?: string) =>
        single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? plain ?? '',
    ),
  );
  if (words.some((word) => /\p{Cc}/u.test(word)))
    throw new UserError('invalid-value', `${printable(text)} holds a control character`);
  return words;
}

/** The reverse of `splitGenArgs`, with one spelling for each list. */
export function joinGenArgs(words: string[]): string {
  return words
    .map((word) => (/^[^\s'"\\]+$/.test(word) ? word : `"${word.replace(/["\\]/g, '\\$&')}"`))
    .join(' ');
}

export function seedCaseName(seed: bigint | string, args?: string[]): string {
  return args ? `seed-${seed} ${joinGenArgs(args)}` : `seed-${seed}`;
}

/** Gives `seed-3` for `seed-3 --N 30`. */
export function withoutGenArgs(name: string): string {
  return /^seed--?\d+(?= )/.exec(name)?.[0] ?? name;
}

/** The arguments that a case was generated with, as `--gen-args` takes them. Undefined if it had none. */
export function genArgsOf({ origin, case: name }: Pick<ResultRecord, 'origin' | 'case'>): string | undefined {
  return (origin === 'seed' && name.slice(withoutGenArgs(name).length + 1)) || undefined;
}
