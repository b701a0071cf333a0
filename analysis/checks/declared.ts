// Checks a run against the points and verdicts that its solution declares.
import type { PointsRange, VerdictRule } from '../../model/problem/groups.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import { countsAs, isUnexpectedVerdict, missedVerdict } from '../../scorer/expectation.ts';
import { isFailure, type Verdict } from '../../scorer/problem.ts';
import { sightingOf } from '../../scorer/replies/kattis.ts';
import { pointsOfRun } from '../objective.ts';
import { SCORE_TOLERANCE, type PointsTotal } from '../points.ts';

/** A declaration that a run did not meet. `group` is null if it is about the whole problem. */
export type Mismatch = { group: string | null } & (
  | { kind: 'points'; declared: PointsRange; tally: PointsTotal }
  | { kind: 'missed'; verdicts: Verdict[] }
  | { kind: 'unsaid'; message: string }
  | { kind: 'unexpected'; verdict: Verdict; case: string; declared: Verdict[] }
);

/** Whether the points are in the range, or could still be once the remaining cases have run. */
function canMeet({ earned, possible }: PointsTotal, range: PointsRange): boolean {
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = range;
  const slack = SCORE_TOLERANCE * Math.max(1, earned);
  return possible >= min - slack && earned <= max + slack && possible > above && earned < below;
}

function ofPoints(group: string | null, declared?: PointsRange, tally?: PointsTotal): Mismatch[] {
  return declared && tally && !canMeet(tally, declared) ? [{ group, kind: 'points', declared, tally }] : [];
}

function ofVerdicts({ setup, results }: RunRecord, group: string, declared: Verdict[]): Mismatch[] {
  const cases = new Set(setup.rules.groups?.find(({ name }) => name === group)?.cases);
  const own = results.filter((result) => cases.has(result.case));
  const stray = own.find(({ verdict }) => isFailure(verdict) && isUnexpectedVerdict(verdict, declared));
  if (stray) return [{ group, kind: 'unexpected', verdict: stray.verdict, case: stray.case, declared }];
  const isWhole = new Set(own.map((result) => result.case)).size === cases.size;
  const verdict = isWhole ? missedVerdict(own, declared) : undefined;
  return verdict ? [{ group, kind: 'missed', verdicts: [verdict] }] : [];
}

export function hasMessage({ detail }: ResultRecord, message: string): boolean {
  return detail.split('\n').includes(sightingOf(message));
}

function ofRule(
  { results }: RunRecord,
  { patterns, permitted, required, message, ...rule }: VerdictRule,
): Mismatch[] {
  const group = patterns?.join(' ') ?? null;
  const cases = new Set(rule.cases);
  const own = results.filter((result) => cases.has(result.case) && result.verdict !== 'JE');
  const isAmong = (verdict: Verdict, listed: Verdict[]): boolean =>
    listed.some((one) => countsAs(verdict, one));
  const stray = permitted && own.find(({ verdict }) => !isAmong(verdict, permitted));
  if (stray)
    return [{ group, kind: 'unexpected', verdict: stray.verdict, case: stray.case, declared: permitted }];
  if (new Set(own.map((result) => result.case)).size < cases.size) return [];
  if (required && !own.some(({ verdict }) => isAmong(verdict, required)))
    return [{ group, kind: 'missed', verdicts: required }];
  return message && !own.some((result) => hasMessage(result, message))
    ? [{ group, kind: 'unsaid', message }]
    : [];
}

export function mismatchesOf(run: RunRecord): Mismatch[] {
  const { declared } = run.setup;
  if (!declared || !run.compiled) return [];
  const ofRules = declared.verdicts?.flatMap((rule) => ofRule(run, rule)) ?? [];
  const points = pointsOfRun(run);
  if (!points) return ofRules;
  const totals = new Map(points.groups.map((group) => [group.name, group]));
  return [
    ...ofRules,
    ...ofPoints(null, declared.points, points),
    ...declared.groups.flatMap(({ name, expect, points: range }) => [
      ...ofPoints(name, range, totals.get(name)),
      ...(expect ? ofVerdicts(run, name, expect) : []),
    ]),
  ];
}
