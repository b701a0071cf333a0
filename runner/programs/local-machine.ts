// The launchers, builders and toolbox that one command uses on this machine.
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { plural } from '../../common/text/wording.ts';
import { baseEnvironment, type Exposure } from '../process/environment.ts';
import type { Launcher } from '../process/launcher.ts';
import { ForkServers } from '../process/launchers/fork-servers.ts';
import { SupervisedLauncher } from '../process/launchers/supervised.ts';
import { compileSupervisor, type SupervisorBinary } from '../process/supervisor/compile.ts';
import { type Host, temporaryFolder, userCacheFolder } from '../system/host.ts';
import { physicalCores } from '../system/machine.ts';
import { Builder } from './build/builder.ts';
import { Toolbox } from './tools/toolbox.ts';

/** Where programs are built and started: directly on the machine, or in a sandbox. */
export interface ExecutionEnvironment {
  launcher: Launcher;
  builder: Builder;
  toolbox: Toolbox;
  /** What solutions see of arbiter's environment. */
  exposure: Exposure;
}

export interface LocalMachine {
  host: Host;
  supervisor: SupervisorBinary;
  buildsFolder: string;
  open: ExecutionEnvironment;
  /** The launcher for tools outside a sandbox. Closing it ends all processes that this object started. */
  toolLauncher: Launcher;
  /** Runs the organisers' programs outside any sandbox, as the user has chosen to trust them. */
  toolbox: Toolbox;
}

export function headersFolder(host: Host): string {
  return path.join(userCacheFolder(host), 'headers');
}

export function createEnvironment(
  { host, buildsFolder, toolLauncher }: Pick<LocalMachine, 'host' | 'buildsFolder' | 'toolLauncher'>,
  launcher: Launcher,
  exposure: Exposure,
): ExecutionEnvironment {
  const sandboxed = exposure === 'sandbox';
  const env = baseEnvironment(sandboxed ? 'sandbox' : 'inherited', host);
  const common = { host, launcher, sandboxed, env };
  const headers = sandboxed ? undefined : new Builder({ ...common, folder: headersFolder(host) });
  const builder = new Builder({ ...common, folder: buildsFolder, headers });
  const toolbox = new Toolbox({ launcher: sandboxed ? launcher : toolLauncher, builder, buildsFolder, env });
  return { launcher, builder, toolbox, exposure };
}

export async function openLocalMachine(host: Host, buildsFolder: string): Promise<LocalMachine> {
  const supervisor = await compileSupervisor(host);
  const launcher =
    'path' in supervisor
      ? new SupervisedLauncher(supervisor.path, temporaryFolder(host))
      : (await import('../process/launchers/plain.ts')).plainLauncher(temporaryFolder(host));
  const toolLauncher = 'path' in supervisor ? new ForkServers(launcher, host) : launcher;
  const open = createEnvironment({ host, buildsFolder, toolLauncher }, launcher, 'inherited');
  return { host, supervisor, buildsFolder, open, toolLauncher, toolbox: open.toolbox };
}

export async function openSandbox(
  machine: LocalMachine,
  hiddenFolders: string[],
): Promise<ExecutionEnvironment> {
  const { host, supervisor } = machine;
  if ('missing' in supervisor)
    throw new UserError(
      'system',
      `--sandbox needs the supervisor, but ${supervisor.missing}; nothing was run`,
    );
  const { SandboxLauncher } = await import('../process/launchers/sandbox.ts');
  return createEnvironment(
    machine,
    await SandboxLauncher.open(host, supervisor.path, hiddenFolders),
    'sandbox',
  );
}

export function supervisorCaveats({ supervisor }: LocalMachine): string[] {
  if (!('missing' in supervisor)) return [];
  return [
    `measuring wall time only, with no memory limit: arbiter needs its supervisor for more, but ${supervisor.missing}`,
  ];
}

export function caveatsOf(machine: LocalMachine, slots: number, onWallClock: boolean): string[] {
  const cores = physicalCores();
  const effect = onWallClock
    ? 'with a wall-clock limit, timings are unreliable'
    : 'wall times will be too long';
  const crowding = `${slots} jobs on ${plural(cores, 'core')}: ${effect}. Use -j ${cores} or fewer.`;
  return [...supervisorCaveats(machine), ...(slots > cores ? [crowding] : [])];
}
