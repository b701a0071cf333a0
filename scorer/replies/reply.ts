// What a checker leaves when it ends, and how to get a short message from that.
import { printable } from '../../common/text/printable.ts';
import type { Judgement } from '../problem.ts';

const TEXT_BYTES = 1 << 20;
const MESSAGE_LENGTH = 300;
// Notices that a runtime prints by itself, which are no part of the checker's reply.
const RUNTIME_NOTICE =
  /^(Picked up \w+:|(OpenJDK|Java HotSpot).* warning:|WARNING: |NOTE: Picked up|\[[\d.]+s\]\[warning\])/;
// With RUST_BACKTRACE set, a backtrace follows the reason for a panic.
const RUST_BACKTRACE = /^stack backtrace:(\n +(\d+:|at) .*)*(\nnote: Some details.*)?/gm;
const JVM_FRAME = /^(at \S+\([^()]*\)|\.\.\. \d+ more)$/;
const USAGE = /^usage(:| of )/i;

/** The result of a checker that ended by itself. */
export interface CheckerReply {
  code: number;
  stdout: Buffer;
  stderr: Buffer;
  /** The files that the checker left in its folder. */
  files: ReadonlyMap<string, Buffer>;
}

/** The end of a stream as text, without the runtime's notices. A checker's verdict comes last. */
export function textOf(bytes: Buffer | undefined): string {
  if (!bytes?.length) return '';
  const lines = bytes.toString('utf8', Math.max(0, bytes.length - TEXT_BYTES)).split(/\r?\n/);
  return lines
    .filter((line) => !RUNTIME_NOTICE.test(line))
    .join('\n')
    .replace(RUST_BACKTRACE, '');
}

/** Joins the last lines of the first text that has any. A stack trace or usage text after the reason is skipped. */
export function lastLine(...texts: string[]): string {
  const all =
    texts
      .find((text) => text.trim() !== '')
      ?.trim()
      .split(/\s*\n\s*/) ?? [];
  const usage = all.findLastIndex((line) => USAGE.test(line));
  const hasReasonFirst = usage > 0 && !all.slice(usage).some((line) => /\berror:/.test(line));
  const lines = (hasReasonFirst ? all.slice(0, usage) : all).filter((line) => !JVM_FRAME.test(line));
  const words = lines.slice(-3).join(' | ');
  return printable(words.length > MESSAGE_LENGTH ? `${words.slice(0, MESSAGE_LENGTH)}…` : words);
}

/** A colon and a tool's last lines of output, to append to a message. Empty if it printed nothing. */
export function outputSuffix({ stdout, stderr }: Pick<CheckerReply, 'stdout' | 'stderr'>): string {
  const words = lastLine(textOf(stderr), textOf(stdout));
  return words && `: ${words}`;
}

export function checkerFault(what: string, reply: Pick<CheckerReply, 'stdout' | 'stderr'>): Judgement {
  return { verdict: 'JE', message: `the checker ${what}${outputSuffix(reply)}` };
}
