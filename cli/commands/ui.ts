import type { Core } from '../../api/session/core.ts';
import { whenAborted } from '../../common/async/when-aborted.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { print } from '../output.ts';

interface UiFlags {
  port?: number;
  open: boolean;
  /** This process is the dashboard's child. */
  job?: boolean;
}

export async function main(arbiter: Core, flags: UiFlags): Promise<ExitCode> {
  const signal = interruptSignal();
  if (flags.job) {
    await (await import('../../ui/server/child.ts')).serveJob(arbiter, signal);
    return ExitCode.ok;
  }
  const { startDashboard } = await import('../../ui/server/server.ts');
  const dashboard = await startDashboard({
    root: await arbiter.inspect(({ workspace }) => workspace.root),
    env: process.env,
    port: flags.port ?? 0,
    command: [process.argv[1] ?? '', 'ui', '--job'],
    onBug: (error) =>
      print(`This is a bug in arbiter. Please report it:\n${(error as Error).stack}`, process.stderr),
  });
  print(dashboard.address);
  print(
    'The dashboard is at this address until Ctrl-C. Whoever has it can run your solutions.',
    process.stderr,
  );
  if (flags.open) await (await import('../open-browser.ts')).openBrowser(dashboard.address);
  await whenAborted(signal);
  await dashboard.close();
  return ExitCode.ok;
}
