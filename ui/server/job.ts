// Work that is done in a child process, so that the server always answers and its memory stays small.
import { type ChildProcess, fork } from 'node:child_process';
import type { ErrorJson } from '../../reports/json/types/parts.ts';
import type { Activity } from '../../reports/progress/activity.ts';
import type { Sent } from './requests.ts';

export interface OperationJob {
  kind: Sent<'start'>['operation'];
  options: object;
  activity: Activity;
}

export type QueryJob = { kind: 'ranking'; query: Sent<'ranking'> } | { kind: 'trend'; query: Sent<'trend'> };
export type QueryReply = { answer: unknown } | { error: ErrorJson };

/** What an operation's child is told after its job. */
export type Order = 'start' | 'stop';

export interface JobCommand {
  /** A script that calls `serveJob`, and its arguments. */
  command: [string, ...string[]];
  root: string;
}

/** `onEnd` is called once, after the last reply. The child stops its work if it loses its parent. */
export function startJob<Reply>(
  { command: [script, ...words], root }: JobCommand,
  job: OperationJob | QueryJob,
  onReply: (reply: Reply) => void,
  onEnd: (how: string) => void,
): ChildProcess {
  // In a group of its own, so that a Ctrl-C reaches it once, through the server.
  const child = fork(script, words, {
    cwd: root,
    detached: true,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  let failure: string | undefined;
  child.on('message', (reply) => onReply(reply as Reply));
  child.on('error', (error) => (failure = error.message));
  child.once('close', (code, signal) => onEnd(signal ?? failure ?? `exit code ${code}`));
  child.send({ ...job, root });
  return child;
}
