// What nearly every command starts from: the workspace, its history, and a way to name solutions.
import * as path from 'node:path';
import type { Screen } from '../reports/terminal/screen.ts';
import { readFromDisk } from '../runner/build/version.ts';
import type { Planner } from '../runner/cases/select.ts';
import { hashBytes } from '../runner/content.ts';
import type { Entry } from '../runner/entry.ts';
import { type History, openHistory } from '../runner/history/history.ts';
import { readStored } from '../runner/history/read-results.ts';
import type { RunHeader } from '../runner/history/records.ts';
import { loadVersion } from '../runner/history/versions.ts';
import { type LocalMachine, openLocalMachine } from '../runner/local.ts';
import type { ToolRunner } from '../runner/tools/toolbox.ts';
import { createStateFolder, openWorkspace, type Workspace } from '../runner/workspace/workspace.ts';
import { invocation } from './invocation.ts';
import { warn } from './output.ts';

const PIPE_WIDTH = 160;

export class Context implements Planner {
  readonly workspace: Workspace = openWorkspace();
  readonly warn = warn;
  readonly toolbox: ToolRunner = { run: async (...call) => (await this.localMachine()).toolbox.run(...call) };
  /** Set under --watch: `cancel` aborts on the next save, and `follow` is told what a save may be of. */
  watch: { cancel: AbortSignal; follow(entries: Entry[]): void } | undefined;
  #machine: Promise<LocalMachine> | undefined;
  #history: History | undefined;
  #writable = false;

  get history(): History {
    return (this.#history ??= openHistory(this.workspace, 'read'));
  }

  /** Asked for only once there is something to record, so that a mistyped command leaves nothing behind. */
  writableHistory(): History {
    if (!this.#writable) {
      this.closeHistory();
      this.#history = openHistory(this.workspace, 'write');
      this.#writable = true;
    }
    return this.history;
  }

  screen(): Screen {
    const current = new Map<number, boolean>();
    return {
      root: this.workspace.root,
      cwd: process.cwd(),
      program: invocation,
      width: process.stdout.columns || PIPE_WIDTH,
      read: (run, result, name) => readStored(this.history, run, result, name),
      isCurrent: (run) => {
        if (!current.has(run.id)) current.set(run.id, this.#isOnDisk(run));
        return current.get(run.id) === true;
      },
    };
  }

  localMachine(): Promise<LocalMachine> {
    createStateFolder(this.workspace);
    return (this.#machine ??= openLocalMachine(this.workspace.buildsFolder));
  }

  async close(): Promise<void> {
    this.closeHistory();
    await (await this.#machine)?.open.launcher.close();
  }

  closeHistory(): void {
    this.#history?.database.close();
    this.#history = undefined;
    this.#writable = false;
  }

  #isOnDisk(run: RunHeader): boolean {
    const file = path.resolve(this.workspace.root, run.path);
    const { source, includes } = loadVersion(this.history, run.version);
    return [[path.basename(file), source] as const, ...includes].every(([name, { hash }]) => {
      const bytes = readFromDisk(path.resolve(path.dirname(file), name));
      return bytes !== undefined && hashBytes(bytes) === hash;
    });
  }
}

export async function withContext<T>(work: (context: Context) => T | Promise<T>): Promise<T> {
  const context = new Context();
  try {
    return await work(context);
  } finally {
    await context.close();
  }
}
