// The one analysis that the HTML, Markdown, CSV and JUnit reports all render.
import {
  type Comparison,
  DEFAULT_ALPHA,
  relabel,
  showsAnything,
} from '../../analysis/comparison/comparison.ts';
import type { Findings, StoredVersions } from '../../analysis/findings.ts';
import { type Ranking, rankRuns } from '../../analysis/ranking/ranking.ts';
import { type RunSummary, summarise } from '../../analysis/summary.ts';
import { compareStored, type TrendPoint } from '../../analysis/trend.ts';
import { groupBy, uniqueBy } from '../../common/collections.ts';
import { memoise } from '../../common/memoise.ts';
import { versionId } from '../../common/text/version-id.ts';
import { contenderKey } from '../../model/identity.ts';
import type { ProblemRules } from '../../model/problem/rules.ts';
import type { ResultRecord, RunHeader, RunRecord } from '../../model/runs/records.ts';
import { labelAmong, labeller } from '../text/labels.ts';

export interface ReportedRun extends RunSummary {
  label: string;
  /** A baseline or an earlier version, which is there only to be compared with. */
  isReference: boolean;
}

export interface ProblemReport {
  name: string;
  rules: ProblemRules;
  contenders: ReportedRun[];
  ranking: Ranking;
  /** The comparisons, with the one that matters most first. */
  comparisons: Comparison[];
  /** One trend for each solution, each with its oldest run first. */
  trends: TrendPoint[][];
}

export interface Report extends Findings {
  problems: ProblemReport[];
}

function asVersion(run: RunRecord): RunRecord {
  return { ...run, revision: run.revision ?? versionId(run.version) };
}

function withDistinctLabels(runs: RunRecord[], isStored: boolean): RunRecord[] {
  const byLabel = groupBy(runs, (run) => labelAmong(run, runs));
  return runs.map((run) => {
    const others = byLabel.get(labelAmong(run, runs))?.filter((other) => other !== run) ?? [];
    const hasOtherVersions = runs.some(({ path, version }) => path === run.path && version !== run.version);
    if (others.length === 0)
      return hasOtherVersions && run.revision === null && isStored ? asVersion(run) : run;
    if (others.some(({ path }) => path !== run.path)) return asVersion({ ...run, solution: run.path });
    // The same version under other limits.
    const isTwin = others.some(({ version }) => version === run.version);
    return isTwin ? { ...run, revision: `${versionId(run.version)} (run ${run.id})` } : asVersion(run);
  });
}

/** Within one command, the leader was picked by these very results, so the allowed error is shared among all pairs. */
function leaderAgainstTheRest(
  runs: RunRecord[],
  { rows }: Ranking,
  stored: StoredVersions | undefined,
): Comparison[] {
  const [leader, ...others] = rows.flatMap(({ run }) => runs.find(({ id }) => id === run.id) ?? []);
  const pairs = (runs.length * (runs.length - 1)) / 2;
  if (!leader) return [];
  return others.map((other) =>
    stored
      ? relabel(stored.compare(other, leader), other, leader)
      : compareStored(other, leader, DEFAULT_ALPHA / pairs),
  );
}

function comparisonsOf(
  runs: [RunRecord, ...RunRecord[]],
  ranking: Ranking,
  trends: TrendPoint[][],
  { compared, gates, versions }: Findings,
): Comparison[] {
  const [first] = runs;
  if (compared) return compared.comparisons;
  if (gates)
    return gates
      .map(({ comparison }) => comparison)
      .filter(({ candidate }) => candidate.run.problem === first.problem);
  // What an interrupted command finished is the quick cases, and so no fair sample.
  if (runs.some(({ status }) => status === 'incomplete')) return [];

  // An edit is judged once, as the history judges it, however many times the report mentions it.
  const named = new Map(runs.map((run) => [contenderKey(run), run]));
  const nameOf = ({ run }: RunSummary): RunRecord | undefined => named.get(contenderKey(run));
  const steps = versions
    ? versions
        .flatMap((own) => (own.problem === first.problem ? own.steps : []))
        .filter((step) => nameOf(step.base) && nameOf(step.candidate))
    : trends
        .flat()
        .flatMap(({ run, step }) =>
          step && runs.some(({ id }) => id === run.id) && (runs.length === 1 || nameOf(step.base))
            ? step
            : [],
        );
  const stored = [
    ...steps.map((step) =>
      relabel(
        step,
        nameOf(step.base) ?? { revision: versionId(step.base.run.version) },
        nameOf(step.candidate) ?? {},
      ),
    ),
    ...leaderAgainstTheRest(
      runs,
      ranking,
      versions?.find((own) => own.problem === first.problem),
    ),
  ];
  return uniqueBy(stored, ({ base, candidate }) =>
    [base, candidate]
      .map(({ run }) => contenderKey(run))
      .toSorted()
      .join(),
  ).filter(showsAnything);
}

