// Parses `and`, `or`, `not` and brackets. jsep cannot, as the terms between them may be free text.
import { UserError } from './errors/user-error.ts';

export type Predicate<Subject> = (subject: Subject) => boolean;

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const MARGINS = /^[ \t\r\n,;]+|[ \t\r\n,;]+$/g;
const NAME_PART = String.raw`[\w$\u0080-\uffff]`;
const TERM_START = String.raw`(?:${NAME_PART}|[.("]|!(?!=))`;
// A feature may be named and, or or not, so each is an operator only where no name can stand.
const NOT = new RegExp(String.raw`^(?:!(?!=)|not(?!${NAME_PART})(?=\s*${TERM_START}))`, 'i');

function connective(symbol: string, word: string): RegExp {
  const whole = `(?<!${NAME_PART})${word}(?!${NAME_PART})`;
  const afterOperand = String.raw`(?<=[^\s+\-*/%<>=!&|]\s*)${whole}(?=\s*(?:${TERM_START}|[-+]|$))`;
  // `5% and -x` is also a remainder, unless there is a comparison on each side.
  const afterPercent = String.raw`(?<=[<>=][^&|]*\d%\s*)${whole}(?=\s*(?:${TERM_START}|[-+][^&|]*[<>=]))`;
  return new RegExp(`${symbol}|${afterOperand}|${afterPercent}`, 'gi');
}

const OR = connective(String.raw`\|\|`, 'or');
const AND = connective('&&', 'and');

/** Blanks out whatever is within quotes or brackets, and keeps the length. */
function outline(text: string): string {
  let depth = 0;
  return text
    .replace(QUOTED, (quoted) => '"'.repeat(quoted.length))
    .replace(/[^]/g, (character) => {
      if (character === ')' && depth > 0) depth--;
      const shown = depth > 0 ? '_' : character;
      if (character === '(') depth++;
      return shown;
    });
}

/** Splits at each `operator`, a global pattern, that is outside quotes and brackets. */
export function splitAt(text: string, operator: RegExp): { parts: string[]; operators: string[] } {
  const matches = [...outline(text).matchAll(operator)];
  const starts = [0, ...matches.map((match) => match.index + match[0].length)];
  const parts = starts.map((start, part) => text.slice(start, matches[part]?.index).replace(MARGINS, ''));
  const operators = matches.map(([found]) => found);
  const empty = parts.indexOf('');
  if (empty !== -1 && operators.length > 0) {
    const place = empty === 0 ? `before ${operators[0]}` : `after ${operators[empty - 1]}`;
    throw new UserError('invalid-value', `something is missing ${place}`);
  }
  return { parts, operators };
}

/** Compiles a condition, in which `not` binds more tightly than `and`, and `and` than `or`. */
export function compileLogic<Subject>(
  source: string,
  compileTerm: (term: string) => Predicate<Subject>,
): Predicate<Subject> {
  const text = source.replace(MARGINS, '');
  for (const [operator, quantifier] of [
    [OR, 'some'],
    [AND, 'every'],
  ] as const) {
    const { parts } = splitAt(text, operator);
    if (parts.length === 1) continue;
    const tests = parts.map((part) => compileLogic(part, compileTerm));
    return (subject) => tests[quantifier]((test) => test(subject));
  }
  if (NOT.test(text)) {
    const test = compileLogic(text.replace(NOT, ''), compileTerm);
    return (subject) => !test(subject);
  }
  if (/^\(_*\)$/.test(outline(text))) return compileLogic(text.slice(1, -1), compileTerm);
  if (text === '') throw new UserError('invalid-value', 'a condition is missing');
  return compileTerm(text);
}
