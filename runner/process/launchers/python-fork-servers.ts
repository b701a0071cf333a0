// A small Python tool spends nearly all its time starting the interpreter. So frequent calls go to a fork
// server: a running interpreter with the supervisor loaded into it. Solutions always start as on the judge.
import * as path from 'node:path';
import { getOrAdd } from '../../../common/collections.ts';
import { KIB } from '../../../common/text/units.ts';
import { type Host, temporaryFolder } from '../../system/host.ts';
import { type Exit, type Launch, type Launcher, LaunchError } from '../launcher.ts';
import { compileSupervisor, supervisorFolder } from '../supervisor/compile.ts';
import { SupervisedLauncher } from './supervised.ts';

const CPYTHON = /\/python3?(\.\d+)?$/;
/** For fewer calls than this, starting a server costs more than it saves. */
const CALLS_BEFORE_SERVER = 4;
/** A bound for long-lived workers, which may be asked for any number of interpreters. */
const MAX_SERVERS = 16;
const LIBRARY_FLAGS = ['-shared', '-fPIC', '-fvisibility=hidden'];
// The server's stack limit is raised before it starts, as a forked process cannot gain more room.
const WITH_STACK = 'ulimit -S -s "$0" 2> /dev/null; exec "$@"';

interface Interpreter {
  calls: number;
  /** The interpreter's fork server, or the ordinary launcher if that failed. */
  launcher?: Promise<Launcher>;
}

export function suitsForkServer({ command: [program = '', script = ''] }: Launch): boolean {
  return CPYTHON.test(program) && script.startsWith('/') && script.endsWith('.py');
}

/** Launches tools, which must all have the same environment. Closing it closes the ordinary launcher too. */
export class PythonForkServers implements Launcher {
  readonly #ordinary: Launcher;
  readonly #host: Host;
  readonly #interpreters = new Map<string, Interpreter>();
  readonly #servers: Launcher[] = [];

  constructor(ordinary: Launcher, host: Host) {
    this.#ordinary = ordinary;
    this.#host = host;
  }

  launch(launch: Launch, signal: AbortSignal): Promise<Exit> {
    if (!suitsForkServer(launch)) return this.#ordinary.launch(launch, signal);
    const interpreter = getOrAdd(this.#interpreters, launch.command[0] ?? '', () => ({ calls: 0 }));
    return ++interpreter.calls > CALLS_BEFORE_SERVER
      ? this.#launchOnServer(interpreter, launch, signal)
      : this.#ordinary.launch(launch, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.#ordinary, ...this.#servers].map((launcher) => launcher.close()));
  }

  async #launchOnServer(interpreter: Interpreter, launch: Launch, signal: AbortSignal): Promise<Exit> {
    const launcher = await (interpreter.launcher ??= this.#open(launch));
    try {
      return await launcher.launch(launch, signal);
    } catch (error) {
      if (!(error instanceof LaunchError) || launcher === this.#ordinary) throw error;
      // The server does not work, for example because this Python lacks ctypes.
      interpreter.launcher = Promise.resolve(this.#ordinary);
      return this.#ordinary.launch(launch, signal);
    }
  }

  async #open({ command: [program = ''], env, limits }: Launch): Promise<Launcher> {
    if (this.#servers.length >= MAX_SERVERS) return this.#ordinary;
    const library = await compileSupervisor(this.#host, LIBRARY_FLAGS);
    if ('missing' in library) return this.#ordinary;
    const start = [program, path.join(supervisorFolder(), 'fork-server.py'), library.path];
    const wrapped = ['/bin/sh', '-c', WITH_STACK, String((limits.stackBytes ?? 0) / KIB), ...start];
    const server = new SupervisedLauncher(wrapped, temporaryFolder(this.#host), env);
    this.#servers.push(server);
    return server;
  }
}
