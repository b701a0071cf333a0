import { parseDecimal } from '../../common/text/decimal.ts';
import type { CheckerKind, OptionsOf, KindSettings } from '../kind-entry.ts';
import type { Judgement } from '../problem.ts';
import { checkerFault, lastLine, type CheckerReply, textOf } from './reply.ts';

const ACCEPTED = 42;
const REJECTED = 43;

const SETTINGS = {
  passes: {
    type: 'integer',
    minimum: 2,
    maximum: 100,
    description: 'The most times that the solution may be run on one case.',
  },
  accept_score: {
    type: 'number',
    description: 'The score when the checker writes none, and what score_multiplier.txt multiplies.',
  },
} as const satisfies KindSettings;

type KattisOptions = OptionsOf<typeof SETTINGS>;

function readScore(reply: CheckerReply, { acceptScore }: KattisOptions, isScored: boolean): Judgement {
  const { files } = reply;
  const [name, other] = ['score.txt', 'score_multiplier.txt'].filter((file) => files.has(file));
  if (name === undefined) return { verdict: 'AC', score: acceptScore };
  if (other !== undefined) return checkerFault(`wrote both ${name} and ${other}`, reply);
  const value = parseDecimal(textOf(files.get(name)).trim());
  if (value === undefined) return checkerFault(`wrote no number in ${name}`, reply);
  if (name === 'score.txt') return { verdict: 'AC', score: value };
  if (value < 0 || value > 1) return checkerFault(`wrote ${value} in ${name}, which takes 0 to 1`, reply);
  return { verdict: isScored || value === 1 ? 'AC' : 'WA', score: value * (acceptScore ?? 1) };
}

/** In a pass/fail problem, a partial score is a wrong answer. */
function readKattisReply(reply: CheckerReply, options: KattisOptions, isScored: boolean): Judgement {
  const { code, files, stderr } = reply;
  if (code !== ACCEPTED && code !== REJECTED)
    return checkerFault(`gave exit code ${code}, and not 42 or 43`, reply);

  const message = lastLine(
    textOf(files.get('judgemessage.txt')),
    textOf(files.get('teammessage.txt')),
    textOf(stderr),
  );
  if (code === REJECTED) return { verdict: 'WA', message: message || 'the checker gave no reason' };
  return { message, ...readScore(reply, options, isScored) };
}

export const kattisKind = {
  description: 'A Kattis output validator, which exits with 42 to accept and with 43 to reject.',
  settings: SETTINGS,
  givesScores: true,
  standardArguments: ['{input}', '{answer}', '{dir}/'],
  readReply: readKattisReply,
  rejectingCodes: (): number[] => [REJECTED],
  nextInputFile: 'nextpass.in',
} satisfies CheckerKind<typeof SETTINGS>;
