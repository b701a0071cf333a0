// This machine's means of starting programs, shared by everything in one command that needs them.
import * as path from 'node:path';
import { plural } from '../common/printable.ts';
import { UserError } from '../common/user-error.ts';
import { Builder } from './build/builder.ts';
import { baseEnvironment, type Exposure } from './execute/environment.ts';
import type { Launcher } from './execute/launcher.ts';
import { SupervisedLauncher } from './execute/supervised-launcher.ts';
import { compileSupervisor, type SupervisorBinary } from './execute/supervisor/compile.ts';
import { userCacheFolder } from './files.ts';
import { physicalCores } from './machine.ts';
import { Toolbox } from './tools/toolbox.ts';

/** Where programs are built and started: in the open, or in a sandbox. */
export interface Bench {
  launcher: Launcher;
  builder: Builder;
  toolbox: Toolbox;
  /** What solutions see of arbiter's environment. */
  exposure: Exposure;
}

export interface LocalMachine {
  supervisor: SupervisorBinary;
  buildsFolder: string;
  open: Bench;
  /** The organisers' programs are the user's own choice, and run in the open. */
  toolbox: Toolbox;
}

export function headersFolder(): string {
  return path.join(userCacheFolder(), 'headers');
}

export function benchOn(launcher: Launcher, buildsFolder: string, exposure: Exposure): Bench {
  const sandboxed = exposure === 'sandbox';
  const common = { launcher, sandboxed, env: baseEnvironment(sandboxed ? 'sandbox' : 'inherited') };
  const headers = sandboxed ? undefined : new Builder({ ...common, folder: headersFolder() });
  const builder = new Builder({ ...common, folder: buildsFolder, headers });
  return { launcher, builder, toolbox: new Toolbox({ ...common, builder }), exposure };
}

export async function openLocalMachine(buildsFolder: string): Promise<LocalMachine> {
  const supervisor = await compileSupervisor();
  const launcher =
    'path' in supervisor
      ? new SupervisedLauncher(supervisor.path)
      : (await import('./execute/plain-launcher.ts')).plainLauncher;
  const open = benchOn(launcher, buildsFolder, 'inherited');
  return { supervisor, buildsFolder, open, toolbox: open.toolbox };
}

/** `secrets` are folders that must stay out of sight. */
export async function openSandbox(
  { supervisor, buildsFolder }: LocalMachine,
  secrets: string[],
): Promise<Bench> {
  if ('missing' in supervisor)
    throw new UserError(`--sandbox needs the supervisor, but ${supervisor.missing}; nothing was run`);
  const { SandboxLauncher } = await import('./execute/sandbox-launcher.ts');
  return benchOn(await SandboxLauncher.open(supervisor.path, secrets), buildsFolder, 'sandbox');
}

export function supervisorCaveats({ supervisor }: LocalMachine): string[] {
  if (!('missing' in supervisor)) return [];
  return [
    `measuring wall time only, with no memory limit: arbiter needs its supervisor for more, but ${supervisor.missing}`,
  ];
}

/** What the user should know about measurements made here. */
export function caveatsOf(machine: LocalMachine, slots: number, onWallClock: boolean): string[] {
  const cores = physicalCores();
  const effect = onWallClock
    ? 'with a wall-clock limit, timings are unreliable'
    : 'wall times will be too long';
  const crowding = `${slots} jobs on ${plural(cores, 'core')}: ${effect}. Use -j ${cores} or fewer.`;
  return [...supervisorCaveats(machine), ...(slots > cores ? [crowding] : [])];
}
