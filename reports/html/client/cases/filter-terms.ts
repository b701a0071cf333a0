// The filter is `--where`'s language, with terms for what only a result has: a verdict, a name, a message.
import { UserError } from '../../../../common/errors/user-error.ts';
import { checkLength, compileComparison, type Facts } from '../../../../common/expression.ts';
import { compileLogic, type Predicate } from '../../../../common/logic.ts';
import { suggest } from '../../../../common/text/suggest.ts';
import { KIB } from '../../../../common/text/units.ts';
import { VERDICTS } from '../../../../scorer/problem.ts';
import type { PageVersion, Value } from '../../../view/page.ts';
import { axesOf, formatValue, leadingVersion, type View } from '../view.ts';

type Lookup = (index: number) => Value | null | undefined;

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const WHOLLY_QUOTED = new RegExp(`^${QUOTED}$`);
const EQUALITY = new RegExp(String.raw`^(${QUOTED}|[^<>=!]+?)\s*(==?|!=)\s*(${QUOTED}|[^<>=]+)$`);
const VERDICT_TERM = new RegExp(String.raw`^(?:(.+?)(?:\s*(==?|!=|:)\s*|\s+))?(${VERDICTS.join('|')})$`, 'i');

function unquote(text: string): string {
  return WHOLLY_QUOTED.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text;
}

/** A name or a value as the filter reads it back. */
export function filterWord(text: string): string {
  return /^(?!(?:and|or|not)\b)[\w.-]+$/i.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/** The values that a filter may compare, by name. Of two with one name, the later wins. */
function valuesIn(view: View): Map<string, Lookup> {
  const { problem, comparison } = view;
  const cells = problem.versions[leadingVersion(view)]?.cells ?? [];
  const values = new Map<string, Lookup>();
  const reported = (index: number): [string, Value][] => [
    ...(cells[index]?.data ?? []),
    ...(cells[index]?.metrics ?? []),
  ];
  for (const wanted of new Set(cells.flatMap((_, index) => reported(index).map(([name]) => name))))
    values.set(wanted, (index) => reported(index).find(([name]) => name === wanted)?.[1]);
  if (comparison) values.set('Change', (index) => comparison.changes[index]);
  if (problem.isScored) values.set('Score', (index) => cells[index]?.score);
  values.set('Time', (index) => cells[index]?.timeMs);
  values.set('Memory', (index) => (cells[index]?.memoryKiB ?? Number.NaN) / KIB);
  for (const axis of axesOf(view)) values.set(axis.name, (index) => axis.values[index]);
  for (const version of problem.versions)
    values.set(version.label, (index) => version.cells[index]?.[problem.isScored ? 'score' : 'timeMs']);
  return values;
}

function lookUp(values: Map<string, Lookup>, text: string): Lookup | undefined {
  const name = unquote(text);
  return (
    values.get(name) ?? [...values].findLast(([other]) => other.toLowerCase() === name.toLowerCase())?.[1]
  );
}

/** A solution's name alone stands for all its versions and parameters. */
function versionsNamed({ problem: { versions } }: View, name: string): PageVersion[] {
  if (/^(?:verdict)?$/i.test(name)) return versions;
  const exact = versions.filter(({ label }) => label === name);
  if (exact.length > 0) return exact;
  return versions.filter(({ label, id }) => {
    const [solution] = label.split(/[@ ]/);
    return [solution, id, `${solution}@${id}`].includes(name);
  });
}

/** Reads a term such as `WA`, `a.py WA` or `a.py != AC`. */
function verdictTest(view: View, term: string): Predicate<number> | undefined {
  const [, name = '', operator, verdict] = VERDICT_TERM.exec(term) ?? [];
  const versions = versionsNamed(view, unquote(name));
  if (verdict === undefined || versions.length === 0) return undefined;
  return (index) =>
    versions.some(({ cells }) => {
      const cell = cells[index];
      return cell && (cell.verdict === verdict.toUpperCase()) !== (operator === '!=');
    });
}

function refuseUnknownSolution({ problem }: View, term: string): void {
  const [, name] = VERDICT_TERM.exec(term) ?? [];
  if (name === undefined) return;
  const labels = problem.versions.map(({ label }) => label);
  throw new UserError('invalid-value', `no solution is named "${name}"`, suggest(name, labels, 'solutions'));
}

/** Matches a value that is text, or a number as the table rounds it. */
function shownValueTest(
  view: View,
  values: Map<string, Lookup>,
  term: string,
): Predicate<number> | undefined {
  const [, name = '', operator, operand = ''] = EQUALITY.exec(term) ?? [];
  const valueAt = lookUp(values, name);
  if (!valueAt) return undefined;
  const wanted = unquote(operand);
  const isText = view.problem.cases.some((_, index) => typeof valueAt(index) === 'string');
  const number = Number(wanted);
  if (!isText && Number.isNaN(number) && !/^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/.test(wanted))
    return undefined;
  return (index) => {
    const value = valueAt(index);
    return (value === number || formatValue(value) === wanted) !== (operator === '!=');
  };
}

function comparisonTest(values: Map<string, Lookup>, term: string): Predicate<number> {
  const names = new Set<string>();
  const holds = compileComparison(term, names, (side) => lookUp(values, side) !== undefined);
  const lookups = [...names].map((name) => {
    const valueAt = lookUp(values, name);
    if (valueAt) return { name, valueAt };
    throw new UserError(
      'invalid-value',
      `nothing is named "${name}"`,
      suggest(name, [...values.keys()], 'names'),
    );
  });
  const factsOf = (index: number): Facts =>
    Object.fromEntries(lookups.map(({ name, valueAt }) => [name, valueAt(index) ?? Number.NaN]));
  return (index) => holds(factsOf(index));
}

function textTest({ problem: { cases, versions } }: View, term: string): Predicate<number> {
  const wanted = unquote(term).toLowerCase();
  const holds = (text = ''): boolean => text.toLowerCase().includes(wanted);
  return (index) => holds(cases[index]) || versions.some(({ cells }) => holds(cells[index]?.message));
}

/** The test takes a case's index. Throws a `UserError` for a query that is not understood. */
export function matcherFor(view: View, query: string): Predicate<number> {
  if (query.trim() === '') return () => true;
  checkLength(query);
  const values = valuesIn(view);
  return compileLogic(query, (term) => {
    const known = verdictTest(view, term) ?? shownValueTest(view, values, term);
    if (known) return known;
    const mentions = textTest(view, term);
    if (WHOLLY_QUOTED.test(term)) return mentions;
    try {
      if (/[<>=]/.test(term)) return comparisonTest(values, term);
      refuseUnknownSolution(view, term);
    } catch (error) {
      // Names and messages may hold any character.
      if (!view.problem.cases.some((_, index) => mentions(index))) throw error;
    }
    return mentions;
  });
}
