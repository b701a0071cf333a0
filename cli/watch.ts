// `--watch`: shows each round of a watched command.
import chalk from 'chalk';
import type { SessionControls } from '../api/index.ts';
import { UserError } from '../common/errors/user-error.ts';
import { errorJson } from '../reports/json/errors.ts';
import { ExitCode } from './exit-code.ts';
import { interruptSignal } from './interrupt.ts';
import { printError } from './output/errors.ts';
import type { Call } from './output/present.ts';
import { print } from './output/print.ts';

const CLEAR_SCREEN = '\x1b[2J\x1b[H';

export async function onEverySave(
  name: 'run' | 'compare',
  { session, options, flags }: Call<object>,
  round: (controls: SessionControls & { signal: AbortSignal }) => Promise<ExitCode>,
): Promise<ExitCode> {
  for await (const controls of session.watch(name, options, interruptSignal())) {
    if (process.stdout.isTTY && !flags.events) process.stdout.write(CLEAR_SCREEN);
    try {
      await round(controls);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      printError(errorJson(error));
    }
    if (!controls.signal.aborted) print(chalk.dim('\nWatching for a save. Ctrl-C ends.'), process.stderr);
  }
  return ExitCode.interrupted;
}
