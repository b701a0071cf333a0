// One solution's runs, each against the version before it, as every screen shows them.
import { judgedCases } from '../../analysis/comparison/common-cases.ts';
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { gainOf } from '../../analysis/comparison/gain.ts';
import { objectiveOf } from '../../analysis/objective.ts';
import type { TrendPoint } from '../../analysis/trend.ts';
import { largest } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { formatBytes, formatDuration } from '../../common/text/units.ts';
import { versionId } from '../../common/text/version-id.ts';
import { plural } from '../../common/text/wording.ts';
import { hasSameSettings } from '../../model/identity.ts';
import { formatChange, formatDate, formatScore, formatSpeed } from '../text/format.ts';
import { formatPoints } from '../text/points.ts';
import { matchingWords } from '../text/reproduce.ts';
import { printableFacts } from '../text/run-facts.ts';

export interface TrendRow {
  run: number;
  version: string;
  tags: string[];
  date: string;
  compiled: boolean;
  /** The run is of a stored version, and not of the file as it was then. */
  isRerun: boolean;
  passed: number;
  results: number;
  points: string;
  /** From 0 to 1, on the run's own cases: its relative score, or with groups its part of the points. */
  relative: number | null;
  /** The mean and the relative score on the cases that the runs share. Null for a run that lacks some of them. */
  shared: { mean: number | null; relative: number | null };
  longestMs: number | null;
  /** The change from the version before, and what it comes to or why there is none. */
  change: string;
  standing: string;
  /** The run that this one was compared with, and what that showed. */
  base: ({ run: number; version: string } & Pick<Comparison, 'decision' | 'metric'>) | null;
  isRegression: boolean;
  remarks: string;
  /** The step in full, and `remarks` with the tags, for a screen that paints neither. */
  plain: { step: string; notes: string };
}

export interface TrendView {
  solution: string;
  measure: 'score' | 'points' | 'passes';
  /** The runs, the oldest first. */
  rows: TrendRow[];
  /** Says which cases the shared means are over, unless all the runs had the same ones. */
  note: string;
  /** The heading of the runs' scores, and why a ranking's differ. For a page that has both. */
  score: { title: string; caption: string };
}

const NOT_THE_RANKING =
  "Each score is one run's own. A ranking pools all of a version's runs and cases, so its figure can differ.";

const OTHER_SCORER = "Another scorer's scores are left out. To judge those outputs again: arbiter rescore";

function describeStep({ run, step, isRegression }: TrendPoint): [change: string, standing: string] {
  if (!run.compiled && run.results.length > 0) return ['', 'does not compile'];
  if (!step || step.change === null) return ['', step ? 'no case in common' : ''];
  const gained = (step.candidate.total ?? 0) - (step.base.total ?? 0);
  const change = {
    score: formatChange(gainOf(step.change, step)),
    time: formatSpeed(step.change),
    verdicts: '',
    points: `${gained > 0 ? '+' : ''}${formatScore(gained)} points`,
  }[step.metric];
  const standing = printableFacts([
    step.newFailures.length > 0 && plural(step.newFailures.length, 'new failure'),
    isRegression ? 'regression' : step.decision,
    step.mismatch && 'other conditions',
  ]);
  return [change, standing.join(', ')];
}

function remarksOn({ run, hasOtherScorer }: TrendPoint): string {
  const { timeLimit, memoryLimit } = run.setup.flags;
  const { limits } = run.setup.rules;
  return printableFacts([
    hasOtherScorer && 'another scorer',
    run.purpose !== 'run' && run.purpose,
    run.revision !== null && `@${run.revision}`,
    run.status === 'incomplete' && 'incomplete',
    run.setup.flags.debug ? 'debug' : run.setup.build.sanitize && 'sanitized',
    run.setup.flags.warmStart && 'warm start',
    timeLimit !== undefined && `time limit ${formatDuration(limits.timeMs)}`,
    memoryLimit !== undefined && `memory limit ${formatBytes(limits.memoryBytes)}`,
    limits.timeScale !== undefined && `time scale ${limits.timeScale}`,
    ...matchingWords(run.setup.flags),
    run.forgotten && 'forgotten',
    run.rescoreOf !== null && `rescored from run ${run.rescoreOf}`,
    ...Object.entries(run.params).map((setting) => setting.join('=')),
    run.note !== null && `"${run.note}"`,
  ]).join(' ');
}

function noteSharedCases(points: TrendPoint[], cases: number | undefined): string {
  const isMixed = points.some(
    (point) =>
      point.run.compiled && !point.hasOtherScorer && (!point.onSharedCases || point.cases.size !== cases),
  );
  return cases && isMixed
    ? `Means are over the same ${plural(cases, 'case')}, and blank for a run that lacks some of them.`
    : '';
}

export function trendView(points: TrendPoint[]): TrendView {
  const latest = points.at(-1)?.run;
  const cases = points.find((point) => point.onSharedCases)?.onSharedCases?.cases;
  const mostPoints = largest(points.map((point) => point.points?.max ?? point.total)) || 1;
  return {
    solution: printable(latest?.solution ?? ''),
    measure:
      latest && objectiveOf(latest).isScored
        ? 'score'
        : points.some((point) => point.points)
          ? 'points'
          : 'passes',
    note: [noteSharedCases(points, cases), points.some((point) => point.hasOtherScorer) && OTHER_SCORER]
      .filter(Boolean)
      .join(' '),
    score: cases
      ? { title: `Relative on ${plural(cases, 'case')}`, caption: NOT_THE_RANKING }
      : { title: 'Relative', caption: '' },
    rows: points.map((point) => {
      const { run, step, onSharedCases } = point;
      const base = step
        ? {
            run: step.base.run.id,
            version: versionId(step.base.run.version),
            decision: step.decision,
            metric: step.metric,
          }
        : null;
      const [[change, standing], remarks] = [describeStep(point), remarksOn(point)];
      const whole = printableFacts([change, standing]).join(', ');
      return {
        run: run.id,
        version: versionId(run.version),
        tags: run.tags,
        date: formatDate(run.startedAt),
        compiled: run.compiled,
        isRerun: run.revision !== null,
        passed: point.verdicts.get('AC') ?? 0,
        results: run.results.length,
        points: formatPoints(point.points),
        relative: point.points ? point.points.earned / mostPoints : point.relative,
        shared: { mean: onSharedCases?.mean ?? null, relative: onSharedCases?.relative ?? null },
        longestMs: point.longestMs,
        change,
        standing,
        base,
        isRegression: point.isRegression,
        remarks,
        plain: {
          step: base ? `${whole} (@${base.version})` : whole,
          notes: [...run.tags, remarks].join(' ').trim(),
        },
      };
    }),
  };
}

export interface TrendChart extends TrendView {
  /** By run: a number that is equal for runs shown on the same cases, parameters and limits, which a line may join. */
  series: Record<number, number>;
}

export function trendChart(points: TrendPoint[]): TrendChart {
  const keys = points.map(({ run, onSharedCases }) =>
    [
      points.findIndex((other) => hasSameSettings(other.run, run)),
      ...(onSharedCases ? [] : judgedCases(run)),
    ].join(),
  );
  const series = Object.fromEntries(points.map(({ run }, at) => [run.id, keys.indexOf(keys[at] ?? '')]));
  return { ...trendView(points), series };
}
