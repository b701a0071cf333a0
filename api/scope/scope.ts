// What one operation or query works with. Each part is opened on first use, and all are closed when it ends.
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { displayPath, shortenPaths } from '../../common/text/paths.ts';
import type { ProgressEvent } from '../../reports/json/types/events.ts';
import { type History, openHistory } from '../../runner/history/history.ts';
import type { Executor } from '../../runner/judge/executor.ts';
import { type LocalMachine, openLocalMachine } from '../../runner/programs/local-machine.ts';
import type { ToolRunner } from '../../runner/programs/tools/toolbox.ts';
import type { Host } from '../../runner/system/host.ts';
import type { Planner } from '../../runner/workspace/cases/planner.ts';
import { openConfinedMachine } from '../../runner/workspace/confine.ts';
import type { Entry } from '../../runner/workspace/solutions/entry.ts';
import { createStateFolder, openWorkspace, type Workspace } from '../../runner/workspace/workspace.ts';
import type { Controls } from '../arbiter.ts';

export interface ScopeSetup extends Host {
  signal: AbortSignal;
  emit: (event: ProgressEvent) => void;
  onOutput?: Controls['onOutput'];
  /** Runs the cases instead of this machine or a queue. */
  executor?: Executor | undefined;
  /** Under `watch`, this is told what each batch is about to run. */
  onPlanned?: ((entries: Entry[]) => void) | undefined;
  /** This is awaited before any program starts. By then the operation has read its sources and checked its options. */
  awaitTurn?: (() => Promise<void>) | undefined;
  /** For `view`: the origin of a dashboard that shows it in a frame. */
  embeddedIn?: string | undefined;
}

export class Scope implements Planner {
  readonly setup: ScopeSetup;
  readonly cwd: string;
  readonly signal: AbortSignal;
  readonly emit: ScopeSetup['emit'];
  readonly toolbox: ToolRunner = { run: async (...call) => (await this.localMachine()).toolbox.run(...call) };
  readonly warn = (message: string): void =>
    this.emit({ type: 'warning', message: shortenPaths(this.cwd, message) });
  /** The operation's `jobs` option. */
  requestedJobs: number | undefined;
  readonly #cleanUps: (() => unknown)[] = [];
  #workspace: Workspace | undefined;
  #machine: Promise<LocalMachine> | undefined;
  #history: History | undefined;
  #isWritable = false;
  #shownToTools: string[] | undefined;

  constructor(setup: ScopeSetup) {
    this.setup = setup;
    this.cwd = setup.cwd;
    this.signal = setup.signal;
    this.emit = setup.emit;
  }

  get workspace(): Workspace {
    return (this.#workspace ??= openWorkspace(this.setup));
  }

  get jobs(): number {
    return this.requestedJobs ?? this.workspace.jobs;
  }

  get history(): History {
    return (this.#history ??= openHistory(this.workspace, 'read'));
  }

  /** Call this only once there is something to record, so that a mistyped command leaves nothing behind. */
  writableHistory(): History {
    if (!this.#isWritable) {
      this.closeHistory();
      this.#history = openHistory(this.workspace, 'write');
      this.#isWritable = true;
    }
    return this.history;
  }

  closeHistory(): void {
    this.#history?.database.close();
    this.#history = undefined;
    this.#isWritable = false;
  }

  localMachine(): Promise<LocalMachine> {
    return (this.#machine ??= this.#openMachine());
  }

  async #openMachine(): Promise<LocalMachine> {
    const { workspace } = this;
    const shown = this.#shownToTools;
    createStateFolder(workspace);
    await this.setup.awaitTurn?.();
    return shown
      ? openConfinedMachine(workspace, shown)
      : openLocalMachine(workspace, workspace.buildsFolder);
  }

  /** Call before anything runs. No program then gets the user's variables, or files other than those `shown`. */
  distrustTools(shown: string[]): void {
    this.#shownToTools = shown;
  }

  /** A path that the caller gave, made absolute. */
  resolve(file: string): string {
    return path.resolve(this.cwd, file);
  }

  display(file: string): string {
    return displayPath(this.cwd, file);
  }

  /** Adds a clean-up for when the scope ends. The last added runs first. */
  defer(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  async use<T>(work: (scope: Scope) => T | Promise<T>): Promise<T> {
    try {
      this.signal.throwIfAborted();
      return await work(this);
    } finally {
      await this.release();
    }
  }

  /** Closes all that is open. An operation that only waits from then on may do so before it ends. */
  async release(): Promise<void> {
    for (const cleanUp of this.#cleanUps.splice(0).toReversed()) await cleanUp();
    this.closeHistory();
    await (await this.#machine?.catch(() => undefined))?.toolLauncher.close();
    this.#machine = undefined;
  }
}

/** Rewords an error for the caller, who stands in `cwd`. */
export function forCaller(error: unknown, cwd: string): unknown {
  if (!(error instanceof UserError)) return error;
  const { code, message, hint, option } = error;
  return new UserError(code, shortenPaths(cwd, message), hint && shortenPaths(cwd, hint), option);
}
