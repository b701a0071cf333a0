import { CommanderError } from 'commander';
import { hasPasswordIn, hidePasswords } from '../common/passwords.ts';
import { UserError } from '../common/user-error.ts';
import { ExitCode } from './exit-code.ts';
import { print, printError, printJson, setUpOutput } from './output.ts';
import { createProgram } from './program.ts';

function explain(error: unknown): ExitCode {
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitCode.ok : ExitCode.error;
  if (error instanceof UserError) {
    // A queue's URL may have been taken for a name.
    const shown = new UserError(
      hasPasswordIn(process.argv) ? hidePasswords(error.message) : error.message,
      error.hint,
    );
    printError(shown);
    if (process.argv.includes('--json'))
      printJson({ error: { message: shown.message, hint: shown.hint ?? null } });
  } else {
    print(
      `This is a bug in arbiter. Please report it:\n${error instanceof Error ? error.stack : String(error)}`,
      process.stderr,
    );
  }
  return ExitCode.error;
}

setUpOutput();
// Node's own exit code for a crash is 1, which a script would take for a failed solution.
process.on('uncaughtException', (error) => process.exit(explain(error)));
createProgram((code) => (process.exitCode = code))
  .parseAsync()
  .catch((error: unknown) => (process.exitCode = explain(error)));
