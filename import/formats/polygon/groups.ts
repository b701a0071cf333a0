// Points and groups, as `[[groups]]`.
import { groupBy, sum } from '../../../common/collections.ts';
import type { ProblemToml } from '../../draft.ts';
import type { Descriptor, PolygonTest } from './descriptor.ts';

type GroupToml = NonNullable<ProblemToml['groups']>[number];

const UNGROUPED = 'ungrouped';

function pointsByTest(tests: [PolygonTest, ...PolygonTest[]]): Partial<GroupToml> {
  if (tests.some(({ points }) => points !== tests[0].points))
    return { case_points: Object.fromEntries(tests.map(({ name, points }) => [name, points])) };
  const points = Number((tests[0].points * tests.length).toPrecision(12));
  return { cases: tests.map(({ name }) => name), points, aggregate: 'sum' };
}

/** The groups, or undefined if no test earns points. `givesPoints` says that the checker gives partial scores. */
export function readGroups(
  { tests, groups, pointsArePercent }: Descriptor,
  givesPoints: boolean,
): GroupToml[] | undefined {
  const declared = new Map(groups.map((group) => [group.name, group]));
  if (!tests.some(({ points, group = '' }) => points > 0 || declared.get(group)?.points)) return undefined;
  const members = groupBy(tests, ({ group }) => group ?? UNGROUPED);
  const fullScore = pointsArePercent ? 100 : 'points';
  return [...members].map(([name, own]) => {
    const { isComplete = false, points, dependencies = [] } = declared.get(name) ?? {};
    const total = sum(own.map((test) => test.points));
    const cases = own.map((test) => test.name);
    const scoring: Partial<GroupToml> = isComplete
      ? { cases, points: points ?? total, aggregate: givesPoints ? 'min' : undefined }
      : total === 0 && points
        ? { cases, points, aggregate: 'sum' }
        : pointsByTest(own);
    const requires = dependencies.filter((other) => members.has(other));
    return {
      name,
      ...scoring,
      full_score: givesPoints ? fullScore : undefined,
      requires: requires.length > 0 ? requires : undefined,
    };
  });
}
