import { ExitCode } from './exit-code.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
// npm and npx pass on the Ctrl-C that the terminal has already sent us.
const SAME_KEYPRESS_MS = 500;

/** The first signal stops the batch in good order. Another one does not wait. */
export function watchForInterrupt(also?: AbortSignal): { signal: AbortSignal; stopWatching: () => void } {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const onSignal = (): void => {
    firstAt ??= performance.now();
    if (performance.now() - firstAt > SAME_KEYPRESS_MS) process.exit(ExitCode.interrupted);
    controller.abort();
  };
  for (const name of STOP_SIGNALS) process.on(name, onSignal);
  return {
    signal: also ? AbortSignal.any([controller.signal, also]) : controller.signal,
    stopWatching: () => STOP_SIGNALS.forEach((name) => process.off(name, onSignal)),
  };
}
