// How sure a first place is, and what `best` did to find out.
import { DEFAULT_MARGINS } from '../../analysis/comparison/comparison.ts';
import type { BestFindings } from '../../analysis/findings.ts';
import type { Ranking } from '../../analysis/ranking/ranking.ts';
import { sum } from '../../common/collections.ts';
import { listFirst, plural } from '../../common/text/wording.ts';
import type { Conclusion } from './comparison/conclusion.ts';
import { formatPercent } from './format.ts';
import { describeLead, describeRivals, versionLabel } from './ranking.ts';
import { printableFacts } from './run-facts.ts';

const RUNS_NAMED = 8;

const STOPS: Partial<Record<BestFindings['stopReason'], string>> = {
  futile:
    'The cases that are left are unlikely to change the order. To be sure, the same command goes on with them.',
  budget: 'The budget ran out. The same command goes on from here.',
  interrupted: 'Interrupted. The same command goes on from here.',
};

/** By how much a rival's score could be better. Undefined if nothing bounds that. */
function describeReach({ rivals, measure }: Ranking): string | undefined {
  const reach = Math.max(...rivals.map((rival) => rival.reach));
  return measure === 'score' && Number.isFinite(reach) ? ` by ${formatPercent(reach)} at most` : undefined;
}

export function describeCertainty(ranking: Ranking, margin: number): string | false {
  const { rivals, rows, measure } = ranking;
  if (rows.length === 1) return 'It is the only version with a result.';
  if (measure !== 'score')
    return (
      rivals.length === 0 &&
      (rows[1]?.rank === 1 ? 'It ties for first on verdicts. For speed, use compare.' : 'That is settled.')
    );
  if (rivals.length === 0)
    return `That is settled: with about 95% confidence, no other version is better by more than ${formatPercent(margin)}.`;
  const reach = describeReach(ranking);
  return reach !== undefined && `Another version could be better${reach}.`;
}

/** The first place, and how sure it is. */
export function concludeLead(ranking: Ranking, margin = DEFAULT_MARGINS.score): Conclusion {
  const { rows, rivals, measure } = ranking;
  const [first, second] = rows;
  if (!first) return { tone: 'open', text: 'No version has a result to rank', notes: [] };
  const figure = `With ${describeLead(first, ranking)}.`;
  if (!second)
    return {
      tone: 'neutral',
      text: `${versionLabel(first.run)} is the only version with a result`,
      notes: [figure],
    };
  const isClose =
    measure === 'score' &&
    second.rank > 1 &&
    second.isLinked &&
    (rivals.some(({ row }) => row.run === second.run) || first.relative - second.relative < margin);
  const doubt = isClose ? ', but it is a close call' : rivals.length > 0 ? ', but that is not settled' : '';
  const runnerUp = `${versionLabel(second.run)} follows, with ${describeLead(second, ranking)}.`;
  return {
    tone: rivals.length > 0 ? 'open' : 'neutral',
    text: `${versionLabel(first.run)} ${second.rank === 1 ? 'ties for' : 'ranks'} first of ${plural(rows.length, 'version')}${doubt}`,
    notes: printableFacts([
      isClose ? `${figure} ${runnerUp}` : figure,
      rivals.length > 0
        ? `${describeRivals(ranking)}${describeReach(ranking) ?? ''}.`
        : describeCertainty(ranking, margin),
    ]),
  };
}

/** What the race ran, and why it stopped if it could go on. */
export function describeRaceEnd({ runs, stopReason }: BestFindings): string[] {
  const busiest = runs.toSorted((left, right) => right.results.length - left.results.length);
  const total = sum(runs.map(({ results }) => results.length));
  const counts = busiest.map((run) => `${run.results.length} of ${versionLabel(run)}`);
  const work =
    total === 0
      ? 'It ran nothing.'
      : `It ran ${plural(total, 'case')}: ${listFirst(counts, RUNS_NAMED)}. Any other results are from the history.`;
  return [work, STOPS[stopReason] ?? []].flat();
}
