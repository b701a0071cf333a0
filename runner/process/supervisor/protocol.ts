// The messages between arbiter and its supervisor. Both ends ship together, so there is no versioning.
//
//   request   "run <fields length> <input length>\n", NUL-terminated key=value fields, the files, the input
//   replies   "<length> <kind>\n" and that many bytes: `stdout`, `stderr`, `file <name>`, the notices `listening`
//             and `heartbeat`, and last of all one `report`
//   cancel    close its file descriptor 3: it kills the program's whole tree and exits
//
// A request may be sent while earlier ones are still running. With the option `wait`, its reply may come with theirs.
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import { memoise } from '../../../common/memoise.ts';
import { LF } from '../../../common/text/clean-text.ts';
import type { Variables } from '../../system/host.ts';
import { type Exit, type KillLimits, type Launch, LaunchError, STOP_REASONS } from '../launcher.ts';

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
export function encodeRequest(launch: Launch, replyMayWait: boolean): Buffer[] {
  const { command, env, input, limits, files, onOutput, onListening } = launch;
  const { folder = '', writableFiles = {}, outputs = [] } = launch;
  let fields = `options=${onOutput ? 'live' : ''},${files ? 'collect' : ''},${onListening ? 'interact' : ''},${replyMayWait ? 'wait' : ''}\0folder=${folder}\0`;
  for (const argument of command) fields += `arg=${argument}\0`;
  for (const [name, bytes] of Object.entries(files ?? {})) fields += `file=${bytes.length} ${name}\0`;
  for (const [name, bytes] of Object.entries(writableFiles)) fields += `writable=${bytes.length} ${name}\0`;
  for (const name in launch.caseEnv) fields += `caseEnv=${name}=${launch.caseEnv[name]}\0`;
  for (const name of outputs) fields += `output=${name}\0`;
  const variables = encodeEnv(env);
  const bounds = encodeLimits(limits);
  const fieldsLength = Buffer.byteLength(fields) + variables.length + bounds.length;
  return [
    Buffer.from(`run ${fieldsLength} ${input.length}\n${fields}`),
    variables,
    bounds,
    ...Object.values(files ?? {}),
    ...Object.values(writableFiles),
    input,
  ];
}

export function decodeReport(
  report: Buffer,
  { command, limits }: Launch,
  stdout: Buffer,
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

/** Reassembles replies from chunks that may end anywhere. */
export class ReplyReader {
  readonly #onReply: (kind: string, body: Buffer) => void;
  #header = '';
  #pending: { kind: string; body: Buffer; filled: number } | undefined;

  constructor(onReply: (kind: string, body: Buffer) => void) {
    this.#onReply = onReply;
  }

  push(chunk: Buffer): void {
    let offset = 0;
    while (offset < chunk.length) {
      if (!this.#pending) {
        const newline = chunk.indexOf(LF, offset);
        this.#header += chunk.toString('latin1', offset, newline === -1 ? chunk.length : newline);
        if (newline === -1) return;
        const kind = this.#header.slice(this.#header.indexOf(' ') + 1);
        this.#pending = {
          kind: kind.startsWith('file ') ? Buffer.from(kind, 'latin1').toString() : kind,
          body: Buffer.allocUnsafe(Number.parseInt(this.#header)),
          filled: 0,
        };
        this.#header = '';
        offset = newline + 1;
      }
      const pending = this.#pending;
      const copied = chunk.copy(pending.body, pending.filled, offset);
      pending.filled += copied;
      offset += copied;
      if (pending.filled < pending.body.length) return;
      this.#pending = undefined;
      this.#onReply(pending.kind, pending.body);
    }
  }
}
