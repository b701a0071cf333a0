// Other contests' checkers each reply in their own way. This folder reads those replies; it starts nothing.
import type { CheckerKind } from '../kind-entry.ts';
import { type CheckerProtocol, SCORER_KINDS } from '../kinds.ts';
import type { Judgement } from '../problem.ts';
import type { CheckerReply } from './reply.ts';

export function readReply(protocol: CheckerProtocol, reply: CheckerReply, isScored: boolean): Judgement {
  const kind: CheckerKind = SCORER_KINDS[protocol.kind];
  return kind.readReply(reply, protocol, isScored);
}

export function rejectingCodes(protocol: CheckerProtocol, isScored: boolean): number[] {
  const kind: CheckerKind = SCORER_KINDS[protocol.kind];
  return kind.rejectingCodes(isScored);
}
