// Runs a solution interactively with a person, whose input reaches it as they type.
import type { Writable } from 'node:stream';
import { execa } from 'execa';
import type { Launcher } from '../../process/launcher.ts';
import type { ExecutionEnvironment, LocalMachine } from '../../programs/local-machine.ts';
import { temporaryFolder } from '../../system/host.ts';
import { runWithPeer } from './peer.ts';

/** Forwards and records the input. `pipeline` would wait for another line after the solution has ended. */
async function forward(input: AsyncIterable<Uint8Array>, solution: Writable, typed: Buffer[]): Promise<void> {
  for await (const chunk of input) {
    if (!solution.writable) return;
    const bytes = Buffer.from(chunk);
    typed.push(bytes);
    await new Promise((resolve) => solution.write(bytes, resolve));
  }
  solution.end();
}

/** Returns a launcher with no wall-time limit, as a person may take any time to type. */
export function byHandLauncher(
  { supervisor, host }: LocalMachine,
  { launcher }: ExecutionEnvironment,
  input: AsyncIterable<Uint8Array>,
): Launcher {
  if ('missing' in supervisor) throw new Error('input by hand was planned without a supervisor');
  return {
    async launch(given, signal) {
      const launch = { ...given, limits: { ...given.limits, wallMs: 0 }, maxSupervisors: undefined };
      const typed: Buffer[] = [];
      const unreadable = new AbortController();
      const run = async (folder: string): Promise<void> => {
        // The proxy is detached, so that only arbiter gets Ctrl-C. Output is shown through `onOutput` instead.
        const proxy = execa(supervisor.path, ['--solution', folder], {
          stdout: 'ignore',
          detached: true,
          reject: false,
        });
        proxy.stdin.on('error', () => {});
        forward(input, proxy.stdin, typed).catch((error: unknown) => unreadable.abort(error));
        await proxy;
      };
      const { solution } = await runWithPeer(
        { launcher, launch, temporaryFolder: temporaryFolder(host) },
        { run, whyUnconnected: () => 'cannot pass the input on to the solution' },
        AbortSignal.any([signal, unreadable.signal]),
      );
      return { ...solution, typed: Buffer.concat(typed) };
    },
    close: () => launcher.close(),
  };
}
