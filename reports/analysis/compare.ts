// `compare`'s question: which version would do better on more cases like these?
import { groupBy, sum } from '../../common/collections.ts';
import type { ResultRecord, RunRecord } from '../../runner/history/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { sequentialInterval } from '../statistics/confidence-sequence.ts';
import { decide, type Standard } from '../statistics/decision.ts';
import { mean } from '../statistics/numbers.ts';
import { change } from './change.ts';
import { bounded, type Comparison, type Finding, meanChangeOf, toComparison } from './comparison.ts';
import { type Pairing, pairUp } from './pairing.ts';

/** Two equally flaky versions part the same way on a case this many times running at most once in 32. */
export const ROUNDS_TO_TRUST_VERDICTS = 3;

type Round = { base: ResultRecord; candidate: ResultRecord }[];

function sequentially(
  metric: Finding['metric'],
  samples: number[],
  pairing: Pairing,
  standard: Standard,
): Finding {
  const interval = bounded(sequentialInterval(samples, standard.alpha), pairing);
  return {
    ...standard,
    metric,
    samples,
    interval,
    decision: decide(interval, standard.margin),
    exact: false,
  };
}

function roundsOf({ pairs }: Pairing): Round[] {
  const matched = pairs.flatMap((pair) =>
    pair.base.results.flatMap((base, index) => {
      const candidate = pair.candidate.results[index];
      return candidate ? [{ base, candidate }] : [];
    }),
  );
  return [...groupBy(matched, ({ base }) => base.repeat).values()];
}

function byVerdicts(
  pairing: Pairing,
  rounds: Round[],
  standard: Standard,
  plannedRounds: number,
): Finding | undefined {
  const nets = rounds.map((round) =>
    mean(
      round.map(
        ({ base, candidate }) => Number(isFailure(base.verdict)) - Number(isFailure(candidate.verdict)),
      ),
    ),
  );
  const samples = pairing.pairs.map(({ sample }) => sample);
  const isSteady =
    pairing.pairs.every(({ sample }) => Number.isInteger(sample)) && samples.some((sample) => sample !== 0);
  const finding = { ...sequentially('verdicts', nets, pairing, { ...standard, margin: 0 }), samples };
  if (isSteady) {
    if (rounds.length < Math.min(ROUNDS_TO_TRUST_VERDICTS, plannedRounds))
      return { ...finding, interval: null, decision: 'undecided' };
    const net = meanChangeOf(samples);
    // As many cases broken as mended is no tie that time could settle.
    return {
      ...finding,
      exact: true,
      interval: [net, net],
      decision: net === 0 ? 'undecided' : decide([net, net], 0),
    };
  }
  return finding.decision === 'better' || finding.decision === 'worse' ? finding : undefined;
}

function byTime(pairing: Pairing, rounds: Round[], standard: Standard): Finding {
  const total = (round: Round, side: 'base' | 'candidate'): number =>
    sum(round.map((pair) => pair[side].cpuMs ?? pair[side].wallMs));
  const samples = rounds
    .map((round) =>
      round.filter(({ base, candidate }) => !isFailure(base.verdict) && !isFailure(candidate.verdict)),
    )
    .filter((round) => round.length > 0)
    .map((round) => change(total(round, 'base'), total(round, 'candidate'), 'min'));
  const finding = sequentially('time', samples, pairing, standard);
  // Speed does not make up for failing more often.
  const failsMore = Math.sign(meanChangeOf(pairing.pairs.map(({ sample }) => sample)));
  const isOutweighed =
    (finding.decision === 'better' && failsMore < 0) || (finding.decision === 'worse' && failsMore > 0);
  return isOutweighed ? { ...finding, decision: 'undecided' } : finding;
}

/** The runs hold only results that were measured in pairs, in an order that was planned beforehand. */
export function compareRuns(base: RunRecord, candidate: RunRecord, standard: Standard): Comparison {
  const pairing = pairUp(base, candidate);
  if (candidate.setup.rules.objective !== null) {
    return toComparison(
      pairing,
      sequentially(
        'score',
        pairing.pairs.map(({ sample }) => sample),
        pairing,
        standard,
      ),
    );
  }
  const rounds = roundsOf(pairing);
  const plannedRounds = candidate.planned / Math.max(pairing.pairs.length, 1);
  return toComparison(
    pairing,
    byVerdicts(pairing, rounds, standard, plannedRounds) ?? byTime(pairing, rounds, standard),
  );
}

/** The first run is the base. Each candidate gets an equal share of the allowed error (Bonferroni). */
export function compareAll([base, ...candidates]: RunRecord[], { alpha, margin }: Standard): Comparison[] {
  return base
    ? candidates.map((candidate) =>
        compareRuns(base, candidate, { alpha: alpha / candidates.length, margin }),
      )
    : [];
}
