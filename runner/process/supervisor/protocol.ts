// The messages between arbiter and its supervisor. Both ends ship together, so there is no versioning.
//
//   request   "run <fields length> <input length>\n", NUL-terminated key=value fields, the files, the input.
//             A large file or input is named by a `from` field instead, whose value is empty for the last stdout
//   replies   "<length> <kind>\n" and that many bytes: `stdout`, `stderr`, `file <name>`, the notices `listening`
//             and `heartbeat`, and last of all one `report`, or only `skipped`
//   cancel    close its file descriptor 3: it kills the program's whole tree and exits
//
// A request may be sent while earlier ones are still running. With the option `wait`, its reply may come with theirs.
// With `follows`, it is skipped unless the one before, which has the option `leads`, ended well.
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import { type Bytes, inMemory, LARGE_BYTES } from '../../../common/bytes.ts';
import { memoise } from '../../../common/memoise.ts';
import { LF } from '../../../common/text/clean-text.ts';
import type { Variables } from '../../system/host.ts';
import { FileBytes, SpoolWriter } from '../../system/spool.ts';
import {
  type Exit,
  type KillLimits,
  type Launch,
  LaunchError,
  OUTPUT_BEFORE,
  STOP_REASONS,
} from '../launcher.ts';

const SIGNAL_NAMES = new Map(
  // The list is reversed so that the usual name wins where two share a number.
  Object.entries(constants.signals)
    .toReversed()
    .map(([name, number]) => [number, name]),
);

// The same environment and limits come with case after case, so each object is encoded once.
const encodeEnv = memoise((env: Variables) =>
  encodeFields(Object.entries(env).map(([name, value]) => `env=${name}=${value}`)),
);
const encodeLimits = memoise((limits: KillLimits) =>
  encodeFields(Object.entries(limits).map(([name, value]) => `${name}=${Math.ceil(Number(value))}`)),
);

function encodeFields(fields: string[]): Buffer {
  return Buffer.from(fields.map((field) => `${field}\0`).join(''));
}

/** Returns the request in parts, so that nothing large is copied. */
export function encodeRequest(launch: Launch, replyMayWait: boolean, follows = false): Buffer[] {
  const {
    command,
    env,
    input,
    limits,
    files,
    writableFiles,
    onOutput,
    onListening,
    next,
    folder = '',
  } = launch;
  const bodies: Buffer[] = [];
  let given = '';
  let hasLargeFile = false;
  const give = (bytes: Bytes): number => {
    if (bytes === OUTPUT_BEFORE) given += 'from=\0';
    else if (bytes instanceof FileBytes) {
      given += `from=${bytes.path}\0`;
      hasLargeFile = true;
    } else {
      if (bytes.length > 0) bodies.push(inMemory(bytes));
      return bytes.length;
    }
    return 0;
  };
  const giveAll = (key: string, named: Launch['files'] = {}): void => {
    for (const [name, bytes] of Object.entries(named)) {
      const length = give(bytes);
      given += `${key}=${length} ${name}\0`;
    }
  };
  giveAll('file', files);
  giveAll('writable', writableFiles);
  const inputLength = give(input);

  let fields = 'options=';
  if (onOutput) fields += 'live,';
  if (files) fields += hasLargeFile ? 'collect,' : 'collect,memory,';
  if (onListening) fields += 'interact,';
  if (replyMayWait) fields += 'wait,';
  if (next) fields += 'leads,';
  if (follows) fields += 'follows,';
  fields += `\0folder=${folder}\0${given}`;
  for (const argument of command) fields += `arg=${argument}\0`;
  for (const name in launch.caseEnv) fields += `caseEnv=${name}=${launch.caseEnv[name]}\0`;
  for (const name of launch.outputs ?? []) fields += `output=${name}\0`;
  const variables = encodeEnv(env);
  const bounds = encodeLimits(limits);
  const fieldsLength = Buffer.byteLength(fields) + variables.length + bounds.length;
  const parts = [Buffer.from(`run ${fieldsLength} ${inputLength}\n${fields}`), variables, bounds, ...bodies];
  return next ? parts.concat(encodeRequest(next, replyMayWait, true)) : parts;
}

export function decodeReport(
  report: Buffer,
  { command, limits }: Launch,
  stdout: Bytes,
  stderr: Buffer,
  files: Exit['files'],
): Exit {
  const words = report.toString('latin1').split(' ');
  let at = 0;
  const next = (): number => Number(words[++at]);
  const [errno, code, signal] = [next(), next(), next()];
  const [cpuUs, wallUs, waitedUs, silentUs, starvedUs] = [next(), next(), next(), next(), next()];
  if (errno !== 0) throw new LaunchError(`cannot start ${command[0]}: ${getSystemErrorName(-errno)}`);
  const excusedUs = limits.countsPeer ? (limits.wallIsStrict ? 0 : starvedUs) : waitedUs;
  return {
    code: code < 0 ? null : code,
    signal: signal === 0 ? null : (SIGNAL_NAMES.get(signal) ?? `signal ${signal}`),
    stoppedFor: STOP_REASONS.find((reason) => reason === words[0]) ?? null,
    cpuMs: cpuUs / 1000,
    // Time that the program spent computing is never subtracted.
    wallMs: Math.max(wallUs - excusedUs, Math.min(wallUs, cpuUs)) / 1000,
    silentMs: silentUs / 1000,
    starvedMs: starvedUs / 1000,
    memoryKiB: Math.round(next() / 1024),
    stackBytes: next(),
    stackCapBytes: next(),
    peerEndedFirst: next() === 1,
    outlivedInput: next() === 1,
    asleepMs: next() / 1000,
    stdout,
    stderr,
    files,
  };
}

export interface ReplyListener {
  /** Where a large body should go, if not into memory. */
  writerFor(kind: string): SpoolWriter | undefined;
  onReply(kind: string, body: Buffer | SpoolWriter): void;
}

/** Reassembles replies from chunks that may end anywhere. */
export class ReplyReader {
  readonly #listener: ReplyListener;
  #header = '';
  #pending: { kind: string; body: Buffer | SpoolWriter; length: number; filled: number } | undefined;

  constructor(listener: ReplyListener) {
    this.#listener = listener;
  }

  push(chunk: Buffer): void {
    let offset = 0;
    while (offset < chunk.length) {
      if (!this.#pending) {
        const newline = chunk.indexOf(LF, offset);
        this.#header += chunk.toString('latin1', offset, newline === -1 ? chunk.length : newline);
        if (newline === -1) return;
        const words = this.#header.slice(this.#header.indexOf(' ') + 1);
        const kind = words.startsWith('file ') ? Buffer.from(words, 'latin1').toString() : words;
        const length = Number.parseInt(this.#header);
        const writer = length < LARGE_BYTES ? undefined : this.#listener.writerFor(kind);
        this.#pending = { kind, body: writer ?? Buffer.allocUnsafe(length), length, filled: 0 };
        this.#header = '';
        offset = newline + 1;
      }
      const pending = this.#pending;
      const end = Math.min(chunk.length, offset + pending.length - pending.filled);
      if (Buffer.isBuffer(pending.body)) chunk.copy(pending.body, pending.filled, offset, end);
      else pending.body.write(chunk.subarray(offset, end));
      pending.filled += end - offset;
      offset = end;
      if (pending.filled < pending.length) return;
      this.#pending = undefined;
      this.#listener.onReply(pending.kind, pending.body);
    }
  }
}
