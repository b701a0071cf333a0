// Runs and judges a solution together with its peer: an interactor, or a tester that starts it.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { NO_BYTES } from '../../../common/bytes.ts';
import { formatDuration } from '../../../common/text/units.ts';
import type { Clock } from '../../../model/problem/rules.ts';
import type { CheckerSpec } from '../../../model/problem/tool-spec.ts';
import type { Judgement } from '../../../scorer/problem.ts';
import { rejectingCodes } from '../../../scorer/replies/index.ts';
import { checkerFault } from '../../../scorer/replies/reply.ts';
import type { Exit, ToolExit } from '../../process/launcher.ts';
import { callFor } from '../../programs/tools/checker-call.ts';
import type { ToolCall } from '../../programs/tools/toolbox.ts';
import { readExit, runChecker, type Scored, type ScoringContext, withReplyChecked } from '../scoring.ts';
import { type Peer, runWithPeer, type SolutionLaunch } from './peer.ts';

export interface Interaction {
  solution: Exit;
  peer: ToolExit;
}

export interface InteractionSetup extends SolutionLaunch {
  checker: CheckerSpec;
  /** The supervisor's executable, which also connects the peer to the solution. */
  supervisor: string;
}

function peerCall(
  { checker, launch, supervisor }: InteractionSetup,
  scoring: ScoringContext,
  socketFolder: string,
): ToolCall {
  const folder = path.dirname(socketFolder);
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
    return { ...call, wrapper: [supervisor, '--interactor', socketFolder, `${rejections}`] };
  }
  const solution = path.join(folder, 'solution');
  const quoted = [supervisor, '--solution', socketFolder].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  fs.writeFileSync(solution, `#!/bin/sh\nexec ${quoted.join(' ')}\n`, { mode: 0o700 });
  return { ...call, input: scoring.input, values: { ...call.values, solution } };
}

export function runInteraction(setup: InteractionSetup, scoring: ScoringContext): Promise<Interaction> {
  const { toolbox, contents, signal } = scoring;
  const peer: Peer<ToolExit> = {
    run: (folder) => toolbox.run(setup.checker.tool, peerCall(setup, scoring, folder), contents, signal),
    whyUnconnected: (exit) => checkerFault('ended without starting the solution', exit).message,
  };
  return runWithPeer(setup, peer, signal);
}

/** A solution counts as blocked once neither it nor its peer has done anything for this long. */
const BLOCKED_MS = 200;

function withDeadlockNamed(failure: Judgement, exit: Exit, { role }: CheckerSpec): Judgement {
  const blockedMs = Math.min(exit.asleepMs, exit.silentMs);
  if (exit.stoppedFor !== 'wall' || blockedMs < BLOCKED_MS) return failure;
  const cause = `It was blocked for the last ${formatDuration(blockedMs)}, while the ${role} sent nothing: flush after each reply, and do not read on to the end of the input`;
  return { ...failure, message: `${failure.message}. ${cause}` };
}

/** Excuses a solution that keeps waiting, or crashes at the end of input, after the tester has finished. */
function withoutWaitAfterTester(exit: Exit): Exit {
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
export async function judgeInteraction(
  { solution, peer }: Interaction,
  { countsBothClocks }: Clock,
  failureOf: (exit: Exit) => Judgement | undefined,
  checker: CheckerSpec,
  scoring: ScoringContext,
): Promise<Scored & { exit: Exit }> {
  const scored = readExit(checker, checker.tool, peer, scoring.isScored);
  const { verdict } = scored.judgement;
  const endsWithTester = checker.role === 'tester' && verdict === 'AC' && !countsBothClocks;
  const exit = endsWithTester ? withoutWaitAfterTester(solution) : solution;
  const failure = failureOf(exit);
  const isOverLimit = checker.role === 'tester' && failure !== undefined && failure.verdict !== 'RE';
  const isBroken = verdict === 'JE' && checker.role === 'interactor';
  const rejectedFirst = (verdict === 'WA' || verdict === 'PE') && exit.peerEndedFirst && !isOverLimit;
  if (failure && !isBroken && !rejectedFirst) {
    // A message that the solution declares counts however the solution ended.
    const detail = [failure.detail, scored.judgement.detail].filter(Boolean).join('\n');
    return { judgement: { ...withDeadlockNamed(failure, exit, checker), detail }, exit };
  }
  const final =
    verdict === 'AC' && checker.checker
      ? await runChecker(checker, checker.checker, scoring, peer.files.get('output') ?? NO_BYTES)
      : scored;
  return { ...withReplyChecked(final, scoring), exit };
}
