import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { caseGain } from '../../analysis/comparison/gain.ts';
import {
  factsOfPair,
  groupByFeature,
  groupingFor,
  isTimed,
  type Region,
  sampleOf,
} from '../../analysis/comparison/regions.ts';
import type { GroupPoints } from '../../analysis/points.ts';
import type { CaseSummary } from '../../analysis/summary.ts';
import { largest } from '../../common/collections.ts';
import { memoise } from '../../common/memoise.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import { printable } from '../../common/text/printable.ts';
import { KIB } from '../../common/text/units.ts';
import { versionId } from '../../common/text/version-id.ts';
import { asGains, formatInterval, sideNotCompiled } from '../text/comparison/sentences.ts';
import { formatChange } from '../text/format.ts';
import { formatPoints, groupRemark, groupRows } from '../text/points.ts';
import { clip } from '../text/stored-text.ts';
import { concludeComparison, conclusionsOf } from './conclusions.ts';
import { conditionsOf, originOf } from './facts.ts';
import type {
  Axis,
  NamedValues,
  Page,
  PageCell,
  PageComparison,
  PageGroupCell,
  PageProblem,
  PageRegion,
  PageVersion,
  Value,
} from './page.ts';
import { NOT_ON_PAGES, rankingView } from './ranking.ts';
import { contenderOf, labelIn, type ProblemReport, type Report, type ReportedRun } from './report.ts';
import { searchOf } from './search-data.ts';
import { trendChart } from './trend.ts';

const BUILD_LOG_BYTES = 8 * KIB;
// A value that differs on every case makes no groups worth reading.
const MAX_REGIONS = 12;

function shortened(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(6));
}

function toValue(value: Value | boolean): Value {
  return typeof value === 'number' ? value : printable(String(value));
}

function named(values: Record<string, Value>): NamedValues {
  return Object.entries(values).map(([name, value]) => [printable(name), toValue(value)]);
}

function toCell({ shown, score, timeMs, results }: CaseSummary): PageCell {
  return {
    verdict: shown.verdict,
    score: score ?? shown.score,
    timeMs: shown.wallMs > 0 ? shortened(timeMs) : null,
    memoryKiB: largest(results.map(({ memoryKiB }) => memoryKiB)),
    message: printable(shown.message || shown.warning),
    metrics: named(shown.metrics),
    data: named(shown.data),
  };
}

function toVersion(
  { run, label, cases, longestMs, peakKiB, verdicts, points }: ReportedRun,
  names: string[],
): PageVersion {
  const { timeMs, memoryBytes } = run.setup.rules.limits;
  return {
    label,
    id: versionId(run.version),
    run: run.isBaseline ? null : run.id,
    timeLimitMs: timeMs,
    memoryLimitKiB: memoryBytes / KIB,
    longestMs,
    peakKiB,
    buildLog: verdicts.has('CE') ? clip(Buffer.from(run.buildLog), BUILD_LOG_BYTES) : '',
    points: formatPoints(points),
    cells: names.map((name) => {
      const summary = cases.get(name);
      return summary ? toCell(summary) : null;
    }),
  };
}

function toGroupCell(group: GroupPoints | undefined): PageGroupCell | null {
  if (!group) return null;
  const tone = group.status === 'passed' ? 'good' : group.verdict === null ? 'open' : 'bad';
  return { points: formatPoints(group), remark: groupRemark(group), tone };
}

function keysIn(records: object[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record)))];
}

function toAxis(name: string, values: (Value | boolean | undefined)[]): Axis {
  return {
    name: printable(name),
    values: values.map((value) => (value === undefined ? null : toValue(value))),
  };
}

function featuresOf({ contenders }: ProblemReport, names: string[]): Axis[] {
  const features = names.map(
    (name) => contenders.find(({ cases }) => cases.has(name))?.cases.get(name)?.shown.features ?? {},
  );
  return keysIn(features).map((feature) =>
    toAxis(
      feature,
      features.map((values) => (Object.hasOwn(values, feature) ? values[feature] : undefined)),
    ),
  );
}

/** A `[DATA]` value is the base's, and the candidate's only on a case where the base reported none. */
function ownerOf(names: string[], comparison: Comparison, problem: ProblemReport): string | undefined {
  const sides = ['base', 'candidate'] as const;
  const used = new Set(
    comparison.pairs.flatMap((pair) =>
      names.map((name) => sides.find((side) => Object.hasOwn(pair[side].shown.data, name))),
    ),
  );
  const labels = sides
    .filter((side) => used.has(side))
    .map((side) => problem.contenders[contenderOf(problem, comparison[side].run)]?.label);
  return labels.join(', or else ') || undefined;
}

