import { parseDecimal } from '../../common/text/decimal.ts';
import { printable } from '../../common/text/printable.ts';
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
  messages: {
    type: 'strings',
    description:
      'Texts that a result mentions if judgemessage.txt has them. Those that solutions declare are added.',
  },
} as const satisfies KindSettings;

type KattisOptions = OptionsOf<typeof SETTINGS>;

/** The line of a result's detail that records a sought text. Its message keeps only the end of judgemessage.txt. */
export function sightingOf(text: string): string {
  return `judgemessage.txt has "${printable(text)}"`;
}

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

  const said = files.get('judgemessage.txt');
  const message = lastLine(textOf(said), textOf(files.get('teammessage.txt')), textOf(stderr));
  const seen = options.messages?.filter((text) => said?.includes(text));
  const sightings = seen && { detail: seen.map(sightingOf).join('\n') };
  if (code === REJECTED)
    return { verdict: 'WA', message: message || 'the checker gave no reason', ...sightings };
  return { message, ...sightings, ...readScore(reply, options, isScored) };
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
