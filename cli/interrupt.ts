import { nowMs } from '../common/async/clock.ts';
import { ExitCode } from './exit-code.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
// npm and npx pass on the Ctrl-C that the terminal has already sent us.
const SAME_KEYPRESS_MS = 500;

/** Aborts on the first signal, so that the operation can stop in good order. Another one exits at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const onSignal = (): void => {
    firstAt ??= nowMs();
    if (nowMs() - firstAt > SAME_KEYPRESS_MS) process.exit(ExitCode.interrupted);
    controller.abort();
  };
  for (const name of STOP_SIGNALS) process.on(name, onSignal);
  return controller.signal;
}
