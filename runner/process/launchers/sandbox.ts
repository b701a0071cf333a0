// Runs each program in its own bubblewrap sandbox, so nothing passes from one case to the next. The
// supervisor is process 1 inside, where it does not measure bubblewrap and the program cannot kill it.
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { execa } from 'execa';
import { UserError } from '../../../common/errors/user-error.ts';
import { MIB } from '../../../common/text/units.ts';
import { isFolder, isWithin } from '../../system/files.ts';
import { homeFolder, type Host } from '../../system/host.ts';
import { FileBytes } from '../../system/spool.ts';
import { findOnPath } from '../find-executable.ts';
import { forThisSystem } from '../install-hint.ts';
import { type Exit, inputsOf, type Launch, type Launcher } from '../launcher.ts';
import { SupervisorProcess } from '../supervisor/process.ts';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
const NEEDED_IN_ETC = /^(alternatives|ld\.so\..*|localtime|java.*|python.*|pypy.*|mono)$/;
const SUPERVISOR_INSIDE = '/.supervisor';
const SUPERVISOR_COMMAND = [SUPERVISOR_INSIDE, '/tmp', '/tmp'];
const SCRATCH_BYTES = 256 * MIB;

// prettier-ignore
const ISOLATION = [
  '--unshare-all', '--die-with-parent', '--new-session', '--as-pid-1', '--cap-drop', 'ALL',
  // /proc is read-only, as root could otherwise change the kernel's settings there.
  '--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev',
];

function systemMounts(): string[] {
  const etc = fs.readdirSync('/etc').filter((name) => NEEDED_IN_ETC.test(name));
  return [
    ...SYSTEM_FOLDERS.filter(isFolder).flatMap((folder) =>
      fs.lstatSync(folder).isSymbolicLink()
        ? ['--symlink', fs.readlinkSync(folder), folder]
        : ['--ro-bind', folder, folder],
    ),
    ...etc.flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]),
  ];
}

function isSystemPath(file: string): boolean {
  return SYSTEM_FOLDERS.some((folder) => isWithin(folder, file));
}

function remedyFor(stderr: string): string {
  if (/Unknown option/i.test(stderr))
    return 'This version of bubblewrap is too old. Upgrade it to 0.4 or later.';
  // Under AppArmor the namespace is made, and then nothing may be done in it.
  if (/RTM_NEW|uid map: Permission denied/.test(stderr))
    return 'AppArmor restricts user namespaces, as on Ubuntu 24.04. Load its profile bwrap-userns-restrict (package apparmor-profiles) into /etc/apparmor.d, or: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0';
  return 'It needs unprivileged user namespaces, which containers often turn off. See the sysctls user.max_user_namespaces and kernel.unprivileged_userns_clone.';
}

export class SandboxLauncher implements Launcher {
  readonly #command: string[];
  readonly #hiddenFolders: string[];
  /** The hidden folders inside system folders, such as /usr/src/app. An empty one is mounted over each. */
  readonly #covered: string[];

  private constructor(
    bubblewrap: string,
    supervisor: string,
    hiddenFolders: string[],
    canLimitSize: boolean,
  ) {
    const size = canLimitSize ? ['--size', String(SCRATCH_BYTES)] : [];
    const scratch = ['/tmp', '/dev/shm'].flatMap((folder) => [...size, '--tmpfs', folder]);
    this.#hiddenFolders = [homedir(), ...hiddenFolders]
      .filter(isFolder)
      .map((folder) => fs.realpathSync(folder));
    this.#covered = [...new Set(this.#hiddenFolders)].filter(
      (folder, _, all) =>
        isSystemPath(folder) &&
        !SYSTEM_FOLDERS.includes(folder) &&
        !all.some((other) => other !== folder && isSystemPath(other) && isWithin(other, folder)),
    );
    this.#command = [
      bubblewrap,
      ...ISOLATION,
      ...systemMounts(),
      ...scratch,
      ...this.#covered.flatMap((folder) => ['--tmpfs', folder]),
      '--ro-bind',
      supervisor,
      SUPERVISOR_INSIDE,
    ];
  }

  /** Throws unless a trial sandbox starts. Programs never see `hiddenFolders` or the home folder. */
  static async open(host: Host, supervisor: string, hiddenFolders: string[]): Promise<SandboxLauncher> {
    const bubblewrap = findOnPath('bwrap', host);
    if (bubblewrap === undefined) {
      throw new UserError(
        'system',
        '--sandbox needs bubblewrap, and bwrap is not on PATH; nothing was run',
        process.platform === 'linux'
          ? `Install it: ${forThisSystem('sudo apt install bubblewrap', host)}`
          : 'It exists on Linux only.',
      );
    }
    const help = await execa(bubblewrap, ['--help'], { reject: false });
    const launcher = new SandboxLauncher(
      bubblewrap,
      supervisor,
      [homeFolder(host), ...hiddenFolders],
      help.stdout.includes('--size'),
    );
    const trial = await execa(bubblewrap, [...launcher.#command.slice(1), ...SUPERVISOR_COMMAND], {
      reject: false,
      stdin: 'ignore',
      extendEnv: false,
      env: {},
    });
    if (!trial.failed) return launcher;
    throw new UserError(
      'system',
      `--sandbox cannot start bubblewrap here (${trial.stderr || trial.shortMessage}); nothing was run`,
      remedyFor(trial.stderr),
    );
  }

  async launch(launch: Launch, signal: AbortSignal): Promise<Exit> {
    const largeFiles = inputsOf(launch).flatMap((bytes) => (bytes instanceof FileBytes ? [bytes.path] : []));
    const supervisor = new SupervisorProcess([
      ...this.#command,
      ...[...launch.reads, ...largeFiles]
        .filter((file) => this.#needsMount(file))
        .flatMap((file) => ['--ro-bind', file, file]),
      ...[launch.folder ?? [], launch.writes ?? []].flat().flatMap((folder) => ['--bind', folder, folder]),
      ...[...this.#covered, '/dev', '/'].flatMap((folder) => ['--remount-ro', folder]),
      ...SUPERVISOR_COMMAND,
    ]);
    try {
      return await supervisor.launch({ ...launch, next: undefined }, signal);
    } finally {
      await supervisor.close();
    }
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  /** Refuses a toolchain's folder that contains a hidden one, as that of a compiler in ~/bin does. */
  #needsMount(file: string): boolean {
    if (this.#hiddenFolders.some((hidden) => isWithin(file, hidden))) return false;
    return !isSystemPath(file) || this.#covered.some((folder) => isWithin(folder, file));
  }
}
