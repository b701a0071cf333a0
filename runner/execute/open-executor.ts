import { UserError } from '../../common/user-error.ts';
import type { Executor } from './executor.ts';
import type { Launcher, OutputListener } from './launcher.ts';
import { LocalExecutor } from './local-executor.ts';
import { plainLauncher } from './plain-launcher.ts';
import { SandboxLauncher } from './sandbox-launcher.ts';
import { SupervisedLauncher } from './supervised-launcher.ts';
import { compileSupervisor } from './supervisor/compile.ts';

export interface ExecutorOptions {
  slots: number;
  buildsFolder: string;
  sandboxed: boolean;
  /** Folders that a sandboxed program must not see. */
  secrets: string[];
  onOutput?: OutputListener | undefined;
}

async function chooseLauncher(options: ExecutorOptions): Promise<{ launcher: Launcher; caveats: string[] }> {
  const supervisor = await compileSupervisor();
  if ('path' in supervisor) {
    const launcher = options.sandboxed
      ? await SandboxLauncher.open(supervisor.path, options.secrets)
      : new SupervisedLauncher(supervisor.path);
    return { launcher, caveats: [] };
  }
  if (options.sandboxed) {
    throw new UserError(`--sandbox needs the supervisor, but ${supervisor.missing}; nothing was run`);
  }
  const caveat = `measuring wall time only, with no memory limit: arbiter needs its supervisor for more, but ${supervisor.missing}`;
  return { launcher: plainLauncher, caveats: [caveat] };
}

export async function openLocalExecutor(options: ExecutorOptions): Promise<Executor> {
  return new LocalExecutor({ ...options, ...(await chooseLauncher(options)) });
}
