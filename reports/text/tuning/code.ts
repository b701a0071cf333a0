// The bins' values as a chain of ifs, in the solution's language, to be pasted where it has read its input.
import { extname } from 'node:path/posix';
import { binResultsOf, type Tuning } from '../../../analysis/tuning/result.ts';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { printable } from '../../../common/text/printable.ts';
import type { TunedParam } from '../../../model/runs/tuning.ts';

const namePattern = (): RegExp => /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*/gu;
const numberPattern = (): RegExp => /(?<![\p{L}\p{N}_.])[\d.]+(?:e[+-]?\d+)?/giu;

interface Dialect {
  /** arbiter's expressions are in reals, where the solution's variables may be integers. */
  test(expression: string): string;
  open(test: string | undefined, isFirst: boolean): string;
  end: string;
  close: string[];
}

function asReal(number: string): string {
  return /[.e]/i.test(number) ? number : `${number}.0`;
}

function withBraces(test: Dialect['test'], end: string): Dialect {
  return {
    test,
    open: (condition, isFirst) => `${isFirst ? '' : '} else '}${condition ? `if ${condition} ` : ''}{`,
    end,
    close: ['}'],
  };
}

const LIKE_C = withBraces((expression) => `(${expression.replace(/\s*\/\s*/g, ' * 1.0 / ')})`, ';');
const DIALECTS: Record<string, Dialect> = {
  '.go': withBraces(
    (expression) =>
      expression.includes('/') ? expression.replace(namePattern(), 'float64($&)') : expression,
    '',
  ),
  '.rs': withBraces(
    (expression) => expression.replace(numberPattern(), asReal).replace(namePattern(), '($& as f64)'),
    ';',
  ),
  '.py': {
    test: (expression) =>
      expression
        .replace(/\s*&&\s*/g, ' and ')
        .replace(/\s*\|\|\s*/g, ' or ')
        .replace(/!(?!=)\s*/g, 'not '),
    open: (condition, isFirst) => (condition ? `${isFirst ? 'if' : 'elif'} ${condition}:` : 'else:'),
    end: '',
    close: [],
  },
};

function literalOf(dimension: TunedParam, value: string): string {
  if (dimension.kind !== 'choice') return dimension.kind === 'real' ? asReal(value) : value;
  return dimension.choices.every((choice) => parseDecimal(choice) !== undefined)
    ? value
    : JSON.stringify(value);
}

/** The lines of code that choose each bin's values. There are none without bins. */
export function codeOfBins(tuning: Tuning): string[] {
  const { grouping, space, base } = tuning;
  const bins = binResultsOf(tuning);
  if (!grouping || bins.length === 0) return [];
  const dialect = DIALECTS[extname(base.path)] ?? LIKE_C;
  const by = grouping.by.replace(/(?<![<>=!])=(?!=)/g, '==');
  const branches = (grouping.isCondition ? bins.toReversed() : bins).flatMap(({ below, values }, index) => {
    const test = grouping.isCondition ? by : `${by} < ${below}`;
    return [
      dialect.open(index < bins.length - 1 ? dialect.test(test) : undefined, index === 0),
      ...space.map(
        (dimension) =>
          `    ${dimension.name} = ${literalOf(dimension, values[dimension.name] ?? '')}${dialect.end}`,
      ),
    ];
  });
  return [...branches, ...dialect.close].map(printable);
}
