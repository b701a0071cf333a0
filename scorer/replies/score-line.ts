import { messageOf, UserError } from '../../common/errors/user-error.ts';
import { parseDecimal } from '../../common/text/decimal.ts';
import { quote } from '../../common/text/printable.ts';
import type { Judgement } from '../problem.ts';
import { couldNotRun } from './crash.ts';
import { checkerFault, lastLine, type Reply, textOf } from './reply.ts';

const DEFAULT_SCORE_PATTERN = String.raw`(?i)\bscore\s*=\s*([^\s,;]+(?:,\d[^\s,;]*)*)`;

const IN_THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(?!\d)/;
/** A number such as 12,345, which in much of the world has three decimals. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
export const UNCLEAR_COMMA = 'has a comma: set comma = "thousands" or "decimal" under [scorer]';
const PANIC_ADVICE = /^note: run with `RUST_BACKTRACE.*/m;
const MORE_DIGITS = /^(?:[,'’_\u00a0\u202f]\d+)+/;

export interface ScoreLineOptions {
  /** Left out for the default, so that improving that does not make every such scorer a new one. */
  pattern?: string | undefined;
  failScore?: number | undefined;
  /** What a comma in the score is. Needed where it could be either. */
  comma?: 'thousands' | 'decimal' | undefined;
  /** For tools that reject an output with only a reason, or a panic. */
  rejectsWithoutScore?: boolean | undefined;
}

/** Compiles a `pattern`. It may use Rust's and Python's `(?m)`, `(?i)` and `(?P<score>…)`. ^ and $ match at every line. */
export function compileScorePattern(pattern: string): RegExp {
  const [prefix = '', inlineFlags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  try {
    return new RegExp(
      pattern.slice(prefix.length).replaceAll('(?P<', '(?<'),
      [...new Set(`gm${inlineFlags}`)].join(''),
    );
  } catch (error) {
    throw new UserError('config', messageOf(error));
  }
}

function parseScore(text: string, comma: ScoreLineOptions['comma']): number | undefined {
  if (comma !== 'decimal')
    return parseDecimal(text.replace(IN_THOUSANDS, (digits) => digits.replaceAll(',', '')));
  return parseDecimal(text.replace(/\.(?=\d{3}(\.\d{3})*,)/g, '').replace(',', '.'));
}

const compiled = new Map<string, RegExp>();

/** The last score line counts. stderr comes first, because a tester's stdout may repeat the solution's words. */
export function readScoreLineReply(
  reply: Reply,
  { pattern = DEFAULT_SCORE_PATTERN, failScore, comma, rejectsWithoutScore }: ScoreLineOptions,
): Judgement {
  const expression = compiled.get(pattern) ?? compileScorePattern(pattern);
  compiled.set(pattern, expression);
  const texts = [textOf(reply.stderr), textOf(reply.stdout)];
  const match = texts.map((text) => [...text.matchAll(expression)].at(-1)).find(Boolean);
  const reason =
    match || !rejectsWithoutScore ? '' : lastLine(...texts.map((text) => text.replace(PANIC_ADVICE, '')));
  if (reason && !couldNotRun(reply.code, texts[0] ?? '')) return { verdict: 'WA', message: reason };
  if (!match)
    return checkerFault(
      reply.code === 0 ? 'printed no score line' : `failed with exit code ${reply.code}`,
      reply,
    );

  const written = match.groups?.score ?? match[1] ?? match[0];
  const score = parseScore(written.trim(), comma);
  if (
    comma === undefined &&
    (score === undefined
      ? parseScore(written.trim(), 'decimal') !== undefined
      : AMBIGUOUS.test(written.trim()))
  )
    return { verdict: 'JE', message: `the checker's score ${quote(written)} ${UNCLEAR_COMMA}` };
  if (score === undefined)
    return { verdict: 'JE', message: `the checker's score ${quote(written)} is not a number` };
  const rest = match[0].endsWith(written)
    ? MORE_DIGITS.exec(match.input.slice(match.index + match[0].length))?.[0]
    : undefined;
  if (rest !== undefined)
    return {
      verdict: 'JE',
      message: `the pattern reads only ${written} of the checker's score ${quote(written + rest)}`,
    };
  if (score === failScore) {
    const beforeScoreLine = match.input.slice(0, match.input.lastIndexOf('\n', match.index) + 1);
    const others = texts.filter((text) => text !== match.input);
    return {
      verdict: 'WA',
      message: lastLine(beforeScoreLine, ...others) || `the checker gave the failing score ${written}`,
    };
  }
  if (reply.code !== 0) return checkerFault(`failed with exit code ${reply.code}`, reply);
  return { verdict: 'AC', score };
}
