// Nearly all the time of a small Python tool is the interpreter's start. So one that is called often stays resident, with
// the supervisor loaded into it, and forks for each call. Solutions never do: they start as on the judge.
import * as path from 'node:path';
import { KIB } from '../../../common/text/units.ts';
import { type Host, temporaryFolder } from '../../system/host.ts';
import { type Exit, type Launch, type Launcher, LaunchError } from '../launcher.ts';
import { compileSupervisor, supervisorFolder } from '../supervisor/compile.ts';
import { SupervisedLauncher } from './supervised.ts';

const CPYTHON = /\/python3?(\.\d+)?$/;
/** For fewer, starting a resident costs more than it saves. */
const CALLS_BEFORE_RESIDENT = 4;
/** A worker may meet ever new interpreters. */
const MAX_RESIDENTS = 16;
const LIBRARY_FLAGS = ['-shared', '-fPIC', '-fvisibility=hidden'];
// The room for a stack is set aside as a program starts, so a fork cannot gain it later.
const WITH_STACK = 'ulimit -S -s "$0" 2> /dev/null; exec "$@"';

interface Interpreter {
  calls: number;
  /** Set once it is decided. The ordinary one if the interpreter cannot be resident. */
  launcher?: Promise<Launcher>;
}

/** A launcher for tools, which all have the same environment. Closing it closes the ordinary one too. */
export class ResidentPython implements Launcher {
  readonly #ordinary: Launcher;
  readonly #host: Host;
  /** By path. */
  readonly #interpreters = new Map<string, Interpreter>();
  readonly #residents: Launcher[] = [];

  constructor(ordinary: Launcher, host: Host) {
    this.#ordinary = ordinary;
    this.#host = host;
  }

  launch(launch: Launch, signal: AbortSignal): Promise<Exit> {
    const [program = '', script = ''] = launch.command;
    if (!CPYTHON.test(program) || !script.startsWith('/') || !script.endsWith('.py'))
      return this.#ordinary.launch(launch, signal);
    const interpreter = this.#interpreters.get(program) ?? { calls: 0 };
    this.#interpreters.set(program, interpreter);
    return ++interpreter.calls > CALLS_BEFORE_RESIDENT
      ? this.#launchResident(interpreter, launch, signal)
      : this.#ordinary.launch(launch, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.#ordinary, ...this.#residents].map((launcher) => launcher.close()));
  }

  async #launchResident(interpreter: Interpreter, launch: Launch, signal: AbortSignal): Promise<Exit> {
    const launcher = await (interpreter.launcher ??= this.#open(launch));
    try {
      return await launcher.launch(launch, signal);
    } catch (error) {
      if (!(error instanceof LaunchError) || launcher === this.#ordinary) throw error;
      // Such as a Python that was built without ctypes.
      interpreter.launcher = Promise.resolve(this.#ordinary);
      return this.#ordinary.launch(launch, signal);
    }
  }

  async #open({ command: [program = ''], env, limits }: Launch): Promise<Launcher> {
    if (this.#residents.length >= MAX_RESIDENTS) return this.#ordinary;
    const library = await compileSupervisor(this.#host, LIBRARY_FLAGS);
    if ('missing' in library) return this.#ordinary;
    const start = [program, path.join(supervisorFolder(), 'python-host.py'), library.path];
    const wrapped = ['/bin/sh', '-c', WITH_STACK, String((limits.stackBytes ?? 0) / KIB), ...start];
    const resident = new SupervisedLauncher(wrapped, temporaryFolder(this.#host), env);
    this.#residents.push(resident);
    return resident;
  }
}