function toRegion({ feature, label, where, cases, decision, change, interval }: Region): PageRegion {
  return {
    feature: printable(feature),
    label: printable(label),
    where: printable(where),
    cases,
    decision,
    change: formatChange(change),
    sign: Math.sign(change),
    interval: formatInterval(interval),
  };
}

function toComparison(comparison: Comparison, problem: ProblemReport, report: Report): PageComparison {
  const pairs = sideNotCompiled(comparison) ? [] : comparison.pairs;
  const [before, after] = [comparison.base.run, comparison.candidate.run];
  // Points belong to groups. A single case only passes or fails.
  const metric = comparison.metric === 'points' ? 'verdicts' : comparison.metric;
  const byName = new Map(pairs.map((pair) => [pair.name, pair]));
  const ordered = caseNamesOf(problem).map((name) => byName.get(name));
  const features = keysIn(pairs.map(({ base }) => base.shown.features));
  const data = keysIn(pairs.flatMap(({ base, candidate }) => [base.shown.data, candidate.shown.data])).filter(
    (name) => !features.includes(name),
  );
  // An expression is one more axis.
  const groupBy = report.compared?.settings.groupBy;
  if (groupBy !== undefined && ![...features, ...data].includes(groupBy)) data.push(groupBy);
  return {
    base: contenderOf(problem, comparison.base.run),
    candidate: contenderOf(problem, comparison.candidate.run),
    metric,
    isEdit: before.path === after.path && before.version !== after.version,
    conclusion: concludeComparison(comparison, report),
    changes: ordered.map((pair) =>
      pair
        ? shortened(
            metric === 'verdicts' || isTimed(pair, comparison)
              ? sampleOf(pair, comparison)
              : caseGain(pair, comparison),
          )
        : null,
    ),
    data: data.map((name) => {
      const grouping = groupingFor(comparison, name);
      const values = ordered.map((pair) => pair && grouping.valueIn(factsOfPair(pair)));
      const reported = grouping.names.filter((other) => !features.includes(other));
      return { ...toAxis(name, values), owner: ownerOf(reported, comparison, problem) };
    }),
    regions: [...features, ...data]
      .map((name) => groupByFeature(comparison, name))
      .filter(({ length }) => length <= MAX_REGIONS)
      .flat()
      .map((region) => toRegion(asGains(region, comparison))),
  };
}

/** The cases' names, in the order of the page's table. */
export const caseNamesOf = memoise(({ contenders }: ProblemReport): string[] =>
  sortNaturally(new Set(contenders.flatMap(({ cases }) => [...cases.keys()])), (name) => name),
);

function casesOfGroup({ contenders }: ProblemReport, name: string, names: string[]): number[] {
  const groups = contenders.flatMap(({ run }) => run.setup.rules.groups ?? []);
  const members = new Set(
    groups.filter((group) => printable(group.name) === name).flatMap(({ cases }) => cases),
  );
  return names.flatMap((other, index) => (members.has(other) ? index : []));
}

function toProblem(problem: ProblemReport, report: Report): PageProblem {
  const names = caseNamesOf(problem);
  return {
    name: printable(problem.name),
    conditions: conditionsOf(problem),
    isScored: problem.rules.objective !== null,
    cases: names.map(printable),
    features: featuresOf(problem, names),
    groupBy: report.compared?.settings.groupBy ?? null,
    versions: problem.contenders.map((contender) => toVersion(contender, names)),
    groups: groupRows(problem.contenders.map(({ points }) => points)).map(({ name, cells }) => ({
      name,
      cases: casesOfGroup(problem, name, names),
      cells: cells.map(toGroupCell),
    })),
    ranking: rankingView(problem.ranking, NOT_ON_PAGES, labelIn(problem)),
    comparisons: problem.comparisons.map((comparison) => toComparison(comparison, problem, report)),
    trends: problem.trends.map(trendChart),
  };
}

export function pageOf(report: Report): Page {
  return {
    conclusions: conclusionsOf(report),
    origin: originOf(report),
    search: searchOf(report.tuning),
    problems: report.problems.map((problem) => toProblem(problem, report)),
  };
}
