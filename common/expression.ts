// Parses and evaluates expressions such as `0.1 <= density < 0.2 and height >= 50`, without `eval`.
import jsep from 'jsep';
import { messageOf, unlessThrown, UserError } from './errors/user-error.ts';
import { compileLogic, type Predicate, splitAt } from './logic.ts';

/** A case's features, and whatever else an expression may name. */
export type Facts = Record<string, number | string>;
type Evaluate = (features: Facts) => number;

export interface Condition {
  names: string[];
  holds(features: Facts): boolean;
}

const MAX_LENGTH = 2000;
const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
  ['%', (left, right) => left % right],
]);
const COMPARISONS = new Map<string, (left: number, right: number) => boolean>([
  ['<', (left, right) => left < right],
  ['<=', (left, right) => left <= right],
  ['>', (left, right) => left > right],
  ['>=', (left, right) => left >= right],
  ['==', (left, right) => left === right],
  ['=', (left, right) => left === right],
  ['!=', (left, right) => left !== right],
]);
const COMPARISON = /[<>=!]=|[<>=]/g;
const THOUSANDS = /(?<![\w$.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])/g;
// Matches a percentage. Before a name, a bracket or a plain number, % is the remainder instead.
const PERCENT = /(?<![\w$.])(\d+\.?\d*|\.\d+)%(?=\s*(?:-\s*[\d.]+%\s*)*(?:$|[)*/+]))/g;

function notUnderstood(text: string, reason: string): UserError {
  return new UserError(
    'invalid-value',
    `cannot read "${text}": ${reason}`,
    "For example: '0.1 <= density < 0.2 and height * width >= 2,500'",
  );
}

function compileNumber(expression: jsep.Expression, names: Set<string>): Evaluate {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Literal' && typeof node.value === 'number') {
    const { value } = node;
    return () => value;
  }
  if (node.type === 'Identifier') return compileName(node.name, names);
  if (node.type === 'UnaryExpression' && (node.operator === '-' || node.operator === '+')) {
    const operand = compileNumber(node.argument, names);
    return node.operator === '-' ? (features) => -operand(features) : operand;
  }
  const operate = node.type === 'BinaryExpression' ? ARITHMETIC.get(node.operator) : undefined;
  if (node.type !== 'BinaryExpression' || !operate)
    throw new UserError('invalid-value', 'expected a name, a number or arithmetic (+ - * / %)');
  const [left, right] = [compileNumber(node.left, names), compileNumber(node.right, names)];
  return (features) => operate(left(features), right(features));
}

function compileName(name: string, names: Set<string>): Evaluate {
  names.add(name);
  return (features) => {
    const value = features[name];
    return typeof value === 'number' ? value : Number.NaN;
  };
}

function compileArithmetic(text: string, names: Set<string>): { evaluate: Evaluate; isName: boolean } {
  try {
    const tree = jsep(
      text.replace(THOUSANDS, (number) => number.replaceAll(',', '')).replace(PERCENT, '$1e-2'),
    );
    return { evaluate: compileNumber(tree, names), isName: tree.type === 'Identifier' };
  } catch (error) {
    throw notUnderstood(text, messageOf(error));
  }
}

/**
 * Compiles `a < b` or a chain, and adds to `names`. `isName` tells a name like `max-load` from arithmetic.
 */
export function compileComparison(
  text: string,
  names: Set<string>,
  isName: (side: string) => boolean = () => false,
): Predicate<Facts> {
  const { parts, operators } = splitAt(text, COMPARISON);
  const sides = parts.map((side) =>
    isName(side) ? compileName(side, names) : compileArithmetic(side, names).evaluate,
  );
  if (operators.length === 0) throw notUnderstood(text, 'expected a comparison (< <= > >= == !=)');
  return (features) => {
    const values = sides.map((side) => side(features));
    return operators.every((operator, at) =>
      COMPARISONS.get(operator)?.(values[at] ?? Number.NaN, values[at + 1] ?? Number.NaN),
    );
  };
}

export function checkLength(text: string): void {
  if (text.length > MAX_LENGTH)
    throw new UserError('invalid-value', `it is longer than ${MAX_LENGTH} characters`);
}

function compileTest(text: string, names: Set<string>): Predicate<Facts> {
  return compileLogic(text, (term) => compileComparison(term, names));
}

export function parseCondition(text: string): Condition {
  checkLength(text);
  const names = new Set<string>();
  const holds = compileTest(text, names);
  return { names: [...names], holds };
}

/** What cases are grouped or sorted by. */
export interface Grouping {
  text: string;
  names: string[];
  /** Returns undefined for a case that has no value. */
  valueIn(facts: Facts): number | string | boolean | undefined;
}

/** Groups by one name, which may contain any character and may have text values. */
export function groupingByName(name: string): Grouping {
  return {
    text: name,
    names: [name],
    valueIn: (facts) => (Object.hasOwn(facts, name) ? facts[name] : undefined),
  };
}

/** Parses a name, arithmetic such as `T/N`, or a condition. See `compileComparison` for `isName`. */
export function parseGrouping(text: string, isName: (text: string) => boolean): Grouping {
  if (isName(text)) return groupingByName(text);
  checkLength(text);
  const names = new Set<string>();
  const arithmetic = /[<>=]/.test(text) ? undefined : compileArithmetic(text, names);
  if (arithmetic?.isName) return groupingByName([...names].join());
  const evaluate = arithmetic?.evaluate ?? compileTest(text, names);
  const valueIn: Grouping['valueIn'] = (facts) => {
    const value = [...names].every((name) => Object.hasOwn(facts, name)) ? evaluate(facts) : undefined;
    return typeof value === 'number' && !Number.isFinite(value) ? undefined : value;
  };
  return { text, names: [...names], valueIn };
}

export function isExpression(text: string): boolean {
  return unlessThrown(() => parseGrouping(text, () => false)) !== undefined;
}
