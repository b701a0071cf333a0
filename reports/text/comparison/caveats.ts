// What a comparison's headline does not say: what was run, what was reused, why it stopped, and what is left open.
import type { CompareResult } from '../../../analysis/comparison/compare-result.ts';
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import { gainInterval } from '../../../analysis/comparison/gain.ts';
import { hasFailed, hasNoScores } from '../../../analysis/comparison/pairing.ts';
import { MIN_SAMPLES } from '../../../analysis/statistics/confidence-sequence.ts';
import { isConfirmed } from '../../../analysis/statistics/stopping.ts';
import { smallest } from '../../../common/collections.ts';
import { capitalised, plural, withThousands } from '../../../common/text/wording.ts';
import type { ReuseBasis } from '../../../model/runs/compare-settings.ts';
import { formatPercent, wholeSeconds } from '../format.ts';
import { describeGroupFaults } from '../points.ts';
import { noteUnchecked } from '../unchecked.ts';
import { describeBaseFailures, failureRateBound, formatInterval, moreNeeded } from './sentences.ts';

const BASES: Record<ReuseBasis, string> = {
  repeats: 'those that ran again gave identical outputs',
  measured: 'the interval allows for how far those that ran again had moved',
  pairs: 'those that ran again agreed with the interrupted comparison',
};
const DAY_MS = 86_400_000;

function describeEarlyStop(
  comparison: Comparison,
  { plannedUnits, settings }: CompareResult,
): string | undefined {
  const { metric, pairs, ties, decision, interval } = comparison;
  if (!settings.stoppedEarly || metric !== 'score' || pairs.every(({ candidate }) => hasFailed(candidate)))
    return undefined;
  const unseen = ties === pairs.length ? 'fails, or differs,' : 'fails';
  const reason =
    decision === 'undecided'
      ? `The other ${plural(plannedUnits - settings.units, 'case')} ${plannedUnits - settings.units === 1 ? 'is' : 'are'} unlikely to settle it: the change could still be anywhere from ${formatInterval(gainInterval(interval, comparison))}.`
      : 'The result is significant.';
  return `${reason} Stopped after ${settings.units} of ${plural(plannedUnits, 'case')}, which cannot exclude that it ${unseen} on up to ${formatPercent(failureRateBound(comparison))} of cases. --no-early-stop runs them all.`;
}

function describeReuse({ base, candidate }: Comparison, { settings }: CompareResult): string | undefined {
  const results = [...base.run.results, ...candidate.run.results];
  const reused = results.filter(({ copyOf }) => copyOf !== null);
  if (reused.length === 0 || candidate.run.rescoreOf !== null) return undefined;
  const ageMs = candidate.run.startedAt - (smallest(reused.map(({ measuredAt }) => measuredAt)) ?? 0);
  const age = ageMs > 2 * DAY_MS ? `${Math.round(ageMs / DAY_MS)} days` : wholeSeconds(ageMs);
  const bases = (settings.reuse?.bases ?? []).flatMap((basis) => BASES[basis] ?? []).join(', or ');
  const ran =
    reused.length < results.length
      ? ` The other ${withThousands(results.length - reused.length)} ran now.`
      : '';
  return `${reused.length} of ${plural(results.length, 'result')} were reused from the history, the oldest ${age} old${bases && `, as ${bases}`}.${ran} --fresh measures them again.`;
}

function describeRefusal({ settings: { reuse } }: CompareResult): string | undefined {
  return reuse?.refusal?.reason === 'drift' && reuse.bases.length === 0
    ? 'No stored score was reused: they vary from run to run by enough to change the answer.'
    : undefined;
}

/** With every case run, the answer is about these cases, which may be too few to rule out a rare failure. */
export function describeLastCase(comparison: Comparison): string | undefined {
  const { decision, metric, samples, isComplete, failureLoss, pairs } = comparison;
  if (!isComplete || metric !== 'score' || decision !== 'better') return undefined;
  // A contest that takes outputs has no other cases.
  if (comparison.candidate.run.setup.rules.takesOutputs) return undefined;
  if (isConfirmed(samples, { ...comparison, isComplete: false }, failureLoss)) return undefined;
  return `The cases ran out, so this is judged on the ${pairs.length} that there are. They cannot exclude that it fails on up to ${formatPercent(failureRateBound(comparison))} of others.`;
}

function describeCasesNeeded(comparison: Comparison): string | undefined {
  const { decision, metric, samples } = comparison;
  if (decision !== 'undecided' || metric === 'verdicts' || samples.length === 0 || hasNoScores(comparison))
    return undefined;
  const [unit, flag] = metric === 'time' ? ['round', '--repeat'] : ['case', '--seeds'];
  const more = moreNeeded(comparison);
  if (more === null)
    return `No practical number of ${unit}s would settle it; a wider --margin would call it the same.`;
  const floor =
    samples.length < MIN_SAMPLES ? `No answer is given on fewer than ${MIN_SAMPLES} ${unit}s. ` : '';
  return `${floor}About ${plural(Number(more.toPrecision(2)), `more ${unit}`)} would settle it, if the change is what it seems (${flag}).`;
}

function describeStarved({ runs }: CompareResult): string | undefined {
  const count = runs.flatMap(({ results }) => results).filter(({ starved }) => starved).length;
  return count === 0
    ? undefined
    : `${plural(count, 'TLE')} came from waiting for a core, and ${count === 1 ? 'is' : 'are'} left out.`;
}

function describeUnchecked({ pairs }: Comparison): string | undefined {
  const count = pairs.filter(({ candidate }) => candidate.shown.verdict === 'UNCHECKED').length;
  return count === 0
    ? undefined
    : `${plural(count, 'case')} with no answer went UNCHECKED: a wrong output there counts as a pass.`;
}

export function caveats(comparison: Comparison, compared: CompareResult): string[] {
  const sentences = [
    describeBaseFailures(comparison),
    ...describeGroupFaults([comparison.base.run, comparison.candidate.run]).map(
      (fault) => `${capitalised(fault)}.`,
    ),
    describeUnchecked(comparison),
    noteUnchecked(comparison.candidate.run.setup.rules),
    describeCasesNeeded(comparison),
    describeEarlyStop(comparison, compared),
    describeLastCase(comparison),
    describeStarved(compared),
    describeReuse(comparison, compared),
    describeRefusal(compared),
  ];
  return sentences.filter((sentence) => sentence !== undefined);
}
