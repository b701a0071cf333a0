import type { CheckerKind } from '../kind-entry.ts';
import type { Judgement } from '../problem.ts';
import { hasCrashed } from './crash.ts';
import { checkerFault, lastLine, type CheckerReply, textOf } from './reply.ts';

function readExitCodeReply(reply: CheckerReply): Judgement {
  const { code } = reply;
  if (code === 0) return { verdict: 'AC' };
  const stderr = textOf(reply.stderr);
  // A failed assertion is how many such checkers reject an output. Any other exception is their own fault.
  if (hasCrashed(code, stderr, { mayAssert: true }))
    return checkerFault(`failed with exit code ${code}`, reply);
  return {
    verdict: 'WA',
    message: lastLine(stderr, textOf(reply.stdout)) || `the checker gave exit code ${code}`,
  };
}

export const exitCodeKind = {
  description: 'A checker that exits with 0 to accept, and with anything else to reject.',
  settings: {},
  givesScores: false,
  standardArguments: ['{input}', '{output}', '{answer}'],
  readReply: readExitCodeReply,
  rejectingCodes: (): number[] => [1, 2],
} satisfies CheckerKind;
