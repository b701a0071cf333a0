import { constants } from 'node:fs';
import { GIB } from '../../../common/text/units.ts';
import { freeBytes, isPermitted } from '../../system/files.ts';
import type { Variables } from '../../system/host.ts';
import type { Exit, Launch, Launcher } from '../launcher.ts';
import { RetryableLaunchError, SupervisorProcess } from '../supervisor/process.ts';

const MEMORY_FOLDER = '/dev/shm';

/** Containers often make /dev/shm too small for a checker's files. */
function memoryFolder(fallback: string): string {
  const hasRoom = isPermitted(MEMORY_FOLDER, constants.W_OK) && (freeBytes(MEMORY_FOLDER) ?? 0) > 4 * GIB;
  return hasRoom ? MEMORY_FOLDER : fallback;
}

/** A pool of supervisors, with one for each program that runs at the same time. */
export class SupervisedLauncher implements Launcher {
  readonly #command: string[];
  readonly #env: Variables;
  #supervisors: SupervisorProcess[] = [];

  /** `program` is the supervisor's executable, or the command of a fork server. */
  constructor(program: string | string[], temporaryFolder: string, env: Variables = {}) {
    this.#env = env;
    this.#command = [...[program].flat(), temporaryFolder, memoryFolder(temporaryFolder)];
  }

  /** A retry's reply is never delayed, so a second crash of the supervisor can be traced to one launch. */
  launch(launch: Launch, signal: AbortSignal, isFirstAttempt = true): Promise<Exit> {
    return this.#choose(launch.maxSupervisors ?? Infinity)
      .launch(launch, signal, isFirstAttempt && launch.maxSupervisors !== undefined)
      .catch((error: unknown) =>
        error instanceof RetryableLaunchError ? this.launch(launch, signal, false) : Promise.reject(error),
      );
  }

  async close(): Promise<void> {
    await Promise.all(this.#supervisors.splice(0).map((supervisor) => supervisor.close()));
  }

  #choose(maxSupervisors: number): SupervisorProcess {
    if (!this.#supervisors.every(({ usable }) => usable))
      this.#supervisors = this.#supervisors.filter(({ usable }) => usable);
    let best = this.#supervisors[0];
    for (const supervisor of this.#supervisors.slice(0, maxSupervisors))
      if (supervisor.load < (best?.load ?? 0)) best = supervisor;
    if (best && (best.load === 0 || this.#supervisors.length >= maxSupervisors)) return best;
    const added = new SupervisorProcess(this.#command, this.#env);
    this.#supervisors.push(added);
    return added;
  }
}
