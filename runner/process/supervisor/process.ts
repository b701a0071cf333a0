import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { NO_BYTES } from '../../../common/bytes.ts';
import type { Variables } from '../../system/host.ts';
import { SpoolWriter } from '../../system/spool.ts';
import { type Exit, type Launch, LaunchError } from '../launcher.ts';
import { decodeReport, encodeRequest, ReplyReader } from './protocol.ts';

// A watchdog closes a supervisor that has stopped answering, as when a solution has suspended it. It counts
// checks instead of time, which also passes while arbiter is suspended.
const SILENT_CHECKS_ALLOWED = 6;
const SILENCE_CHECK_MS = 5000;
const EXIT_ALLOWED_MS = 5000;
const FILE = 'file ';

/** The supervisor ended, but perhaps during another launch, so this one may be retried. */
export class RetryableLaunchError extends LaunchError {}

/** What has come back from the running program so far. */
interface Received {
  stdout: Buffer[];
  stderr: Buffer[];
  files: Exit['files'];
  spooled: [kind: string, writer: SpoolWriter][];
}

interface Pending {
  /** The launch whose replies come next: the one that was asked for, and then its `next`. */
  launch: Launch;
  /** The first program's exit, while the next one runs. */
  first?: Exit;
  signal: AbortSignal;
  replyMayWait: boolean;
  resolve: (exit: Exit) => void;
  reject: (error: unknown) => void;
}

function join(parts: Buffer[]): Buffer {
  return parts.length > 1 ? Buffer.concat(parts) : (parts[0] ?? NO_BYTES);
}

function nothingReceived(): Received {
  return { stdout: [], stderr: [], files: new Map(), spooled: [] };
}

function exitOf(report: Buffer, launch: Launch, { stdout, stderr, files, spooled }: Received): Exit {
  const exit = decodeReport(report, launch, join(stdout), join(stderr), files);
  for (const [kind, writer] of spooled) {
    if (kind === 'stdout') exit.stdout = writer.finish();
    else files.set(kind.slice(FILE.length), writer.finish());
  }
  return exit;
}

