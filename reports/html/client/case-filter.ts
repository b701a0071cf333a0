// Which cases the table lists, and in what order.
import { isFailure } from '../../../scorer/problem.ts';
import type { Value } from '../page.ts';
import { axesOf, type View } from './view.ts';

type Test = (index: number) => boolean;

const CONDITION = /^(.+?)\s*(<=|>=|==|<|>)\s*(\S+)$/;
const ACCEPTED_SIGNS: Record<string, number[]> = {
  '<': [-1],
  '<=': [-1, 0],
  '==': [0],
  '>=': [0, 1],
  '>': [1],
};

export function subsetsOf({ problem, comparison }: View): { name: string; has: Test }[] {
  const fails: Test = (index) =>
    problem.versions.some(({ cells }) => {
      const verdict = cells[index]?.verdict ?? 'AC';
      return isFailure(verdict) || verdict === 'JE';
    });
  const changed = (name: string, sign: number): { name: string; has: Test }[] =>
    comparison ? [{ name, has: (index) => Math.sign(comparison.changes[index] ?? 0) === sign }] : [];
  return [
    { name: 'all', has: () => true },
    { name: 'failures', has: fails },
    ...changed('gains', 1),
    ...changed('losses', -1),
  ];
}

function testFor(view: View, term: string): Test {
  const [, name, operator = '', operand = ''] = CONDITION.exec(term) ?? [];
  const axis = axesOf(view).find((other) => other.name === name);
  if (axis) {
    return (index) => {
      const value = axis.values[index];
      if (typeof value !== 'number') return operator === '==' && value === operand;
      return ACCEPTED_SIGNS[operator]?.includes(Math.sign(value - Number(operand))) === true;
    };
  }
  const { cases, versions } = view.problem;
  const holds = (text = ''): boolean => text.toLowerCase().includes(term.toLowerCase());
  return (index) =>
    holds(cases[index]) ||
    versions.some(({ cells }) => holds(cells[index]?.verdict) || holds(cells[index]?.message));
}

/** Terms are joined by `&&`. Each is a condition such as `n < 10`, or text from a name, verdict or message. */
export function matcherFor(view: View, query: string): Test {
  const tests = query.split('&&').map((term) => testFor(view, term.trim()));
  return (index) => tests.every((test) => test(index));
}

/** Cases with no value come last either way. */
export function compareKeys(left: Value | null, right: Value | null, direction: number): number {
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  if (typeof left === 'number' && typeof right === 'number') return (left - right) * direction;
  return `${left}`.localeCompare(`${right}`, 'en', { numeric: true }) * direction;
}
