// Watches folders instead of files, as editors often replace a file. All folders above a target are watched
// too, so it may be deleted and come back. chokidar misses that, and needs a watch for every case file.
import * as fs from 'node:fs';
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { errorCode } from '../../common/errors/file-error.ts';
import { messageOf, UserError } from '../../common/errors/user-error.ts';
import { isFolder, statOf } from './files.ts';

export interface WatchTarget {
  path: string;
  /** Selects the names that count inside a folder, at any depth. */
  within?: (name: string) => boolean;
}

const MAX_DEPTH = 4;
const NEVER_WATCHED = /^(\..*|node_modules|target|__pycache__)$/;

export class FileWatcher {
  readonly #onChange: () => void;
  readonly #folders = new Map<string, { watcher: fs.FSWatcher; tests: ((name: string) => boolean)[] }>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  add({ path: target, within }: WatchTarget): void {
    const places = statOf(target) ? [target, fs.realpathSync(target)] : [target];
    for (let place of new Set(places)) {
      for (; place !== path.dirname(place); place = path.dirname(place)) {
        const wanted = path.basename(place);
        this.#watch(path.dirname(place), (name) => name === wanted);
      }
    }
    if (!within || !isFolder(target)) return;
    const options = {
      cwd: target,
      onlyDirectories: true,
      absolute: true,
      deep: MAX_DEPTH,
      suppressErrors: true,
    };
    const inner = fastGlob.sync('**', { ...options, ignore: ['**/{node_modules,target,__pycache__}'] });
    for (const folder of [target, ...inner])
      this.#watch(folder, (name) => !NEVER_WATCHED.test(name) && within(name));
  }

  close(): void {
    for (const { watcher } of this.#folders.values()) watcher.close();
  }

  #watch(folder: string, test: (name: string) => boolean): void {
    const known = this.#folders.get(folder);
    known?.tests.push(test);
    if (known) return;
    const tests = [test];
    try {
      const watcher = fs.watch(
        folder,
        (_, name) => name !== null && tests.some((counts) => counts(name)) && this.#onChange(),
      );
      this.#folders.set(folder, { watcher: watcher.on('error', this.#onChange), tests });
    } catch (error) {
      // The parent folder's watcher notices if a missing folder appears.
      if (!['ENOENT', 'ENOTDIR', 'EACCES'].includes(errorCode(error)))
        throw new UserError('system', `cannot watch ${folder}: ${messageOf(error)}`);
    }
  }
}
