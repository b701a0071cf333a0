import { messageOf, UserError } from '../../common/errors/user-error.ts';
import { parseDecimal } from '../../common/text/decimal.ts';
import { quote } from '../../common/text/printable.ts';
import type { CheckerKind, OptionsOf, KindSettings } from '../kind-entry.ts';
import type { Judgement } from '../problem.ts';
import { couldNotRun } from './crash.ts';
import { checkerFault, lastLine, type CheckerReply, textOf } from './reply.ts';

const DEFAULT_SCORE_PATTERN = String.raw`(?i)\bscore\s*=\s*([^\s,;]+(?:,\d[^\s,;]*)*)`;

const IN_THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(?!\d)/;
/** A number such as 12,345, which in much of the world has three decimals. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

const PANIC_ADVICE = /^note: run with `RUST_BACKTRACE.*/m;
const MORE_DIGITS = /^(?:[,'’_\u00a0\u202f]\d+)+/;

/** How a score line is read, whether a checker or the solution prints it. */
export const SCORE_LINE_SETTINGS = {
  // The default is not stored, so that improving it does not make every such scorer a new one.
  pattern: {
    type: 'string',
    description:
      'A regular expression for the score line, whose group is the score. The default reads "Score = X".',
    read(pattern: string): string {
      compileScorePattern(pattern);
      return pattern;
    },
  },
  fail_score: { type: 'number', description: 'The score that means a wrong answer, such as 0 or -1.' },
  comma: {
    type: ['thousands', 'decimal'],
    description: 'What a comma in the score means, where it could be either.',
  },
} as const satisfies KindSettings;

const SETTINGS = {
  ...SCORE_LINE_SETTINGS,
  rejects_without_score: {
    type: 'boolean',
    description: 'Whether a reason or a panic with no score line is a wrong answer, and not a judge error.',
  },
} as const satisfies KindSettings;

type ScoreLineOptions = OptionsOf<typeof SETTINGS>;

/** `lacksSetting` marks a fault that is the config's, and not that of the program that printed the score. */
type ScoreLine =
  { score: number; written: string; match: RegExpExecArray } | { fault: string; lacksSetting?: true };

/** Compiles a `pattern`, which may use Rust's and Python's `(?m)`, `(?i)` and `(?P<score>…)`. */
function compileScorePattern(pattern: string): RegExp {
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

/**
 * Reads the last score line of the first text that has one, or returns undefined if none has. `author` is what a
 * fault calls the program that printed it.
 */
export function readScoreLine(
  texts: string[],
  { pattern = DEFAULT_SCORE_PATTERN, comma }: ScoreLineOptions,
  author: string,
): ScoreLine | undefined {
  const expression = compiled.get(pattern) ?? compileScorePattern(pattern);
  compiled.set(pattern, expression);
  const match = texts.map((text) => [...text.matchAll(expression)].at(-1)).find(Boolean);
  if (!match) return undefined;
  const written = match.groups?.score ?? match[1] ?? match[0];
  const named = (text: string): string => `the ${author}'s score ${quote(text)}`;
  const score = parseScore(written.trim(), comma);
  const hasUnclearComma =
    comma === undefined &&
    (score === undefined
      ? parseScore(written.trim(), 'decimal') !== undefined
      : AMBIGUOUS.test(written.trim()));
  if (hasUnclearComma)
    return {
      fault: `${named(written)} has a comma: set comma = "thousands" or "decimal" under [scorer]`,
      lacksSetting: true,
    };
  if (score === undefined) return { fault: `${named(written)} is not a number` };
  const rest = match[0].endsWith(written)
    ? MORE_DIGITS.exec(match.input.slice(match.index + match[0].length))?.[0]
    : undefined;
  if (rest !== undefined) return { fault: `the pattern reads only ${written} of ${named(written + rest)}` };
  return { score, written, match };
}

function readScoreLineReply(reply: CheckerReply, options: ScoreLineOptions): Judgement {
  // stderr comes first, because a tester's stdout may repeat what the solution printed.
  const texts = [textOf(reply.stderr), textOf(reply.stdout)];
  const line = readScoreLine(texts, options, 'checker');
  const failure = `failed with exit code ${reply.code}`;
  if (!line) {
    const mayReject = options.rejectsWithoutScore && !couldNotRun(reply.code, texts[0] ?? '');
    const reason = mayReject && lastLine(...texts.map((text) => text.replace(PANIC_ADVICE, '')));
    if (reason) return { verdict: 'WA', message: reason };
    return checkerFault(reply.code === 0 ? 'printed no score line' : failure, reply);
  }
  if ('fault' in line) return { verdict: 'JE', message: line.fault };
  const { score, written, match } = line;
  if (score === options.failScore) {
    const beforeScoreLine = match.input.slice(0, match.input.lastIndexOf('\n', match.index) + 1);
    const others = texts.filter((text) => text !== match.input);
    return {
      verdict: 'WA',
      message: lastLine(beforeScoreLine, ...others) || `the checker gave the failing score ${written}`,
    };
  }
  return reply.code === 0 ? { verdict: 'AC', score } : checkerFault(failure, reply);
}

export const scoreLineKind = {
  description: "A marathon's scorer or tester, which prints a line with the score.",
  settings: SETTINGS,
  givesScores: true,
  standardArguments: ['{input}', '{output}'],
  readReply: readScoreLineReply,
  rejectingCodes: (): number[] => [],
} satisfies CheckerKind<typeof SETTINGS>;
