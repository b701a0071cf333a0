// Reads the value of `--group-by` from cases.
import { binsFor, FEWEST_CASES_IN_A_BIN } from '../../../analysis/tuning/bins.ts';
import { forOption, optionError } from '../../../common/errors/user-error.ts';
import { parseGrouping } from '../../../common/expression.ts';
import { suggest } from '../../../common/text/suggest.ts';
import { plural } from '../../../common/text/wording.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { TuningGrouping } from '../../../model/runs/tuning.ts';
import type { CaseSource } from '../../../runner/workspace/cases/case.ts';
import { readFeatures } from '../../../runner/workspace/cases/features/index.ts';
import { namesIn } from '../../plan/expressions.ts';
import type { Scope } from '../../scope/scope.ts';

/** The bins are cut from a sample of this size, as each case has to be generated before anything runs. */
const CASES_SAMPLED = 300;

/** The value of the expression `by` for each case, or undefined where a case has none. */
export async function readValues(
  scope: Scope,
  source: CaseSource,
  cases: CaseRef[],
  by: string,
): Promise<(number | string | boolean | undefined)[]> {
  const features = (await readFeatures(cases, source, scope)).map((measured) => measured.features);
  const known = namesIn(features);
  const grouping = forOption('groupBy', () => parseGrouping(by, (name) => known.has(name)));
  const unknown = grouping.names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw optionError(
      'groupBy',
      `the cases have no feature "${unknown}", and values are chosen before the solution can report one`,
      suggest(unknown, [...known], 'features') ??
        'Name the numbers that start the input in problem.toml: features = ["N", "M"]',
    );
  }
  return features.map((facts) => grouping.valueIn(facts));
}

/** Samples the values to group by. The bins are cut later, once it is known how many cases the budget runs. */
export async function planGrouping(
  scope: Scope,
  source: CaseSource,
  searched: CaseRef[],
  by: string,
): Promise<TuningGrouping> {
  if (source.rules.objective === null)
    throw optionError(
      'groupBy',
      'only a scored problem is tuned by bins',
      'Tune one part at a time, with --where.',
    );
  // The search for all cases begins at the other end.
  const cases = searched.slice(-CASES_SAMPLED);
  const values = await readValues(scope, source, cases, by);
  const sample = cases.flatMap(({ name }, index): [string, number][] =>
    values[index] === undefined ? [] : [[name, Number(values[index])]],
  );
  const grouping = { by, isCondition: values.some((value) => typeof value === 'boolean'), sample, bins: [] };
  if (binsFor(grouping, 0).length > 0) return grouping;
  const distinct = plural(new Set(sample.map(([, value]) => value)).size, 'value');
  throw optionError(
    'groupBy',
    `${by} takes ${distinct} on ${plural(cases.length, 'case')} of the search, which makes no two bins of ${FEWEST_CASES_IN_A_BIN} cases`,
    'Choose more cases, or a feature that varies among them.',
  );
}
