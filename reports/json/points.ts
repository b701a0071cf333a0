import type { Comparison } from '../../analysis/comparison/comparison.ts';
import type { Points } from '../../analysis/points.ts';
import { isOpen } from '../text/points.ts';
import type { ComparisonJson, PointsJson } from './types/parts.ts';

export function pointsJson(points: Points | null): PointsJson {
  if (!points) return {};
  const groups = points.groups.map(
    ({ name, status, earned, max, verdict, cases, passed, blockedBy, fault }) => ({
      name,
      status,
      points: earned,
      maxPoints: max,
      verdict,
      cases,
      passed,
      blockedBy,
      message: fault,
    }),
  );
  return { maxPoints: points.max, pointsFinal: !isOpen(points), groups };
}

export function comparedPointsJson({ base, candidate }: Comparison): Pick<ComparisonJson, 'points'> {
  const [before, after] = [base.points, candidate.points];
  if (!before || !after) return {};
  const groups = after.groups.map(({ name, earned }, index) => ({
    name,
    base: before.groups[index]?.earned ?? 0,
    candidate: earned,
  }));
  return { points: { base: before.earned, candidate: after.earned, groups } };
}