/** One running supervisor. It runs one program at a time, in the order of the requests. */
export class SupervisorProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<void>;
  /** The unfinished launches, of which the first is running. */
  readonly #queue: Pending[] = [];
  readonly #watched = new Map<AbortSignal, () => void>();

  #received = nothingReceived();
  #silentChecks = 0;
  #stderr = '';
  #usable = true;
  #wasCancelled = false;

  constructor([file = '', ...args]: string[], env: Variables = {}) {
    // execa is avoided here, as loading it slows a short run. The supervisor is detached so that Ctrl-C does
    // not reach solutions, where it would look like a crash.
    const child = (this.#child = spawn(file, args, {
      detached: true,
      env,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    }));
    const replies = new ReplyReader({
      writerFor: (kind) => this.#writerFor(kind),
      onReply: (kind, body) => this.#onReply(kind, body),
    });
    child.stdout.on('data', (chunk: Buffer) => {
      this.#silentChecks = 0;
      replies.push(chunk);
    });
    child.stderr.on('data', (chunk: Buffer) => (this.#stderr += chunk.toString().trim()));
    // A broken pipe means that the supervisor has ended, which `close` reports.
    child.stdin.on('error', () => {});
    child.on('error', ({ message }) => (this.#stderr = message));
    const watchdog = setInterval(() => this.#closeIfSilent(), SILENCE_CHECK_MS).unref();
    this.#ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        clearInterval(watchdog);
        this.#onEnd(this.#stderr || (signal ? `it was killed by ${signal}` : `exit code ${code}`));
        resolve();
      });
    });
  }

  get usable(): boolean {
    return this.#usable;
  }

  get load(): number {
    return this.#queue.length;
  }

  /** With `replyMayWait`, the supervisor may hold the reply back for a moment while it has more to run. */
  launch(launch: Launch, signal: AbortSignal, replyMayWait = false): Promise<Exit> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.#cancelOn(signal);
      if (this.#queue.length === 0) this.#silentChecks = 0;
      this.#queue.push({ launch, signal, replyMayWait, resolve, reject });
      // Corking sends the requests of one tick in a single write.
      const { stdin } = this.#child;
      if (stdin.writableCorked === 0) {
        stdin.cork();
        process.nextTick(() => stdin.uncork());
      }
      for (const part of encodeRequest(launch, replyMayWait)) stdin.write(part);
    });
  }

  async close(): Promise<void> {
    this.#usable = false;
    this.#child.stdio[3]?.destroy();
    this.#child.stdin.destroy();
    this.#child.kill('SIGCONT');
    const lastResort = setTimeout(() => this.#child.kill('SIGKILL'), EXIT_ALLOWED_MS);
    await this.#ended;
    clearTimeout(lastResort);
  }

  /** Adds one listener for each signal. One for each launch would cost as much as the rest of a request. */
  #cancelOn(signal: AbortSignal): void {
    if (this.#watched.has(signal)) return;
    this.#unwatchUnused();
    const cancel = (): void => {
      if (!this.#queue.some((pending) => pending.signal === signal)) return;
      this.#wasCancelled = true;
      void this.close();
    };
    signal.addEventListener('abort', cancel, { once: true });
    this.#watched.set(signal, cancel);
  }

  #unwatchUnused(): void {
    for (const [signal, cancel] of this.#watched) {
      if (this.#queue.some((pending) => pending.signal === signal)) continue;
      signal.removeEventListener('abort', cancel);
      this.#watched.delete(signal);
    }
  }

  #closeIfSilent(): void {
    const launch = this.#queue[0]?.launch;
    // An interaction is bounded by the peer's time limit instead.
    if (!launch || launch.onListening) return;
    if (++this.#silentChecks > SILENT_CHECKS_ALLOWED) void this.close();
  }

  #onEnd(cause: string): void {
    this.#usable = false;
    const lost = this.#queue.splice(0);
    // The first launch may have finished, with its reply held back.
    const isFirstAtFault = !this.#wasCancelled && (lost.length === 1 || !lost[0]?.replyMayWait);
    const message = `the supervisor ended during this run: ${cause}`;
    lost.forEach(({ signal, reject }, place) => {
      if (signal.aborted) reject(signal.reason);
      else
        reject(place === 0 && isFirstAtFault ? new LaunchError(message) : new RetryableLaunchError(message));
    });
    this.#unwatchUnused();
  }

  #writerFor(kind: string): SpoolWriter | undefined {
    const { spool, outputs, onOutput } = this.#queue[0]?.launch ?? {};
    const isOutput = kind === 'stdout' ? !onOutput : outputs?.includes(kind.slice(FILE.length));
    return isOutput ? spool?.open() : undefined;
  }

  #onReply(kind: string, body: Buffer | SpoolWriter): void {
    const [pending] = this.#queue;
    if (!pending || this.#wasCancelled) return;
    if (!Buffer.isBuffer(body)) {
      this.#received.spooled.push([kind, body]);
    } else if (kind === 'stdout' || kind === 'stderr') {
      this.#received[kind].push(body);
      pending.launch.onOutput?.(kind, body);
    } else if (kind === 'listening') {
      pending.launch.onListening?.();
    } else if (kind.startsWith(FILE)) {
      this.#received.files.set(kind.slice(FILE.length), body);
    } else if (kind === 'report' || kind === 'skipped') {
      this.#onProgramEnd(pending, kind === 'report' ? body : undefined);
    }
  }

  #onProgramEnd(pending: Pending, report: Buffer | undefined): void {
    const { launch, first } = pending;
    try {
      const exit = report && exitOf(report, launch, this.#received);
      if (first && exit) first.next = exit;
      else if (exit) pending.first = exit;
    } catch (error) {
      pending.reject(error);
    }
    this.#received = nothingReceived();
    if (launch.next) {
      pending.launch = launch.next;
      return;
    }
    this.#queue.shift();
    if (pending.first) pending.resolve(pending.first);
  }
}
