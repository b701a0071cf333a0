// What is said beside a ranking.
import { DEFAULT_ALPHA } from '../../analysis/comparison/comparison.ts';
import type { Ranking, RankingRow } from '../../analysis/ranking/ranking.ts';
import { MIN_SAMPLES } from '../../analysis/statistics/confidence-sequence.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { capitalised, listFirst, plural } from '../../common/text/wording.ts';
import { contenderKey } from '../../model/identity.ts';
import type { RankingMethod } from '../../model/problem/rules.ts';
import { isInteractiveScorer } from '../../model/problem/tool-spec.ts';
import { canRescore, type RunHeader } from '../../model/runs/records.ts';
import { describeMismatch } from './comparison/conditions.ts';
import { formatRelative, formatScore } from './format.ts';
import { labelAmong } from './labels.ts';
import { describePoints, isOpen } from './points.ts';
import { type CommandContext, commandLine, FROM_ROOT, pathFrom, shellWord } from './reproduce.ts';
import { printableFacts } from './run-facts.ts';
import { noteUnchecked } from './unchecked.ts';

const NAMES_LISTED = 6;
const RIVALS_NAMED = 2;

export function versionLabel(run: RunHeader): string {
  return labelAmong({ ...run, revision: versionId(run.version) }, []);
}

function listVersions(runs: RunHeader[]): string {
  return listFirst([...new Set(runs.map(versionLabel))], NAMES_LISTED);
}

/** What the figure that decides a scored ranking is called. */
export const FIGURE_NAMES: Record<RankingMethod, string> = {
  relative: 'relative score',
  sum: 'mean score',
  log: 'geometric mean',
  rank: 'rank score',
};

export function explainRanking({ measure, method, isComplete }: Ranking): string {
  if (measure === 'points')
    return 'Ranked by points, then by failures. A + marks points that cases with no result could add to.';
  if (measure === 'passed')
    return 'Ranked by verdicts alone. Stored times drift: to be sure of a difference in speed, use compare.';
  if (measure === 'speed')
    return 'Ranked by failures, then by total time. Relative speed is the fastest time on a case over this one.';
  if (method === 'rank')
    return "A case's rank score is 1 less the share of the versions here that beat it, with a tie as half, and 0 for a failure.";
  const order = {
    relative: '',
    sum: `Ranked by ${isComplete ? 'total' : 'estimated mean'}. `,
    log: 'Ranked by geometric mean. ',
  }[method];
  return `${order}A case's relative score sets it against the best ever recorded on that case, and is 0 for a failure. The ${100 * (1 - DEFAULT_ALPHA)}% intervals are for each mean alone; the paired comparison is the sharper test.`;
}

/** The figure that decided a row's place, and the cases behind it. */
export function describeLead(row: RankingRow, { measure, method, cases }: Ranking): string {
  if (row.points) return describePoints(row.points);
  if (measure !== 'score') return `${row.passed} of ${plural(row.cases, 'case')} passed`;
  const interval = row.interval ? ` (${row.interval.map(formatRelative).join(' to ')})` : '';
  const value =
    row.estimatedMean === null ? formatRelative(row.relative) + interval : formatScore(row.estimatedMean);
  const figure = `a ${FIGURE_NAMES[method]} of ${value}`;
  return `${figure}${row.cases < cases ? `, estimated from ${row.cases} of` : ' on'} ${plural(cases, 'case')}`;
}

