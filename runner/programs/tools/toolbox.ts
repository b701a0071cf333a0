import { type Bytes, NO_BYTES } from '../../../common/bytes.ts';
import { getOrAdd } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { formatDuration, GIB } from '../../../common/text/units.ts';
import type { Contents } from '../../../model/content.ts';
import { programOf, type ToolSpec } from '../../../model/problem/tool-spec.ts';
import { describeEnd } from '../../process/describe-end.ts';
import {
  type Exit,
  type KillLimits,
  type Launch,
  type Launcher,
  LaunchError,
  OWN_FOLDER,
  type ToolExit,
  toToolExit,
} from '../../process/launcher.ts';
import { MAX_PROCESSES } from '../../process/limits.ts';
import type { Variables } from '../../system/host.ts';
import { type Builder, type BuiltProgram, checkIntact } from '../build/builder.ts';
import { preferStatic } from '../build/c/static-link.ts';
import { withMemory } from '../build/memory.ts';
import { PinnedTools } from './pinned.ts';

const TOOL_LIMITS = {
  memoryBytes: 4 * GIB,
  stackBytes: GIB,
  outputBytes: GIB,
  fileBytes: GIB,
  processes: MAX_PROCESSES,
};
const LOG_LINES = 20;

const knownLimits = new Map<number, KillLimits>();

/** Returns the same object for equal limits, so that the supervisor's request encodes it only once. */
function limitsOf(wallMs: number): KillLimits {
  return getOrAdd(knownLimits, wallMs, () => ({ ...TOOL_LIMITS, wallMs }));
}

/** A generator may draw its seed from an address, which every fork of one process would repeat. */
function needsFreshStart({ name }: ToolSpec): boolean {
  return name.startsWith('generator');
}

/** The inherited fields are passed on to the `Launch`. */
export interface ToolCall extends Partial<
  Pick<Launch, 'writableFiles' | 'reads' | 'writes' | 'maxSupervisors'>
> {
  /** Files to put in the tool's folder. Each name is also a placeholder for that file's path. */
  files?: Record<string, Bytes>;
  /** The values of the other placeholders. */
  values?: Record<string, string>;
  input?: Bytes | undefined;
  /** Time that is added to the tool's own limit, for the solution that it runs with. */
  extraMs?: number;
  /** Words to put before the command. */
  wrapper?: string[];
}

export interface PlannedCall {
  launch: Launch;
  /** Returns undefined if the tool has been edited since the call was planned. */
  accept: (exit: Exit) => ToolExit | undefined;
}

export type ToolRunner = Pick<Toolbox, 'run'>;

export interface ToolboxOptions {
  launcher: Launcher;
  builder: Builder;
  buildsFolder: string;
  env: Variables;
}

/** What went wrong with a tool that did not end by itself. */
export function toolFault(exit: Exit, { timeLimitMs }: ToolSpec): string | undefined {
  if (exit.stoppedFor === 'wall')
    return `did not finish within its time limit of ${formatDuration(timeLimitMs)}`;
  if (exit.stoppedFor) return `was stopped at its ${exit.stoppedFor} limit`;
  return exit.code === null ? `was ${describeEnd(exit)}` : undefined;
}

/** Like `toolFault`, for a tool that must also exit with code 0. */
export function exitFault(exit: Exit, tool: ToolSpec): string | undefined {
  return toolFault(exit, tool) ?? (exit.code === 0 ? undefined : `failed with exit code ${exit.code}`);
}

export class ToolCompileError extends UserError {
  /** The message without the compiler's log. */
  readonly summary: string;

  constructor({ name }: ToolSpec, log: string) {
    const summary = `the ${name} does not compile`;
    super('build', `${summary}:\n${log.split('\n').slice(0, LOG_LINES).join('\n')}`);
    this.summary = summary;
  }
}

/** Builds and runs the organisers' programs, each time in a new folder and under generous limits. */
export class Toolbox {
  readonly #options: ToolboxOptions;
  readonly #pinned: PinnedTools;

  constructor(options: ToolboxOptions) {
    this.#options = options;
    this.#pinned = new PinnedTools(options.buildsFolder);
  }

  /** Builds or finds a tool's program, and throws a `UserError` if that fails. */
  async prepare(tool: ToolSpec, contents: Contents, signal: AbortSignal): Promise<BuiltProgram> {
    if (!tool.build) {
      const name = programOf(tool);
      const found = await this.#options.builder.findExecutable(name);
      if (found) return { command: [found.path], reads: found.reads, files: [] };
      const cause = await this.#options.builder.whyNotFound(name);
      throw new UserError('build', `the ${tool.name} needs ${name}, which ${cause}`);
    }
    const spec = needsFreshStart(tool) ? preferStatic(tool.build) : tool.build;
    const { result, program } = await this.#options.builder.build(spec, contents, signal);
    if (result.status === 'unavailable')
      throw new UserError('build', `cannot build the ${tool.name}: ${result.reason}`, result.hint);
    if (!program) throw new ToolCompileError(tool, result.log);
    return program;
  }

  async run(tool: ToolSpec, call: ToolCall, contents: Contents, signal: AbortSignal): Promise<ToolExit> {
    const { launch, accept } = await this.plan(tool, call, contents, signal);
    const exit = accept(await this.#options.launcher.launch(launch, signal));
    if (exit) return exit;
    // The tool may have read either text, so it runs again on the original. An interactor cannot, without its solution.
    if (call.extraMs !== undefined) throw new LaunchError(`the ${tool.name} was edited while this case ran`);
    return this.run(tool, call, contents, signal);
  }

  /** Prepares a call that the caller will launch. */
  async plan(given: ToolSpec, call: ToolCall, contents: Contents, signal: AbortSignal): Promise<PlannedCall> {
    const tool = this.#pinned.current(given, contents);
    const program = await this.prepare(tool, contents, signal);
    const { files = {}, input = NO_BYTES, extraMs = 0, wrapper = [], reads = [] } = call;
    const values: Record<string, string> = { home: tool.home, dir: OWN_FOLDER, ...call.values };
    for (const name of Object.keys(files)) values[name] = `${OWN_FOLDER}/${name}`;
    const words = tool.words
      .slice(tool.build ? 0 : 1)
      .map((word) => word.replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole));
    return {
      launch: {
        command: [
          ...wrapper,
          ...program.command.map((word) => withMemory(word, TOOL_LIMITS.memoryBytes)),
          ...words,
        ],
        env: this.#options.env,
        input,
        files,
        writableFiles: call.writableFiles,
        writes: call.writes,
        maxSupervisors: call.maxSupervisors,
        mayFork:
          tool.build !== null && wrapper.length + program.command.length === 1 && !needsFreshStart(tool),
        limits: limitsOf(tool.timeLimitMs + extraMs),
        reads: [...reads, ...program.reads, ...(tool.files.length > 0 ? [tool.home] : [])],
      },
      accept: (exit) => {
        if (exit.code !== 0) checkIntact(program);
        return this.#pinned.current(given, contents) === tool ? toToolExit(exit) : undefined;
      },
    };
  }
}
