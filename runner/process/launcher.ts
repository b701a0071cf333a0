// Starting one program under limits. What the outcome means for a verdict is decided elsewhere.
import type { Variables } from '../system/host.ts';

/** The program is killed on passing one of these. */
export interface KillLimits {
  cpuMs?: number;
  /** Leaves out the time that it waits for a core, unless `wallIsStrict`. */
  wallMs: number;
  wallIsStrict?: boolean;
  /** Waiting for its peer counts as wall time. */
  countsPeer?: boolean;
  memoryBytes: number;
  /** For stdout, and again for stderr. */
  outputBytes: number;
  /** For any one file that it writes. */
  fileBytes: number;
  stackBytes?: number;
  processes: number;
}

export type OutputListener = (stream: 'stdout' | 'stderr', bytes: Buffer) => void;

export interface Launch {
  /** Starts with an absolute path. */
  command: string[];
  env: Variables;
  input: Buffer;
  limits: KillLimits;
  /** Where to run, and where a sandboxed program may write. By default, a new empty folder. */
  folder?: string;
  /** What a sandboxed program may read, apart from the system's own folders. */
  reads: string[];
  /** Folders besides its own that it may write to. */
  writes?: string[] | undefined;
  onOutput?: OutputListener | undefined;
  /** A tool's: put in its new folder first. If set, even to none, all other files that it leaves there are given back. */
  files?: Record<string, Buffer>;
  /** Put in its new folder first, for it to change or remove. */
  writableFiles?: Record<string, Buffer> | undefined;
  /** The names of files to give back from its new folder, each cut off one byte past the output limit. */
  outputs?: string[];
  /** If set, it talks with a peer, met through a socket in `folder`, and starts once that has connected. */
  onListening?: () => void;
  /** If set, it may be queued on one of at most this many supervisors, which bounds how many run at once. */
  maxSupervisors?: number | undefined;
}

/** In an argument, stands for the folder in which the program runs. */
export const OWN_FOLDER = '\x01';

/** All but `peer` are limits. A tester lets go of a solution once it has heard enough, and an interactor once it has rejected it. */
export const STOP_REASONS = ['cpu', 'wall', 'memory', 'output', 'processes', 'peer'] as const;

export interface Exit {
  code: number | null;
  signal: string | null;
  stoppedFor: (typeof STOP_REASONS)[number] | null;
  /** Null where it cannot be measured. */
  cpuMs: number | null;
  wallMs: number;
  memoryKiB: number | null;
  /** How long it was ready to run and had no core, from samples. */
  starvedMs: number;
  /** The largest that its main stack was seen to be. */
  stackBytes: number;
  /** The system's hard limit on the stack, where that is below the one asked for. Else 0. */
  stackCapBytes: number;
  stdout: Buffer;
  stderr: Buffer;
  /** By path in its folder. A conversation leaves a `transcript`. */
  files: Map<string, Buffer>;
  peerEndedFirst: boolean;
  /** From the last word of a conversation to its end. */
  silentMs: number;
  /** Its peer had ended its input, and it said nothing after that. */
  outlivedInput: boolean;
  /** What it was given by hand as it ran, instead of its input. */
  typed?: Buffer;
}

export interface Launcher {
  /** Rejects with `signal.reason` when cancelled, and only once no process is left. */
  launch(launch: Launch, signal: AbortSignal): Promise<Exit>;
  close(): Promise<void>;
}

/** The program could not be run or watched. That is the judge's failure, never the solution's. */
export class LaunchError extends Error {}