/** What the reader must know before trusting the order. */
export function rankingCaveats(ranking: Ranking): string[] {
  const { measure, rows, leftOut, broken, isComplete, cases, sharedCases } = ranking;
  const having = (holds: (row: RankingRow) => unknown): RunHeader[] =>
    rows.filter(holds).map(({ run }) => run);
  const listing = (runs: RunHeader[], opening: string): string | false =>
    runs.length > 0 && `${opening}: ${listVersions(runs)}.`;
  const [first] = rows;
  const mismatch = rows.find((row) => row.mismatch)?.mismatch;
  return printableFacts([
    noteUnchecked(first?.run.setup.rules),
    !isComplete &&
      measure === 'score' &&
      `The versions ran different cases, so their scores are estimated from the cases that they share. Bests are counted on the ${sharedCases} of ${plural(cases, 'case')} that all have run.`,
    measure === 'score' &&
      first?.relative === 1 &&
      first.cases < cases &&
      'The leader is expected to match or beat the best scores on record, so all figures are scaled to give it 100%.',
    measure === 'score' &&
      listing(
        having((row) => row.isLinked && row.cases < Math.min(MIN_SAMPLES, first?.cases ?? 0)),
        `Placed lower than their results suggest, as fewer than ${MIN_SAMPLES} cases may be lucky`,
      ),
    listing(
      having(({ points }) => points && isOpen(points)),
      'Ranked only by the points that they have earned so far',
    ),
    listing(
      having((row) => row.needsLooserLimits),
      "Ranked among themselves, as they need more than the problem's own limits",
    ),
    mismatch &&
      listing(
        having((row) => row.mismatch),
        `Placed by a guess, as they never ran under the leader's conditions (${describeMismatch(mismatch)})`,
      ),
    listing(
      having((row) => !row.isLinked && !row.mismatch),
      'Not ranked, with no case in common with the leaders',
    ),
    listing(leftOut, "Not ranked, with no result that counts for these cases and the problem's own limits"),
    listing(broken, 'Not ranked, as they do not compile'),
  ]);
}

/** The warning about runs of one problem that another scorer judged. Undefined if there are none. */
export function describeOutdated(runs: RunHeader[]): string | undefined {
  const [first] = runs;
  if (!first) return undefined;
  const count = new Set(runs.map(contenderKey)).size;
  const cause = isInteractiveScorer(first.setup.rules.scorer)
    ? 'The problem is interactive'
    : 'Their outputs were cleaned away';
  const advice = runs.some(canRescore)
    ? `To judge their stored outputs again: arbiter rescore ${shellWord(first.problem)}`
    : `${cause}, so rescore cannot judge them again. Run those that matter again, as in: arbiter run ${shellWord(`${first.solution}@${versionId(first.version)}`)}`;
  return printable(
    `the scorer of ${first.problem} has changed, so ${plural(count, 'earlier version')} ${count === 1 ? 'is' : 'are'} left out of rankings and relative scores. ${advice}`,
  );
}

/** The command that races the ranking's leaders. Undefined if the lead is settled. */
export function commandToSettle({ rows, rivals }: Ranking, context: CommandContext): string | undefined {
  const [first] = rows;
  if (!first || rivals.length === 0) return undefined;
  const { path, problem } = first.run;
  return commandLine(context, [
    'best',
    rows.every(({ run }) => run.path === path) ? pathFrom(context, path) : problem,
  ]);
}

export function describeRivals({ rivals }: Ranking): string {
  const labels = rivals.map(({ row }) => versionLabel(row.run));
  return `${listFirst(labels, RIVALS_NAMED)} could be better`;
}

/** Whether an open lead can be settled only on cases that nobody has run yet. */
export function needsNewCases({ rivals }: Ranking): boolean {
  return rivals.every(({ toRun }) => toRun === 'nobody');
}

/** The one sentence for a lead that is not settled, wherever a command is the way to settle it. */
export function describeOpenLead(ranking: Ranking, context: CommandContext): string | undefined {
  const [first] = ranking.rows;
  const command = commandToSettle(ranking, context);
  if (!first || !command) return undefined;
  const advice = needsNewCases(ranking) ? 'To settle it, add cases or --seeds to' : 'To settle it';
  return `The lead of ${versionLabel(first.run)} is not settled: ${describeRivals(ranking)}. ${advice}: ${command}`;
}

/** All that a page says beside a ranking. */
export function rankingNotes(ranking: Ranking, outdated: RunHeader[]): string[] {
  const warning = capitalised(describeOutdated(outdated) ?? '');
  return printableFacts([describeOpenLead(ranking, FROM_ROOT), ...rankingCaveats(ranking), warning]);
}
