// Keeps programs from the user's files and variables, as far as this machine can.
import * as path from 'node:path';
import { hasCode } from '../../common/errors/user-error.ts';
import { baseEnvironment } from '../process/environment.ts';
import type { Launcher } from '../process/launcher.ts';
import { Builder } from '../programs/build/builder.ts';
import {
  type ExecutionEnvironment,
  type LocalMachine,
  openLocalMachine,
  openSandbox,
} from '../programs/local-machine.ts';
import { Toolbox } from '../programs/tools/toolbox.ts';
import { statOf } from '../system/files.ts';
import { homeFolder } from '../system/host.ts';
import type { Workspace } from './workspace.ts';

/** Where toolchains keep libraries outside the system's folders. */
const TOOLCHAIN_FOLDERS = ['/opt', '/snap', '/home/linuxbrew'];

/** A sandbox in which the user's toolchains still work. Undefined where there can be none. */
async function sandboxIfPossible(
  machine: LocalMachine,
  secrets: string[],
  shown: string[],
): Promise<Launcher | undefined> {
  const libraries = machine.host.env.LD_LIBRARY_PATH?.split(':') ?? [];
  const reads = [...TOOLCHAIN_FOLDERS, ...libraries, ...shown].filter(
    (file) => path.isAbsolute(file) && statOf(file),
  );
  try {
    const { launcher } = await openSandbox(machine, secrets);
    return {
      launch: (launch, signal) => launcher.launch({ ...launch, reads: [...reads, ...launch.reads] }, signal),
      close: () => launcher.close(),
    };
  } catch (error) {
    if (hasCode(error, 'system')) return undefined;
    throw error;
  }
}

/** The environment for a file to submit, which is built as usual and runs with the user's files hidden. */
export async function hideFilesIfPossible(
  machine: LocalMachine,
  secrets: string[],
): Promise<ExecutionEnvironment> {
  const launcher = await sandboxIfPossible(machine, secrets, []);
  return launcher ? { ...machine.open, launcher, exposure: 'contest' } : machine.open;
}

/** A machine that sandboxes untrusted programs and their builds. `shown` are the files that they may read. */
export async function openConfinedMachine(workspace: Workspace, shown: string[]): Promise<LocalMachine> {
  const machine = await openLocalMachine(workspace, workspace.buildsFolder);
  const cargoHome = workspace.env.CARGO_HOME ?? path.join(homeFolder(workspace), '.cargo');
  const crates = ['registry', 'git', 'config', 'config.toml'].map((name) => path.join(cargoHome, name));
  const sandbox = await sandboxIfPossible(machine, [workspace.root], shown);
  const launcher = sandbox ?? machine.open.launcher;
  const env = {
    ...baseEnvironment('contest', workspace),
    ...(sandbox && { HOME: '/tmp', TMPDIR: '/tmp', GOCACHE: '/tmp/go' }),
  };
  const common = { host: workspace, launcher, sandboxed: sandbox !== undefined, env };
  const builder = new Builder({
    ...common,
    folder: workspace.buildsFolder,
    env: { ...env, CARGO_HOME: cargoHome, CARGO_NET_OFFLINE: 'true' },
    crates: { fetcher: machine.open.launcher, folders: crates },
  });
  const toolbox = new Toolbox({ ...common, builder, buildsFolder: workspace.buildsFolder });
  return { ...machine, open: { launcher, builder, toolbox, exposure: 'contest' }, toolbox };
}
