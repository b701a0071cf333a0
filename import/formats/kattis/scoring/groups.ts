// What both generations of the format's scoring are turned into.
import { smallest } from '../../../../common/collections.ts';
import type { PointsRange } from '../../../../model/problem/groups.ts';
import type { GroupConfig } from '../../../../runner/workspace/config/group-schema.ts';
import { unsupported } from '../../../draft.ts';

export interface PackageScoring {
  groups: GroupConfig[];
  /** Whether the total is the sum of the validator's scores, which an objective can express too. */
  isPlainSum: boolean;
  isBounded: boolean;
  countsSamples: boolean;
  /** The validator's score when it writes none, or undefined. */
  acceptScoreOf: (name: string) => number | undefined;
  /** What a submission in partially_accepted/ must earn. Only the legacy graders define that. */
  partial?: PointsRange | undefined;
}

/** A group whose cases are judged, and earn nothing. */
export function unscoredGroup(name: string): GroupConfig {
  return { name, cases: [name], points: 0 };
}

export function withRequired(groups: GroupConfig[], required: string[]): GroupConfig[] {
  return groups.map((group) => {
    const losesAllByItself = ['all', 'min'].includes(group.aggregate ?? 'all') && !group.reject_points;
    const requires = [...new Set([...(group.requires ?? []), ...required])].filter(
      (name) => name !== group.name || !losesAllByItself,
    );
    return group.points === 0 || requires.length === 0 ? group : { ...group, requires };
  });
}

/** Merges groups into one that earns their minimum. Each must be the minimum of its cases, on the same scale. */
export function leastOf(name: string, groups: GroupConfig[]): GroupConfig {
  const [first] = groups;
  const fits = ({ aggregate = 'all', full_score: fullScore, reject_points: reject }: GroupConfig): boolean =>
    ['all', 'min'].includes(aggregate) &&
    !reject &&
    aggregate === (first?.aggregate ?? 'all') &&
    fullScore === first?.full_score;
  if (!groups.every(fits))
    throw unsupported(
      `score aggregation: the minimum over groups that are scored differently, in data/${name}`,
    );
  const own = new Set(groups.map((group) => group.name));
  const requires = groups.flatMap((group) => group.requires ?? []).filter((other) => !own.has(other));
  return {
    ...first,
    name,
    cases: [name],
    points: smallest(groups.flatMap(({ points }) => points ?? [])) ?? undefined,
    requires: requires.length > 0 ? [...new Set(requires)] : undefined,
  };
}
