// Everything that arbiter prints goes through here.
import { Console } from 'node:console';
import { fstatSync, writeFileSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import chalk from 'chalk';
import { printable } from '../../common/text/printable.ts';

function takesColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return stream.isTTY && TERM !== 'dumb';
}

/** Node ignores a short write to a file, which is how a disk that fills up cuts off the last of the output. */
function finishShortWrites(stream: Writable & { fd: number }): void {
  if (!fstatSync(stream.fd).isFile()) return;
  // oxlint-disable-next-line no-underscore-dangle -- the name is Node's
  stream._write = (chunk: Buffer, _encoding, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
}

/** `onLost` is called once for each stream that cannot be written. */
export function setUpOutput(onLost: (name: 'stdout' | 'stderr', error: Error) => void): void {
  // chalk does not read NO_COLOR.
  chalk.level = takesColour(process.stdout) || takesColour(process.stderr) ? 1 : 0;
  // What a user's scorer logs must not end up inside --json.
  globalThis.console = new Console(process.stderr);
  for (const name of ['stdout', 'stderr'] as const) {
    let isLost = false;
    finishShortWrites(process[name]);
    process[name].on('error', (error: NodeJS.ErrnoException) => {
      // A reader that leaves, as `head` does, has all that it wants.
      if (isLost || error.code === 'EPIPE' || error.code === 'ECONNRESET') return;
      isLost = true;
      onLost(name, error);
    });
  }
}

export function forStream(text: string, stream: NodeJS.WriteStream): string {
  return chalk.level === 0 || takesColour(stream) ? text : stripVTControlCharacters(text);
}

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  if (text !== '') stream.write(`${forStream(text, stream)}\n`);
}

export function printJson(document: object): void {
  process.stdout.write(`${JSON.stringify(document)}\n`);
}

export function warn(message: string): void {
  print(`${chalk.yellow('warning:')} ${printable(message)}`, process.stderr);
}
