// Starting Node and loading the bundle is three quarters of the cost of a small command, and the tests run thousands.
// So each test worker keeps one process that runs them in turn. Compilers, solutions and the history are real.
import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import * as path from 'node:path';

/** As execa gives it: each text without its last newline. */
export interface Finished {
  stdout: string;
  stderr: string;
  all: string;
  exitCode?: number | undefined;
}

export interface Command {
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
}

const END_MARK = `end of command ${randomUUID()} `;
const ENDING = new RegExp(`${END_MARK}(\\d+)\n`, 'g');
// The process grows with each command, and a large one is slow to fork.
const COMMANDS_IN_A_LIFE = 200;

function textOf(chunks: string[]): string {
  return chunks
    .join('')
    .replaceAll(ENDING, '')
    .replace(/\r?\n$/, '');
}

export class Resident {
  readonly #launcher: string;
  #child: ChildProcess | undefined;
  #commands = 0;
  isBusy = false;

  constructor(launcher: string) {
    this.#launcher = launcher;
  }

  async run(command: Command): Promise<Finished> {
    const child = this.#child?.connected ? this.#child : this.#start();
    const chunks = { stdout: [] as string[], stderr: [] as string[], all: [] as string[] };
    const endings = (['stdout', 'stderr'] as const).map(
      (name) =>
        new Promise<number>((resolve) => {
          let tail = '';
          child[name]!.on('data', (chunk: string) => {
            chunks[name].push(chunk);
            chunks.all.push(chunk);
            tail = (tail + chunk).slice(-2 * END_MARK.length);
            for (const [, code] of tail.matchAll(ENDING)) resolve(Number(code));
          });
        }),
    );
    const closed = once(child, 'close') as Promise<[number | null]>;
    this.#setBusy(child, true);
    child.send(command);
    const [exitCode] = await Promise.race([Promise.all(endings), closed]);
    for (const stream of [child.stdout, child.stderr]) stream!.removeAllListeners('data');
    child.removeAllListeners('close').removeAllListeners('error');
    this.#setBusy(child, false);
    if (++this.#commands === COMMANDS_IN_A_LIFE && child.connected) child.disconnect();
    return {
      stdout: textOf(chunks.stdout),
      stderr: textOf(chunks.stderr),
      all: textOf(chunks.all),
      exitCode: exitCode ?? undefined,
    };
  }

  /** Ends a command that has outlived its test. */
  abandon(): void {
    if (this.isBusy) this.#child?.kill('SIGKILL');
  }

  #start(): ChildProcess {
    const bundle = path.join(path.dirname(this.#launcher), 'main.cjs');
    const child = fork(path.join(import.meta.dirname, 'main.mjs'), [this.#launcher, bundle, END_MARK], {
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
      // V8 would drop the compiled code of commands that have not run lately, and its helper threads only add work.
      execArgv: ['--no-flush-bytecode', '--single-threaded-gc'],
      silent: true,
    });
    for (const stream of [child.stdout, child.stderr]) stream!.setEncoding('utf8');
    this.#commands = 0;
    return (this.#child = child);
  }

  /** An idle one does not keep the test worker alive, and ends when the worker does. */
  #setBusy(child: ChildProcess, isBusy: boolean): void {
    this.isBusy = isBusy;
    const handles = [child, child.channel, ...(child.stdio.slice(0, 3) as Socket[])];
    for (const handle of handles) handle?.[isBusy ? 'ref' : 'unref']();
  }
}
