// The interface for running one program under limits. Verdicts are decided in `judge/`.
import { type Bytes, inMemory } from '../../common/bytes.ts';
import type { Variables } from '../system/host.ts';
import { Spool } from '../system/spool.ts';

/** The limits beyond which a program is killed. */
export interface KillLimits {
  cpuMs?: number;
  /** The wall-time limit. Waiting for a core does not count, unless `wallIsStrict` is set. */
  wallMs: number;
  wallIsStrict?: boolean;
  /** Whether waiting for the peer counts as wall time. */
  countsPeer?: boolean;
  memoryBytes: number;
  /** The limit on stdout, and separately on stderr. */
  outputBytes: number;
  fileBytes: number;
  stackBytes?: number;
  processes: number;
}

export type OutputListener = (stream: 'stdout' | 'stderr', bytes: Buffer) => void;

export interface Launch {
  /** The program's absolute path, then its arguments. */
  command: string[];
  env: Variables;
  /** More variables, which differ from launch to launch. Their values may hold `OWN_FOLDER`. */
  caseEnv?: Variables;
  input: Bytes;
  limits: KillLimits;
  /** The working folder, which a sandboxed program may write to. The default is a new, empty one. */
  folder?: string;
  /** What a sandboxed program may read, apart from the system's own folders. */
  reads: string[];
  /** Other folders that a sandboxed program may write to. */
  writes?: string[] | undefined;
  onOutput?: OutputListener | undefined;
  /** Read-only files for the new folder. If this is set, all files that the program adds are returned. */
  files?: Record<string, Bytes>;
  /** Files for the new folder that the program may change or remove. */
  writableFiles?: Record<string, Bytes> | undefined;
  /** The names of the files to return. Each is cut off one byte past the output limit. */
  outputs?: string[];
  /** Makes the launch interactive: the program starts when a peer connects to a socket in `folder`. */
  onListening?: () => void;
  /** Lets the launch queue on one of at most this many supervisors, instead of starting another. */
  maxSupervisors?: number | undefined;
  /** A compiled program that need not be loaded afresh: its calls may share their memory addresses. */
  mayFork?: boolean | undefined;
  /** Takes stdout and the `outputs` if they are large. Without it, they are held in memory. */
  spool?: Spool | undefined;
  /**
   * A program to run straight afterwards, unless this one fails or is stopped. Its input or a file may be
   * `OUTPUT_BEFORE`. Only a supervisor outside a sandbox runs it; see `Exit.next`.
   */
  next?: Launch | undefined;
}

/** The placeholder for the stdout of the program before. */
export const OUTPUT_BEFORE: Bytes = Buffer.alloc(0);

/** The bytes that a launch gives its program. */
export function inputsOf({ input, files, writableFiles }: Launch): Bytes[] {
  return [input, ...Object.values({ ...files, ...writableFiles })];
}

/** The placeholder for the working folder in an argument or a variable. */
export const OWN_FOLDER = '\x01';

/** Why a program was killed: a limit, or `peer` if its tester had ended or its interactor had rejected it. */
export const STOP_REASONS = ['cpu', 'wall', 'memory', 'output', 'processes', 'peer'] as const;

export interface Exit<B extends Bytes = Bytes> {
  code: number | null;
  signal: string | null;
  stoppedFor: (typeof STOP_REASONS)[number] | null;
  /** CPU time and memory are null without a supervisor. */
  cpuMs: number | null;
  wallMs: number;
  memoryKiB: number | null;
  /** The time spent waiting for a core, estimated from samples. */
  starvedMs: number;
  /** The largest sampled size of the main thread's stack. */
  stackBytes: number;
  /** The system's hard limit on the stack if that is below the requested one, and otherwise 0. */
  stackCapBytes: number;
  stdout: B;
  stderr: Buffer;
  /** The returned files, by relative path. An interaction adds a `transcript`, and under a tester all that the program was sent. */
  files: Map<string, B>;
  peerEndedFirst: boolean;
  /** The time from an interaction's last message to the program's end. */
  silentMs: number;
  /** The time from the last sample in which the program was not blocked to its end. */
  asleepMs: number;
  /** Whether the peer closed the program's input, and the program wrote nothing after that. */
  outlivedInput: boolean;
  /** The input that a person typed while the program ran. */
  typed?: Buffer;
  /** How the launch's `next` ended, if it was run. */
  next?: Exit;
}

/** The exit of a tool, whose output is always held in memory. */
export type ToolExit = Exit<Buffer>;

export function toToolExit(exit: Exit): ToolExit {
  const files = new Map<string, Buffer>();
  for (const [name, bytes] of exit.files) files.set(name, inMemory(bytes));
  return Object.assign(exit, { stdout: inMemory(exit.stdout), files });
}

export interface Launcher {
  /** Rejects with `signal.reason` when cancelled, and only once no process is left. */
  launch(launch: Launch, signal: AbortSignal): Promise<Exit>;
  close(): Promise<void>;
}

/** The program could not be run or watched. That is the judge's failure, never the solution's. */
export class LaunchError extends Error {}
