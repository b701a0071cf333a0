// `compare`'s question: which version would do better on more cases like these?
import { groupBy, sum } from '../../common/collections.ts';
import type { SequentialRules } from '../../model/runs/compare-settings.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { change, objectiveOf } from '../objective.ts';
import { sequentialInterval } from '../statistics/confidence-sequence.ts';
import { decide, type Interval } from '../statistics/decision.ts';
import { mean } from '../statistics/numbers.ts';
import { isConfirmed, scoreInterval } from '../statistics/stopping.ts';
import { bounded, type ChangeEstimate, type Comparison, meanChangeOf, toComparison } from './comparison.ts';
import { type Pairing, pairUp, type Side } from './pairing.ts';
import { intervalOnTheseCases } from './repeats.ts';

/** Two equally flaky versions differ in the same direction on a case this many times in a row at most once in 32. */
export const ROUNDS_TO_TRUST_VERDICTS = 3;

type PairedRound = { base: ResultRecord; candidate: ResultRecord }[];

function sequentially(
  metric: ChangeEstimate['metric'],
  samples: number[],
  pairing: Pairing,
  thresholds: SequentialRules,
): ChangeEstimate {
  const interval = bounded(sequentialInterval(samples, thresholds.alpha), pairing);
  return {
    ...thresholds,
    metric,
    samples,
    interval,
    decision: decide(interval, thresholds.margin),
    exact: false,
  };
}

/** How much the mean change could differ if the reused scores were measured again. */
function reuseUncertainty(pairing: Pairing, { drifts }: SequentialRules): Interval {
  const [base = [0, 0], candidate = [0, 0]] = [pairing.base, pairing.candidate].map(({ run }): Interval => {
    const [low, high] = drifts?.[run.id] ?? [0, 0];
    const share = run.results.filter(({ copyOf }) => copyOf !== null).length / run.results.length;
    return [share * Math.min(0, low), share * Math.max(0, high)];
  });
  return [candidate[0] - base[1], candidate[1] - base[0]];
}

/** A contest that takes outputs has no other cases, so all of them must have run, and often enough to show their noise. */
function onFixedInputs(
  { pairs, base, candidate }: Pairing,
  { alpha, isComplete }: SequentialRules,
): Interval | null {
  const showsNoise =
    [base, candidate].every(({ run }) => run.setup.deterministic) ||
    pairs.every(({ scaled }) => scaled.every(({ length }) => length > 1));
  return isComplete !== false && showsNoise ? intervalOnTheseCases(pairs, alpha) : null;
}

function byScores(pairing: Pairing, rules: SequentialRules): ChangeEstimate {
  const samples = pairing.pairs.map(({ sample }) => sample);
  const measured = pairing.candidate.run.setup.rules.takesOutputs
    ? onFixedInputs(pairing, rules)
    : scoreInterval(samples, rules);
  const [low, high] = reuseUncertainty(pairing, rules);
  const interval = bounded(measured && [measured[0] + low, measured[1] + high], pairing);
  const decision = decide(interval, rules.margin);
  const estimate = { ...rules, metric: 'score', samples, interval, decision, exact: false } as const;
  const hasWinner = decision === 'better' || decision === 'worse';
  return hasWinner && !isConfirmed(samples, rules, pairing.failureLoss)
    ? { ...estimate, decision: 'undecided', unconfirmed: decision }
    : estimate;
}

function roundsOf({ pairs }: Pairing): PairedRound[] {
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
  rounds: PairedRound[],
  thresholds: SequentialRules,
  plannedRounds: number,
): ChangeEstimate | undefined {
  const failures = ({ verdict }: ResultRecord): number => Number(isFailure(verdict));
  const nets = rounds.map((round) =>
    mean(round.map(({ base, candidate }) => failures(base) - failures(candidate))),
  );
  const samples = pairing.pairs.map(({ sample }) => sample);
  const isSteady = samples.every(Number.isInteger) && samples.some((sample) => sample !== 0);
  const estimate = { ...sequentially('verdicts', nets, pairing, { ...thresholds, margin: 0 }), samples };
  if (isSteady) {
    if (rounds.length < Math.min(ROUNDS_TO_TRUST_VERDICTS, plannedRounds))
      return { ...estimate, interval: null, decision: 'undecided' };
    const net = meanChangeOf(samples);
    // Equally many broken and fixed cases are not a tie, so the times must not decide.
    return {
      ...estimate,
      exact: true,
      interval: [net, net],
      decision: net === 0 ? 'undecided' : decide([net, net], 0),
    };
  }
  return estimate.decision === 'better' || estimate.decision === 'worse' ? estimate : undefined;
}

function byTime(pairing: Pairing, rounds: PairedRound[], thresholds: SequentialRules): ChangeEstimate {
  const objective = objectiveOf(pairing.candidate.run);
  const total = (round: PairedRound, side: Side): number =>
    sum(round.map((pair) => objective.timeOf(pair[side])));
  const samples = rounds
    .map((round) =>
      round.filter(({ base, candidate }) => !isFailure(base.verdict) && !isFailure(candidate.verdict)),
    )
    .filter((round) => round.length > 0)
    .map((round) => change(total(round, 'base'), total(round, 'candidate'), 'min'));
  const estimate = sequentially('time', samples, pairing, thresholds);
  // Speed does not make up for failing more often.
  const failsMore = Math.sign(meanChangeOf(pairing.pairs.map(({ sample }) => sample)));
  const isOutweighed =
    (estimate.decision === 'better' && failsMore < 0) || (estimate.decision === 'worse' && failsMore > 0);
  return isOutweighed ? { ...estimate, decision: 'undecided' } : estimate;
}

/** Compares two runs whose results were all measured in pairs, in an order that was planned beforehand. */
export function compareRuns(base: RunRecord, candidate: RunRecord, thresholds: SequentialRules): Comparison {
  const pairing = pairUp(base, candidate);
  if (objectiveOf(candidate).isScored) return toComparison(pairing, byScores(pairing, thresholds));
  const rounds = roundsOf(pairing);
  const plannedRounds = candidate.planned / Math.max(pairing.pairs.length, 1);
  return toComparison(
    pairing,
    byVerdicts(pairing, rounds, thresholds, plannedRounds) ?? byTime(pairing, rounds, thresholds),
  );
}

/** The rules for one of several candidates, which each get an equal share of the allowed error (Bonferroni). */
export function rulesForOneOf(
  candidates: number,
  { alpha, margin, precision, isComplete, passedElsewhere, drifts }: SequentialRules,
): SequentialRules {
  return { alpha: alpha / candidates, margin, precision, isComplete, passedElsewhere, drifts };
}

/** Compares each further run with the first, which is the base. */
export function compareAll([base, ...candidates]: RunRecord[], rules: SequentialRules): Comparison[] {
  const own = rulesForOneOf(candidates.length, rules);
  return base ? candidates.map((candidate) => compareRuns(base, candidate, own)) : [];
}
