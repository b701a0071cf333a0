import { CommanderError } from 'commander';
import { fileError } from '../common/errors/file-error.ts';
import { UserError } from '../common/errors/user-error.ts';
import { hasPasswordIn, hidePasswords } from '../common/text/passwords.ts';
import { errorJson } from '../reports/json/errors.ts';
import { ExitCode } from './exit-code.ts';
import { printError, withoutPasswords } from './output/errors.ts';
import { print, printJson, setUpOutput, warn } from './output/print.ts';
import { createProgram } from './program.ts';

function explain(error: unknown): ExitCode {
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitCode.ok : ExitCode.error;
  if (!(error instanceof UserError)) {
    print(
      `This is a bug in arbiter. Please report it:\n${error instanceof Error ? error.stack : String(error)}`,
      process.stderr,
    );
    return ExitCode.error;
  }
  if (error.code === 'cancelled') {
    warn('interrupted, so nothing was done');
    return ExitCode.interrupted;
  }
  printError(errorJson(error));
  if (process.argv.includes('--json')) printJson({ schema: 1, error: withoutPasswords(errorJson(error)) });
  return ExitCode.error;
}

/** The command goes on, so that its results are still recorded, but it cannot end in success. */
function reportLostOutput(name: string, error: Error): void {
  printError(errorJson(fileError('write to', name, error)));
  process.on('exit', (code) => {
    if (code !== ExitCode.interrupted) process.exitCode = ExitCode.error;
  });
}

setUpOutput(reportLostOutput);
// Anyone on the machine can read a command line.
if (hasPasswordIn(process.argv))
  process.title = ['arbiter', ...process.argv.slice(2).map(hidePasswords)].join(' ');
// Node's own exit code for a crash is 1, which a script would take for a failed solution.
process.on('uncaughtException', (error) => process.exit(explain(error)));
createProgram((code) => (process.exitCode = code), process.argv[2])
  .parseAsync()
  .catch((error: unknown) => (process.exitCode = explain(error)));
