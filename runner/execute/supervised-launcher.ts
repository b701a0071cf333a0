import { accessSync, constants, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { GIB } from '../../common/units.ts';
import type { Exit, Launch, Launcher } from './launcher.ts';
import { SupervisorProcess } from './supervisor/process.ts';

const MEMORY_FOLDER = '/dev/shm';

/** Containers often make it too small for a checker's files. */
function memoryFolder(): string {
  try {
    accessSync(MEMORY_FOLDER, constants.W_OK);
    const { bavail, bsize } = statfsSync(MEMORY_FOLDER);
    return bavail * bsize > 4 * GIB ? MEMORY_FOLDER : tmpdir();
  } catch {
    return tmpdir();
  }
}

/** Keeps supervisors resident, as many as there are programs running at once. */
export class SupervisedLauncher implements Launcher {
  readonly #binary: string;
  readonly #idle: SupervisorProcess[] = [];

  constructor(binary: string) {
    this.#binary = binary;
  }

  async launch(launch: Launch, signal: AbortSignal): Promise<Exit> {
    let supervisor = this.#idle.pop();
    if (!supervisor?.usable) supervisor = new SupervisorProcess([this.#binary, tmpdir(), memoryFolder()]);
    try {
      return await supervisor.launch(launch, signal);
    } finally {
      if (supervisor.usable) this.#idle.push(supervisor);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((supervisor) => supervisor.close()));
  }
}
