import type { Writable } from 'node:stream';
import { execa } from 'execa';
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
  readonly #control: Writable;
  readonly #kill: (signal: NodeJS.Signals) => void;
  readonly #ended: Promise<void>;
  #pending: Pending | undefined;
  #lastWords = '';
  #usable = true;

  constructor([file = '', ...args]: string[]) {
    // Its own session keeps Ctrl-C from reaching solutions, where it would look like their crash.
    const subprocess = execa(file, args, {
      detached: true,
      reject: false,
      buffer: { stdout: false, stderr: true },
      extendEnv: false,
      env: {},
    });
    const replies = new ReplyReader((kind, body) => this.#onReply(kind, body));
    subprocess.stdout.on('data', (chunk: Buffer) => replies.push(chunk));
    this.#control = subprocess.stdin;
    this.#kill = (signal) => subprocess.kill(signal);
    this.#ended = subprocess.then((result) => {
      this.#usable = false;
      this.#lastWords =
        result.stderr || (result.signal ? `it was killed by ${result.signal}` : `${result.shortMessage}`);
      return this.#pending?.settle();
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
      this.#control.cork();
      for (const part of encodeRequest(launch)) this.#control.write(part);
      this.#control.uncork();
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
    this.#control.end();
    this.#kill('SIGCONT');
    const lastResort = setTimeout(() => this.#kill('SIGKILL'), EXIT_ALLOWED_MS);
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
