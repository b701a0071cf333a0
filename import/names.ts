import { UserError } from '../common/errors/user-error.ts';
import { quote } from '../common/text/printable.ts';

// A character takes up to four bytes, and a file system allows 255.
const MAX_NAME_LENGTH = 60;
const PROBLEM_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+-]*$/u;

export function checkProblemName(name: string): void {
  if (PROBLEM_NAME.test(name) && name.length <= MAX_NAME_LENGTH) return;
  throw new UserError(
    'import',
    `${quote(name)} cannot be a problem's name`,
    `Use up to ${MAX_NAME_LENGTH} letters, digits and _ . + -, starting with a letter or a digit.`,
  );
}

/** A problem's name from any text, with room left for a suffix. */
export function toProblemName(text: string): string {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .slice(0, MAX_NAME_LENGTH - 10)
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  return words?.join('-') ?? 'problem';
}
