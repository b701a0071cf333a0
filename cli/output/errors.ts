import chalk from 'chalk';
import { hasPasswordIn, hidePasswords } from '../../common/text/passwords.ts';
import { printableLines } from '../../common/text/printable.ts';
import type { ErrorJson } from '../../reports/json/types/parts.ts';
import { print } from './print.ts';

/** Hides a queue's URL that was taken for a name. */
export function withoutPasswords(error: ErrorJson): ErrorJson {
  return hasPasswordIn(process.argv) ? { ...error, message: hidePasswords(error.message) } : error;
}

export function printError(error: ErrorJson): void {
  const { message, hint } = withoutPasswords(error);
  print(`${chalk.red.bold('error:')} ${printableLines(message)}`, process.stderr);
  if (hint !== null) print(`${chalk.cyan('hint:')} ${printableLines(hint)}`, process.stderr);
}
