// Errors in the command line's own terms.
import chalk from 'chalk';
import type { ErrorJson } from '../api/types/json.ts';
import { flagName } from '../common/errors/user-error.ts';
import { hasPasswordIn, hidePasswords } from '../common/text/passwords.ts';
import { printableLines } from '../common/text/printable.ts';
import { print } from './output.ts';

/** Spells the option as a flag, and hides a queue's URL that was taken for a name. */
export function forCommandLine(error: ErrorJson): ErrorJson {
  const { option } = error;
  const message = option === null ? error.message : flagName(option) + error.message.slice(option.length);
  return { ...error, message: hasPasswordIn(process.argv) ? hidePasswords(message) : message };
}

export function printError(error: ErrorJson): void {
  const { message, hint } = forCommandLine(error);
  print(`${chalk.red.bold('error:')} ${printableLines(message)}`, process.stderr);
  if (hint !== null) print(`${chalk.cyan('hint:')} ${printableLines(hint)}`, process.stderr);
}
