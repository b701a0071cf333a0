import { whenAborted } from '../../common/async/when-aborted.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import type { Call } from '../output/present.ts';
import { print } from '../output/print.ts';

export async function main({ session, flags }: Call<unknown>): Promise<ExitCode> {
  const signal = interruptSignal();
  if (flags.job) {
    await (await import('../../ui/server/child.ts')).serveJob(session, signal);
    return ExitCode.ok;
  }
  const { startDashboard } = await import('../../ui/server/server.ts');
  const dashboard = await startDashboard({
    root: await session.ask('workspaceRoot'),
    env: process.env,
    port: flags.port,
    command: [process.argv[1] ?? '', 'ui', '--job'],
    onBug: (error) =>
      print(`This is a bug in arbiter. Please report it:\n${(error as Error).stack}`, process.stderr),
  });
  print(dashboard.address);
  print(
    'The dashboard is at this address until Ctrl-C. Whoever has it can run your solutions.',
    process.stderr,
  );
  if (flags.open) await (await import('../output/open-browser.ts')).openBrowser(dashboard.address);
  await whenAborted(signal);
  await dashboard.close();
  return ExitCode.ok;
}
