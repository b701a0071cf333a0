// This machine's means of starting programs, shared by everything in one command that needs them.
import * as path from 'node:path';
import { UserError } from '../common/user-error.ts';
import { Builder } from './build/builder.ts';
import { baseEnvironment } from './execute/environment.ts';
import type { Launcher } from './execute/launcher.ts';
import { SupervisedLauncher } from './execute/supervised-launcher.ts';
import { compileSupervisor, type SupervisorBinary } from './execute/supervisor/compile.ts';
import { userCacheFolder } from './files.ts';
import { Toolbox } from './tools/toolbox.ts';

/** Where programs are built and started: in the open, or in a sandbox. */
export interface Bench {
  launcher: Launcher;
  builder: Builder;
  sandboxed: boolean;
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

export async function openLocalMachine(buildsFolder: string): Promise<LocalMachine> {
  const supervisor = await compileSupervisor();
  const launcher =
    'path' in supervisor
      ? new SupervisedLauncher(supervisor.path)
      : (await import('./execute/plain-launcher.ts')).plainLauncher;
  const env = baseEnvironment('inherited');
  const headers = new Builder({ folder: headersFolder(), launcher, sandboxed: false, env });
  const builder = new Builder({ folder: buildsFolder, launcher, sandboxed: false, env, headers });
  return {
    supervisor,
    buildsFolder,
    open: { launcher, builder, sandboxed: false },
    toolbox: new Toolbox({ launcher, builder, env }),
  };
}

/** `secrets` are folders that must stay out of sight. */
export async function openSandbox(
  { supervisor, buildsFolder }: LocalMachine,
  secrets: string[],
): Promise<Bench> {
  if ('missing' in supervisor)
    throw new UserError(`--sandbox needs the supervisor, but ${supervisor.missing}; nothing was run`);
  const { SandboxLauncher } = await import('./execute/sandbox-launcher.ts');
  const launcher = await SandboxLauncher.open(supervisor.path, secrets);
  const builder = new Builder({
    folder: buildsFolder,
    launcher,
    sandboxed: true,
    env: baseEnvironment('sandbox'),
  });
  return { launcher, builder, sandboxed: true };
}