function isAlike(left: ResultRecord, right: ResultRecord | undefined): boolean {
  return left.case === right?.case && left.verdict === right.verdict && left.score === right.score;
}

/** Whether `whole` has exactly the results of `part` on the cases of `part`. */
function holds(whole: RunRecord, part: RunRecord): boolean {
  const names = new Set(part.results.map((result) => result.case));
  const [left = [], right = []] = [whole, part].map(({ results }) =>
    results
      .filter((result) => names.has(result.case) && !result.starved)
      .filter((result, at, all) => !isAlike(result, all[at - 1])),
  );
  return left.length === right.length && left.every((result, at) => isAlike(result, right[at]));
}

/** Finds the run itself, or else one of the same contender with the same results. A baseline matches only itself. */
function indexAmong(runs: RunRecord[], wanted: RunHeader | RunRecord): number {
  const isBaseline = 'isBaseline' in wanted ? wanted.isBaseline : undefined;
  const fits = (run: RunRecord): boolean =>
    run.isBaseline === isBaseline && (isBaseline ?? (!('results' in wanted) || holds(run, wanted)));
  const exact = runs.findIndex((run) => run.id === wanted.id && fits(run));
  if (exact !== -1 || isBaseline) return exact;
  return runs.findIndex(
    (run) => run.version === wanted.version && contenderKey(run) === contenderKey(wanted) && fits(run),
  );
}

/**
 * The sides of comparisons that no run of the report holds. They are added, so that headline, cells and pictures
 * show the same results.
 */
function referencesOf(runs: RunRecord[], comparisons: Comparison[]): RunRecord[] {
  const references: RunRecord[] = [];
  for (const { base, candidate } of comparisons) {
    for (const [{ run }, other] of [
      [base, candidate],
      [candidate, base],
    ] as const) {
      if (indexAmong([...runs, ...references], run) !== -1) continue;
      const isTwin =
        !run.isBaseline &&
        [...runs, ...references].some((own) => !own.isBaseline && contenderKey(own) === contenderKey(run));
      references.push(
        isTwin
          ? { ...run, revision: `${versionId(run.version)} (against ${versionId(other.run.version)})` }
          : run,
      );
    }
  }
  return references;
}

function analyseProblem(
  runs: [RunRecord, ...RunRecord[]],
  allTrends: TrendPoint[][],
  findings: Findings,
): ProblemReport {
  const [{ problem, setup }] = runs;
  const trends = allTrends.filter(([first]) => first?.run.problem === problem);
  const stored = findings.versions?.find((own) => own.problem === problem);
  const ranking = stored?.ranking ?? findings.compared?.ranking() ?? rankRuns(runs);
  const comparisons = comparisonsOf(runs, ranking, trends, findings);
  const references = referencesOf(runs, comparisons);
  const all = [...runs, ...references];
  const labelOf = labeller(all);
  const contenders = all.map((run) => ({
    ...summarise(run),
    label: labelOf(run),
    isReference: !runs.includes(run),
  }));
  return { name: problem, rules: setup.rules, contenders, ranking, comparisons, trends };
}

export function analyse(findings: Findings, trends: TrendPoint[][]): Report {
  const runs = findings.compared?.runs ?? findings.runs;
  const problems = [...groupBy(runs, ({ problem }) => problem).values()].flatMap((ofProblem) => {
    const [first, ...others] = withDistinctLabels(ofProblem, findings.versions !== undefined);
    return first ? [analyseProblem([first, ...others], trends, findings)] : [];
  });
  return { ...findings, runs, problems };
}

const placesOf = memoise((_problem: ProblemReport) => new Map<RunHeader, number>());

export function contenderOf(problem: ProblemReport, run: RunHeader): number {
  const places = placesOf(problem);
  const place =
    places.get(run) ??
    indexAmong(
      problem.contenders.map((contender) => contender.run),
      run,
    );
  places.set(run, place);
  return place;
}

/** The runs that the report is about, without those that are only there to be compared with. */
export function subjectsOf({ contenders }: ProblemReport): ReportedRun[] {
  return contenders.filter(({ isReference }) => !isReference);
}

export function labelIn(problem: ProblemReport): (run: RunHeader) => string {
  return (run) => problem.contenders[contenderOf(problem, run)]?.label ?? '';
}
