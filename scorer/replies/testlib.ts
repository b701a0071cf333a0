import { parseDecimal } from '../../common/text/decimal.ts';
import type { CheckerKind, OptionsOf, KindSettings } from '../kind-entry.ts';
import type { Judgement, Verdict } from '../problem.ts';
import { hasCrashed } from './crash.ts';
import { checkerFault, lastLine, type CheckerReply, textOf } from './reply.ts';

const POINTS_CODE = 7;
const VERDICT_OF = new Map<number, Verdict>([
  [0, 'AC'],
  [1, 'WA'],
  [2, 'PE'],
  [4, 'PE'],
  [8, 'PE'],
]);

/** Checkers give points as a fraction or as a percentage. */
const USUAL_FULL_SCORES = [1, 100];
// testlib's own prefixes for a rejection. What follows may quote the solution, and so may look like a crash.
const REJECTION_PREFIX = /^(wrong answer|wrong output format|unexpected eof) /;

const SETTINGS = {
  full_score: {
    type: 'number',
    exclusiveMinimum: 0,
    description: "The checker's points for a fully right output.",
  },
} as const satisfies KindSettings;

type TestlibOptions = OptionsOf<typeof SETTINGS>;

function judgePoints(
  score: number,
  message: string,
  { fullScore }: TestlibOptions,
  isScored: boolean,
): Judgement {
  const isFull = fullScore === undefined ? USUAL_FULL_SCORES.includes(score) : score >= fullScore;
  if (isScored || isFull) return { verdict: 'AC', score, message };
  const full = fullScore ?? '1 or 100, unless full_score is set';
  return { verdict: 'WA', score, message: `${message} (a pass needs the full points: ${full})` };
}

/** In a pass/fail problem, a partial score is a wrong answer. */
function readTestlibReply(reply: CheckerReply, options: TestlibOptions, isScored: boolean): Judgement {
  const stderr = textOf(reply.stderr);
  const message = lastLine(stderr);
  // _pc(n) exits with code n, so the code says nothing here.
  const partial = /^partially correct \((\d+)\)/m.exec(stderr)?.[1];
  if (partial !== undefined) return { verdict: isScored ? 'AC' : 'WA', score: Number(partial), message };
  if (reply.code === POINTS_CODE) {
    // quitpi puts `points_info=` before the number.
    const score = parseDecimal(/^points (?:points_info=)?(\S+)/m.exec(stderr)?.[1] ?? '');
    return score === undefined
      ? checkerFault('gave points but no number', reply)
      : judgePoints(score, message, options, isScored);
  }
  const verdict = VERDICT_OF.get(reply.code);
  const isBroken =
    verdict !== 'AC' &&
    !REJECTION_PREFIX.test(stderr) &&
    hasCrashed(reply.code, stderr, { mayAssert: false });
  if (verdict === undefined || isBroken) {
    return checkerFault(`failed with exit code ${reply.code}`, reply);
  }
  return { verdict, message: message || (verdict === 'AC' ? '' : 'the checker gave no reason') };
}

export const testlibKind = {
  description: 'A checker or an interactor written with testlib.h.',
  settings: SETTINGS,
  givesScores: true,
  standardArguments: ['{input}', '{output}', '{answer}'],
  readReply: readTestlibReply,
  // Where there are scores, a partial one may come with any exit code.
  rejectingCodes: (isScored): number[] => (isScored ? [] : [1, 2]),
  takesSecondChecker: true,
} satisfies CheckerKind<typeof SETTINGS>;
