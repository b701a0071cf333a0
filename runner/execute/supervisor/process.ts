import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { type Exit, type Launch, LaunchError } from '../launcher.ts';
import { decodeReport, encodeRequest, ReplyReader } from './protocol.ts';

// The supervisor enforces the limit. This is for when it cannot, as when a solution has stopped it.
const SILENCE_ALLOWED_MS = 30_000;
const EXIT_ALLOWED_MS = 5000;

interface Pending {
  launch: Launch;
  stdout: Buffer[];
  stderr: Buffer[];
  files: Map<string, Buffer>;
  /** With no report when the supervisor has ended. */
  settle(report?: Buffer): void;
}

function join(parts: Buffer[]): Buffer {
  return parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
}

/** One running supervisor, which takes one program at a time. */
export class SupervisorProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<void>;
  #pending: Pending | undefined;
  #lastWords = '';
  #usable = true;

  constructor([file = '', ...args]: string[]) {
    // Not through execa, which takes longer to load than a small run does in all. Its own session keeps Ctrl-C from
    // reaching solutions, where it would look like their crash.
    const child = (this.#child = spawn(file, args, { detached: true, env: {} }));
    const replies = new ReplyReader((kind, body) => this.#onReply(kind, body));
    child.stdout.on('data', (chunk: Buffer) => replies.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => (this.#lastWords += chunk.toString().trim()));
    // A broken pipe means that it has ended, which `close` reports.
    child.stdin.on('error', () => {});
    child.on('error', ({ message }) => (this.#lastWords = message));
    this.#ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        this.#usable = false;
        this.#lastWords ||= signal ? `it was killed by ${signal}` : `exit code ${code}`;
        this.#pending?.settle();
        resolve();
      });
    });
  }

  get usable(): boolean {
    return this.#usable;
  }

  async launch(launch: Launch, signal: AbortSignal): Promise<Exit> {
    signal.throwIfAborted();
    const stop = (): void => void this.close();
    // A conversation's length is bounded by its peer's limit.
    const watchdog = launch.onListening
      ? undefined
      : setTimeout(stop, Math.min(launch.limits.wallMs + SILENCE_ALLOWED_MS, 2 ** 31 - 1));
    signal.addEventListener('abort', stop);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const files = new Map<string, Buffer>();
    const report = await new Promise<Buffer | undefined>((settle) => {
      this.#pending = { launch, stdout, stderr, files, settle };
      for (const part of encodeRequest(launch)) this.#child.stdin.write(part);
    });
    this.#pending = undefined;
    clearTimeout(watchdog);
    signal.removeEventListener('abort', stop);

    signal.throwIfAborted();
    if (!report) throw new LaunchError(`the supervisor ended during this run: ${this.#lastWords}`);
    return { ...decodeReport(report, launch), stdout: join(stdout), stderr: join(stderr), files };
  }

  async close(): Promise<void> {
    this.#usable = false;
    this.#child.stdin.end();
    this.#child.kill('SIGCONT');
    const lastResort = setTimeout(() => this.#child.kill('SIGKILL'), EXIT_ALLOWED_MS);
    await this.#ended;
    clearTimeout(lastResort);
  }

  #onReply(kind: string, body: Buffer): void {
    const pending = this.#pending;
    if (kind === 'stdout' || kind === 'stderr') {
      pending?.[kind].push(body);
      pending?.launch.onOutput?.(kind, body);
    } else if (kind === 'listening') {
      pending?.launch.onListening?.();
    } else if (kind.startsWith('file ')) {
      pending?.files.set(kind.slice('file '.length), body);
    } else {
      pending?.settle(body);
    }
  }
}
