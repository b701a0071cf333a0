// `--watch`: shows each round of a watched command.
import chalk from 'chalk';
import { type WatchRound, watchRounds } from '../api/operations/watch/index.ts';
import type { Core } from '../api/session/core.ts';
import { errorJson } from '../api/session/operation.ts';
import type { CompareOptions, RunOptions } from '../api/types/options.ts';
import { UserError } from '../common/errors/user-error.ts';
import type { OutputFlags } from './command-definition.ts';
import { printError } from './errors.ts';
import { ExitCode } from './exit-code.ts';
import { interruptSignal } from './interrupt.ts';
import { print } from './output.ts';

const CLEAR_SCREEN = '\x1b[2J\x1b[H';

export async function onEverySave(
  arbiter: Core,
  options: RunOptions | CompareOptions,
  { events }: OutputFlags,
  round: (controls: WatchRound['controls']) => Promise<ExitCode>,
): Promise<ExitCode> {
  for await (const { controls } of watchRounds(arbiter, options, interruptSignal())) {
    if (process.stdout.isTTY && !events) process.stdout.write(CLEAR_SCREEN);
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
