// Plays made-up comparisons through the same stopping rule as `compare`.
import { DEFAULT_ALPHA, DEFAULT_MARGINS } from '../analysis/comparison/comparison.ts';
import { nextLook } from '../analysis/statistics/confidence-sequence.ts';
import { decide, type Decision } from '../analysis/statistics/decision.ts';
import { mean } from '../analysis/statistics/numbers.ts';
import {
  isConfirmed,
  SCORE_PRECISION,
  scoreInterval,
  stopReasonOf,
} from '../analysis/statistics/stopping.ts';
import type { Random } from '../common/random.ts';

/** Each draw is one pair's change. */
export interface Scenario {
  name: string;
  truth: number;
  draw(random: Random): number;
}

export interface Trial {
  decision: Decision;
  pairs: number;
  observed: number;
  coversAtStop: boolean;
  /** At every look up to the last pair, had it never stopped. */
  coversAlways: boolean;
}

const PERCENT = 0.01;
const normal = (random: Random): number => PERCENT * random.normal();
const studentT3 = (random: Random): number =>
  normal(random) / (Math.hypot(random.normal(), random.normal(), random.normal()) / Math.sqrt(3));
const chance = (random: Random, rate: number): number => Number(random.next() < rate);

function withFailures(random: Random, baseRate: number, candidateRate: number, otherwise: number): number {
  const [base, candidate] = [chance(random, baseRate), chance(random, candidateRate)];
  return base || candidate ? base - candidate : otherwise;
}

export const IDENTICAL: Scenario[] = [
  { name: 'identical: normal noise', truth: 0, draw: normal },
  { name: 'identical: heavy tails (t, 3 degrees)', truth: 0, draw: studentT3 },
  { name: 'identical: 90% ties', truth: 0, draw: (random) => chance(random, 0.1) * normal(random) },
  {
    name: 'identical: ±1 point, half ties',
    truth: 0,
    draw: (random) => PERCENT * (chance(random, 0.5) - chance(random, 0.5)),
  },
  {
    name: 'identical: each fails 1%',
    truth: 0,
    draw: (random) => withFailures(random, 0.01, 0.01, normal(random)),
  },
];

export const GAIN: Scenario = {
  name: '1% gain, 1% deviation',
  truth: PERCENT,
  draw: (random) => PERCENT + normal(random),
};

export const OTHERS: Scenario[] = [
  { name: '0.3% gain, 1% deviation', truth: 0.003, draw: (random) => 0.003 + normal(random) },
  {
    name: 'equal means, skewed (exponential)',
    truth: 0,
    draw: (random) => PERCENT * (-Math.log(1 - random.next()) - 1),
  },
  {
    name: 'equal means, skewed (lognormal)',
    truth: 0,
    draw: (random) =>
      (PERCENT * (Math.exp(random.normal()) - Math.exp(0.5))) / Math.sqrt(Math.E * (Math.E - 1)),
  },
  {
    name: '1% gain on 5% of cases, else ties',
    truth: 0.05 * PERCENT,
    draw: (random) => PERCENT * chance(random, 0.05),
  },
  {
    name: 'no gain, candidate alone fails 1%',
    truth: -0.01,
    draw: (random) => withFailures(random, 0, 0.01, normal(random)),
  },
  {
    name: '1% gain, candidate alone fails 2%',
    truth: 0.98 * PERCENT - 0.02,
    draw: (random) => withFailures(random, 0, 0.02, PERCENT + normal(random)),
  },
];

const RULES = { alpha: DEFAULT_ALPHA, margin: DEFAULT_MARGINS.score, precision: SCORE_PRECISION };

/** `sampleAt` gives each pair's change. Unless it `goesOn` to the last pair, `coversAlways` ends at the stop. */
function play(sampleAt: (index: number) => number, truth: number, maxPairs: number, goesOn: boolean): Trial {
  const samples: number[] = [];
  let stop: Omit<Trial, 'coversAlways'> | undefined;
  let coversAlways = true;
  for (let look = nextLook(0); ; look = Math.min(nextLook(look), maxPairs)) {
    while (samples.length < look) samples.push(sampleAt(samples.length));
    const rules = { ...RULES, isComplete: look === maxPairs };
    const interval = scoreInterval(samples, rules);
    const seen = decide(interval, rules.margin);
    const decision = seen === 'same' || isConfirmed(samples, rules) ? seen : 'undecided';
    const covers = !interval || (interval[0] <= truth && truth <= interval[1]);
    coversAlways &&= covers;
    if (!stop && (look === maxPairs || stopReasonOf({ samples, interval, decision }, maxPairs, rules)))
      stop = { decision, pairs: look, observed: mean(samples), coversAtStop: covers };
    if (stop && (!goesOn || look === maxPairs)) return { ...stop, coversAlways };
  }
}

export function simulate(scenario: Scenario, random: Random, maxPairs: number): Trial {
  return play(() => scenario.draw(random), scenario.truth, maxPairs, true);
}

/**
 * A contest of edits that change nothing, in which a candidate becomes the base only if it wins, and the base's
 * scores are always reused. So every base but the first was chosen by luck. Gives each comparison's decision.
 */
export function keepOnlyWinners(random: Random, edits: number, maxPairs: number): Decision[] {
  const newVersion = (): ((index: number) => number) => {
    const scores: number[] = [];
    return (index) => (scores[index] ??= normal(random));
  };
  let base = newVersion();

  return Array.from({ length: edits }, () => {
    const [before, after] = [base, newVersion()];
    const { decision } = play(
      (index) => after(index) - before(index),
      0,
      maxPairs,

      false,
    );
    if (decision === 'better') base = after;
    return decision;
  });
}
