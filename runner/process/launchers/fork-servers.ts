// A small tool spends nearly all its time starting. So frequent calls go to a fork server: the tool's interpreter or
// the tool itself, with the supervisor loaded into it. Solutions always start as on the judge.
import * as path from 'node:path';
import { getOrAdd } from '../../../common/collections.ts';
import { KIB } from '../../../common/text/units.ts';
import { readFile } from '../../system/files.ts';
import { type Host, temporaryFolder } from '../../system/host.ts';
import { type Exit, type Launch, type Launcher, LaunchError } from '../launcher.ts';
import { compileSupervisor, supervisorFolder } from '../supervisor/compile.ts';
import { SupervisedLauncher } from './supervised.ts';

/** A bound for long-lived workers, which may be asked for any number of programs. */
const MAX_SERVERS = 16;
const LIBRARY_FLAGS = ['-shared', '-fPIC', '-fvisibility=hidden', '-DAS_LIBRARY'];
// The server's stack limit is raised before it starts, as a forked process cannot gain more room.
const WITH_STACK = 'ulimit -S -s "$0" 2> /dev/null';
const LOADERS: Partial<Record<string, string>> = { x64: 'ld-linux-x86-64', arm64: 'ld-linux-aarch64' };

interface ServerKind {
  suits(launch: Launch): boolean;
  /** For fewer calls than this, starting a server costs more than it saves. */
  callsBefore: number;
  /** The shell code that starts a server, with the supervisor's library in $1, and the words after that. */
  start(program: string, library: string): [script: string, ...words: string[]] | undefined;
}

const PYTHON: ServerKind = {
  suits: ({ command: [program = '', script = ''] }) =>
    /\/python3?(\.\d+)?$/.test(program) && script.startsWith('/') && script.endsWith('.py'),
  callsBefore: 4,
  start: (program, library) => [
    'shift; exec "$@"',
    program,
    path.join(supervisorFolder(), 'fork-server.py'),
    library,
  ],
};

/** Whether glibc's loader starts the program. AddressSanitizer insists on being the first library. */
function takesPreload(program: string): boolean {
  const [loader, bytes] = [LOADERS[process.arch], readFile(program)];
  const mentions = (text: string): boolean => bytes.includes(text);
  return (
    loader !== undefined && mentions(loader) && mentions('__libc_start_main\0') && !mentions('__asan_init')
  );
}

const NATIVE: ServerKind = {
  suits: ({ mayFork }) => mayFork === true && process.platform === 'linux',
  callsBefore: 50,
  // The loader would split the library's path at a space or a colon.
  start: (program, library) =>
    takesPreload(program) && !/[\s:]/.test(library)
      ? ['export LD_PRELOAD="$1" LD_BIND_NOW=1; shift; exec "$@"', program]
      : undefined,
};

function serverKindFor(launch: Launch): ServerKind | undefined {
  return [PYTHON, NATIVE].find((kind) => kind.suits(launch));
}

export function suitsForkServer(launch: Launch): boolean {
  return serverKindFor(launch) !== undefined;
}

interface Program {
  calls: number;
  /** The program's fork server, or the ordinary launcher if that failed. */
  launcher?: Promise<Launcher>;
}

/** Launches tools, which must all have the same environment. Closing it closes the ordinary launcher too. */
export class ForkServers implements Launcher {
  readonly #ordinary: Launcher;
  readonly #host: Host;
  readonly #programs = new Map<string, Program>();
  readonly #servers: Launcher[] = [];

  constructor(ordinary: Launcher, host: Host) {
    this.#ordinary = ordinary;
    this.#host = host;
  }

  async launch(launch: Launch, signal: AbortSignal): Promise<Exit> {
    const kind = serverKindFor(launch);
    const program = kind && getOrAdd(this.#programs, launch.command[0] ?? '', (): Program => ({ calls: 0 }));
    if (!program || ++program.calls <= kind.callsBefore) return this.#ordinary.launch(launch, signal);
    const launcher = await (program.launcher ??= this.#open(kind, launch));
    try {
      return await launcher.launch(launch, signal);
    } catch (error) {
      if (!(error instanceof LaunchError) || launcher === this.#ordinary) throw error;
      // The server does not work, for example because this Python lacks ctypes.
      program.launcher = Promise.resolve(this.#ordinary);
      return this.#ordinary.launch(launch, signal);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#ordinary, ...this.#servers].map((launcher) => launcher.close()));
  }

  async #open(kind: ServerKind, { command: [program = ''], env, limits }: Launch): Promise<Launcher> {
    if (this.#servers.length >= MAX_SERVERS) return this.#ordinary;
    const library = await compileSupervisor(this.#host, LIBRARY_FLAGS);
    if ('missing' in library) return this.#ordinary;
    const [script, ...words] = kind.start(program, library.path) ?? [];
    if (script === undefined) return this.#ordinary;
    const stack = String((limits.stackBytes ?? 0) / KIB);
    const command = ['/bin/sh', '-c', `${WITH_STACK}; ${script}`, stack, library.path, ...words];
    const server = new SupervisedLauncher(command, temporaryFolder(this.#host), env);
    this.#servers.push(server);
    return server;
  }
}
