// Runs and judges a solution together with its peer: an interactor, or a tester that starts it.
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Clock } from '../../model/problem/rules.ts';
import type { CheckerSpec } from '../../model/problem/tool-spec.ts';
import type { Judgement } from '../../scorer/problem.ts';
import { rejectingCodes } from '../../scorer/replies/index.ts';
import { checkerFault } from '../../scorer/replies/reply.ts';
import { type Exit, type Launch, type Launcher, LaunchError } from '../process/launcher.ts';
import { callFor } from '../programs/tools/checker-call.ts';
import type { ToolCall } from '../programs/tools/toolbox.ts';
import { readExit, runChecker, type Scored, type Scoring, withReplyChecked } from './scoring.ts';

export interface Conversation {
  solution: Exit;
  peer: Exit;
}

export interface Meeting {
  launcher: Launcher;
  launch: Launch;
  /** Where the solution runs, and its supervisor waits for the other side. */
  folder: string;
}

export interface Parties {
  launcher: Launcher;
  launch: Launch;
  checker: CheckerSpec;
  /** The supervisor's executable, which also connects the peer to the solution. */
  supervisor: string;
  temporaryFolder: string;
}

function peerCall({ checker, launch, supervisor }: Parties, scoring: Scoring, meeting: string): ToolCall {
  const folder = path.dirname(meeting);
  const call = {
    ...callFor(checker.tool, scoring),
    extraMs: launch.limits.wallMs,
    reads: [supervisor, folder],
  };
  if (checker.role === 'interactor') {
    const rejections = rejectingCodes(checker, scoring.isScored !== false).reduce(
      (bits, code) => bits + 2 ** code,
      0,
    );
    return { ...call, wrapper: [supervisor, '--interactor', meeting, `${rejections}`] };
  }
  const solution = path.join(folder, 'solution');
  const quoted = [supervisor, '--solution', meeting].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  fs.writeFileSync(solution, `#!/bin/sh\nexec ${quoted.join(' ')}\n`, { mode: 0o700 });
  return { ...call, input: scoring.input, values: { ...call.values, solution } };
}

/** Starts the solution, and `runPeer` once it can be reached. `whyUnmet` is for a peer that never reached it. */
export async function meet<Peer>(
  { launcher, launch, folder }: Meeting,
  runPeer: () => Promise<Peer>,
  signal: AbortSignal,
  whyUnmet: (peer: Peer) => string | undefined,
): Promise<{ solution: Exit; peer: Peer }> {
  signal.throwIfAborted();
  const giveUp = new AbortController();
  const cancel = (): void => giveUp.abort(signal.reason);
  signal.addEventListener('abort', cancel);
  let onListening = (): void => {};
  const listening = new Promise<void>((resolve) => (onListening = resolve));
  const solution = launcher.launch({ ...launch, input: Buffer.alloc(0), folder, onListening }, giveUp.signal);
  const ended = solution.catch(() => {});
  try {
    await Promise.race([listening, solution]);
    const peer = await runPeer();
    signal.throwIfAborted();
    // The socket is removed at the moment of connection.
    if (!fs.existsSync(path.join(folder, 'socket'))) return { solution: await solution, peer };
    throw new LaunchError(whyUnmet(peer));
  } finally {
    giveUp.abort();
    signal.removeEventListener('abort', cancel);
    await ended;
  }
}

/** The meeting's folder lies in a private one, which the solution cannot write to from a sandbox. */
export async function withMeetingFolder<T>(
  temporaryFolder: string,
  work: (meeting: string) => Promise<T>,
): Promise<T> {
  const folder = fs.mkdtempSync(path.join(temporaryFolder, 'arbiter-'));
  try {
    const meeting = path.join(folder, 'work');
    fs.mkdirSync(meeting);
    return await work(meeting);
  } finally {
    // What the solution has made impossible to remove is no reason to lose its verdict.
    await fs.promises.rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}

export function converse(parties: Parties, scoring: Scoring): Promise<Conversation> {
  const { toolbox, contents, signal } = scoring;
  return withMeetingFolder(parties.temporaryFolder, (folder) =>
    meet(
      { ...parties, folder },
      () => toolbox.run(parties.checker.tool, peerCall(parties, scoring, folder), contents, signal),
      signal,
      (peer) => checkerFault('ended without starting the solution', peer).message,
    ),
  );
}

/** Excuses a solution that keeps waiting, or crashes at the end of input, after the tester has finished. */
function untilGameEnded(exit: Exit): Exit {
  const busyMs = Math.min(exit.wallMs, (exit.cpuMs ?? 0) + exit.starvedMs);
  const isExcused = exit.stoppedFor === 'wall' || (exit.stoppedFor === null && exit.outlivedInput);
  return {
    ...exit,
    wallMs: Math.max(exit.wallMs - exit.silentMs, busyMs),
    stoppedFor: isExcused ? 'peer' : exit.stoppedFor,
  };
}

/**
 * Decides the verdict by the first of these that applies: the interactor failed; the peer rejected the
 * solution before it ended; the solution failed; the peer's verdict. A tester's failure ranks below the
 * solution's, which usually causes it.
 */
export async function judgeConversation(
  { solution, peer }: Conversation,
  { countsBothClocks }: Clock,
  failureOf: (exit: Exit) => Judgement | undefined,
  checker: CheckerSpec,
  scoring: Scoring,
): Promise<Scored & { exit: Exit }> {
  const scored = readExit(checker, checker.tool, peer, scoring.isScored);
  const { verdict } = scored.judgement;
  const endsWithGame = checker.role === 'tester' && verdict === 'AC' && !countsBothClocks;
  const exit = endsWithGame ? untilGameEnded(solution) : solution;
  const failure = failureOf(exit);
  const isOverLimit = checker.role === 'tester' && failure !== undefined && failure.verdict !== 'RE';
  const isBroken = verdict === 'JE' && checker.role === 'interactor';
  const rejectedFirst = (verdict === 'WA' || verdict === 'PE') && exit.peerEndedFirst && !isOverLimit;
  if (failure && !isBroken && !rejectedFirst) return { judgement: failure, exit };
  const final =
    verdict === 'AC' && checker.checker
      ? await runChecker(checker, checker.checker, scoring, peer.files.get('output') ?? Buffer.alloc(0))
      : scored;
  return { ...withReplyChecked(final, scoring), exit };
}
