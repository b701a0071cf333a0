// Options that hold an expression over the facts of a case.
import { forOption, optionError } from '../../common/errors/user-error.ts';
import {
  type Condition,
  type Facts,
  type Grouping,
  parseCondition,
  parseGrouping,
} from '../../common/expression.ts';
import { suggest } from '../../common/text/suggest.ts';

export function namesIn(facts: Iterable<Facts>): Set<string> {
  const names = new Set<string>();
  for (const own of facts) for (const name of Object.keys(own)) names.add(name);
  return names;
}

function checkNames(option: string, names: string[], known: Set<string>): void {
  const unknown = names.find((name) => !known.has(name));
  if (unknown === undefined) return;
  const hint =
    suggest(unknown, [...known], 'names') ??
    'Name the numbers that start the input in problem.toml: features = ["N", "M"]';
  throw optionError(option, `"${unknown}" is neither a feature nor a [DATA] value`, hint, 'no-cases');
}

export function conditionOn(known: Set<string>, text: string): Condition {
  const condition = parseCondition(text);
  checkNames('where', condition.names, known);
  return condition;
}

export function groupingOn(known: Set<string>, option: string, text: string): Grouping {
  const grouping = forOption(option, () => parseGrouping(text, (name) => known.has(name)));
  checkNames(option, grouping.names, known);
  return grouping;
}
