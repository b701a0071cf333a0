// What is said beside a ranking.
import { DEFAULT_ALPHA } from '../../analysis/comparison.ts';
import type { BestChoice } from '../../analysis/findings.ts';
import type { Ranking, RankingRow } from '../../analysis/ranking/ranking.ts';
import { MIN_SAMPLES } from '../../analysis/statistics/confidence-sequence.ts';
import { listFirst, plural, printable } from '../../common/printable.ts';
import { versionId } from '../../common/version-id.ts';
import { contenderKey } from '../../model/identity.ts';
import { canRescore, type RunHeader } from '../../model/records.ts';
import { converses } from '../../model/tool-spec.ts';
import { formatRelative, formatScore } from './format.ts';
import { labelAmong } from './labels.ts';
import { describePoints, formatPoints, isOpen } from './points.ts';
import { type CommandContext, commandLine, optionWords, pathFrom, shellWord } from './reproduce.ts';
import { printableFacts } from './run-facts.ts';
import { noteUnchecked } from './unchecked.ts';

const NAMES_LISTED = 6;

export const MEASURE_NAMES = {
  score: 'Relative score',
  speed: 'Relative speed',
  passed: 'Cases passed',
  points: 'Points',
};

export function formatMeasure(row: RankingRow, measure: Ranking['measure']): string {
  if (measure === 'points') return formatPoints(row.points);
  return measure === 'passed' ? `${row.passed}/${row.cases}` : formatRelative(row.relative);
}

/** On some of the cases, where points have no meaning. */
export function formatInGrid(
  row: RankingRow,
  { measure, isSum }: Pick<Ranking, 'measure' | 'isSum'>,
): string {
  if (measure !== 'score') return `${row.passed}/${row.cases}`;
  return isSum ? formatScore(row.estimatedMean) : formatRelative(row.relative);
}

export function versionLabel(run: RunHeader): string {
  return labelAmong({ ...run, revision: versionId(run.version) }, []);
}

function listVersions(runs: RunHeader[]): string {
  return listFirst([...new Set(runs.map(versionLabel))], NAMES_LISTED);
}

export function explainRanking({ measure, isSum, isComplete }: Ranking): string {
  if (measure === 'points')
    return 'Ranked by points, then by failures. A + marks points that cases with no result could add to.';
  if (measure === 'passed')
    return 'Ranked by verdicts alone. Stored times drift: to be sure of a difference in speed, use compare.';
  if (measure === 'speed')
    return 'Ranked by failures, then by total time. Relative speed is the fastest time on a case over this one.';
  const order = isSum ? `Ranked by ${isComplete ? 'total' : 'estimated mean'}. ` : '';
  return `${order}A case's relative score sets it against the best ever recorded on that case, and is 0 for a failure. The ${100 * (1 - DEFAULT_ALPHA)}% intervals are for each mean alone; the paired comparison is the sharper test.`;
}

/** The figure that decided a row's place, and the cases behind it. */
export function describeLead(row: RankingRow, { measure, isSum, cases }: Ranking): string {
  if (row.points) return describePoints(row.points);
  if (measure !== 'score') return `${row.passed} of ${plural(row.cases, 'case')} passed`;
  const interval = row.interval ? ` (${row.interval.map(formatRelative).join(' to ')})` : '';
  const figure = isSum
    ? `a mean score of ${formatScore(row.estimatedMean)}`
    : `a relative score of ${formatRelative(row.relative)}${interval}`;
  return `${figure}${row.cases < cases ? `, estimated from ${row.cases} of` : ' on'} ${plural(cases, 'case')}`;
}

/** What the reader must know before trusting the order. */
export function rankingCaveats({ measure, rows, leftOut, isComplete }: Ranking): string[] {
  const unlinked = rows.filter(({ isLinked }) => !isLinked).map(({ run }) => run);
  const open = rows.filter(({ points }) => points && isOpen(points)).map(({ run }) => run);
  return printableFacts([
    noteUnchecked(rows[0]?.run.setup.rules),
    !isComplete &&
      measure === 'score' &&
      'The versions ran different cases, so their scores are estimated from the cases that they share.',
    open.length > 0 &&
      `Ranked only by the points that they have earned so far: ${listVersions(open)}. Run them on all cases.`,
    unlinked.length > 0 &&
      `Not ranked, with too few cases in common with the leaders: ${listVersions(unlinked)}. Run them on the same cases.`,
    leftOut.length > 0 &&
      `Not ranked, with no result that counts for these cases and the problem's own limits: ${listVersions(leftOut)}.`,
  ]);
}

/** For runs of one problem that another scorer judged. Undefined if there are none. */
export function describeOutdated(runs: RunHeader[]): string | undefined {
  const [first] = runs;
  if (!first) return undefined;
  const count = new Set(runs.map(contenderKey)).size;
  const cause = converses(first.setup.rules.scorer)
    ? 'The problem is interactive'
    : 'Their outputs were cleaned away';
  const advice = runs.some(canRescore)
    ? `To judge their stored outputs again: arbiter rescore ${shellWord(first.problem)}`
    : `${cause}, so rescore cannot judge them again. Run those that matter again, as in: arbiter run ${shellWord(`${first.solution}@${versionId(first.version)}`)}`;
  return printable(
    `the scorer of ${first.problem} has changed, so ${plural(count, 'earlier version')} ${count === 1 ? 'is' : 'are'} left out of rankings and relative scores. ${advice}`,
  );
}

/** The command that measures the two side by side. Undefined if the lead is clear, or there is no runner-up. */
export function commandToSettle(
  { ranking, best, runnerUp, againstRunnerUp, request }: BestChoice,
  context: CommandContext,
): string | undefined {
  const enough = Math.min(MIN_SAMPLES, ranking.cases);
  if (!runnerUp || (againstRunnerUp?.decision === 'better' && againstRunnerUp.pairs.length >= enough))
    return undefined;
  const hasParams = [best, runnerUp].some(({ run }) => Object.keys(run.params).length > 0);
  const nameOf = ({ run }: RankingRow): string =>
    `${pathFrom(context, run.path)}@${hasParams ? `run${run.id}` : versionId(run.version)}`;
  const { problem, cases, sandbox } = best.run.setup.flags;
  return commandLine(context, [
    'compare',
    nameOf(runnerUp),
    nameOf(best),
    ...optionWords({
      problem,
      cases: cases && pathFrom(context, cases),
      seeds: request.seeds,
      genArgs: request.genArgs,
    }),
    ...(sandbox ? ['--sandbox'] : []),
    '--no-early-stop',
  ]);
}
