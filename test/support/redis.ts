// A real Redis of one's own, on loopback. Benchmarks use it too.
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { execa, type ResultPromise } from 'execa';

/** With characters that a URL must escape. */
export const PASSWORD = 'open/sesame#42';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export class RedisServer {
  readonly port: number;
  readonly #flags: string[];
  #process: ResultPromise | undefined;

  constructor(port: number, flags: string[] = []) {
    this.port = port;
    this.#flags = flags;
  }

  get url(): string {
    return `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${this.port}`;
  }

  async start(): Promise<this> {
    const flags = ['--port', `${this.port}`, '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD];
    const server = execa('redis-server', [...flags, ...this.#flags], { reject: false, cwd: tmpdir() });
    this.#process = server;
    const ready = new Promise<undefined>((resolve) =>
      server.stdout.on('data', (chunk: Buffer) => chunk.includes('Ready to accept') && resolve(undefined)),
    );
    const ended = await Promise.race([ready, server]);
    if (ended) throw new Error(`redis-server did not start: ${ended.stdout}`);
    return this;
  }

  /** All that it held is lost. */
  async kill(): Promise<void> {
    this.#process?.kill('SIGKILL');
    await this.#process;
  }

  /** The lines of the reply. */
  async ask(...command: string[]): Promise<string[]> {
    const { stdout } = await execa('redis-cli', ['-p', `${this.port}`, ...command], {
      env: { REDISCLI_AUTH: PASSWORD },
    });
    return stdout.split(/\r?\n/).filter(Boolean);
  }
}
