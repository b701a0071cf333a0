// Made-up solutions, whose true worth is known for every setting of their parameters.
import { mean } from '../analysis/statistics/numbers.ts';
import { positionOf } from '../analysis/tuning/space.ts';
import { sum } from '../common/collections.ts';
import { Random } from '../common/random.ts';
import type { Params } from '../model/runs/params.ts';
import { parseSpace } from '../runner/workspace/solutions/param-space.ts';

/** The share of its score that a setting loses when it is as bad as a typical one. */
const STAKE = 0.05;
const RUN_NOISE = 0.01;
/** How much a case favours one end of a range, which no repeat on that case averages away. */
const CASE_TASTE = 0.01;

export interface Landscape {
  name: string;
  /** As they would follow `--param`. */
  params: string[];
  /** 0 at the best. `offsets` are from there, in widths of each range; a list's is 0 for the best choice, else 1. */
  loss(offsets: number[]): number;
  caseTaste?: number;
  fails?(offsets: number[]): boolean;
  /** No run noise and no case taste. */
  isExact?: boolean;
}

const reals = (count: number): string[] => Array.from({ length: count }, (_, index) => `X${index}=0.0..1.0`);
const bowl = (offsets: number[]): number => 6 * mean(offsets.map((offset) => offset ** 2));

export const LANDSCAPES: Landscape[] = [
  { name: 'bowl', params: reals(2), loss: bowl },
  { name: 'bowl', params: reals(4), loss: bowl },
  { name: 'bowl', params: reals(6), loss: bowl },
  {
    name: 'narrow slanted valley',
    params: reals(3),
    loss: ([x = 0, y = 0, z = 0]) => 5 * (x - y) ** 2 + 0.5 * (x + y) ** 2 + 2 * (z + x / 2) ** 2,
  },
  {
    name: 'lopsided, with a log scale, whole numbers and a list',
    params: ['T=0.001..10:log', 'STEPS=1..1000:log', 'DEPTH=1..20', 'MOVE=swap,shift,flip'],
    loss: (offsets) =>
      sum(offsets.slice(0, 3).map((offset) => (Math.expm1(3 * offset) - 3 * offset) / 2)) +
      0.3 * (offsets[3] ?? 0),
  },
  {
    name: 'best beside a cliff of failures',
    params: reals(3),
    loss: bowl,
    fails: ([x = 0]) => x > 0.05,
  },
  {
    name: 'bumpy',
    params: reals(2),
    loss: (offsets) =>
      bowl(offsets) + 0.2 * mean(offsets.map((offset) => Math.sin(4 * Math.PI * offset) ** 2)),
  },
  {
    name: 'a peak among lower hills',
    params: reals(2),
    loss: (offsets) =>
      Math.min(2 * bowl(offsets), 0.2 + 2 * bowl(offsets.map((offset) => Math.abs(offset) - 0.4))),
  },
  { name: 'each case has a best of its own', params: reals(3), loss: bowl, caseTaste: 0.04 },
  { name: 'two of five matter', params: reals(5), loss: (offsets) => bowl(offsets.slice(0, 2)) },
];

export const FLAT: Landscape = { name: 'flat', params: reals(3), loss: () => 0 };

/** One landscape, with its best setting and its defaults put somewhere by `seed`. */
export class MadeUpSolution {
  readonly space;
  readonly #landscape: Landscape;
  readonly #seed: number;
  readonly #noise: Random;
  readonly #best: number[];
  readonly #defaults: number[];

  constructor(landscape: Landscape, seed: number) {
    const random = new Random(seed + 2 ** 40);
    this.space = parseSpace(landscape.params).space;
    this.#landscape = landscape;
    this.#seed = seed;
    this.#noise = random;
    this.#best = this.space.map(() => 0.1 + 0.8 * random.next());
    this.#defaults = this.space.map(() => -0.3 * random.next());
  }

  /** The share of the best mean score that these values lose. `shift` moves the first parameter's best value. */
  regretOf(values: Params, shift = 0): number {
    const offsets = this.#offsetsOf(values).map((offset, index) => (index === 0 ? offset - shift : offset));
    return this.#landscape.fails?.(offsets) ? 1 : -Math.expm1(-STAKE * this.#landscape.loss(offsets));
  }

  /** Null for a failure. */
  score(values: Params, caseIndex: number, shift = 0): number | null {
    const regret = this.regretOf(values, shift);
    if (regret === 1) return null;
    const ofCase = new Random(this.#seed * 2 ** 32 + caseIndex);
    const size = 1000 * Math.exp(ofCase.normal());
    if (this.#landscape.isExact) return size * (1 - regret);
    const { caseTaste = CASE_TASTE } = this.#landscape;
    const taste = sum(this.#offsetsOf(values).map((offset) => offset * caseTaste * ofCase.normal()));
    return size * (1 - regret) * (1 + taste + RUN_NOISE * this.#noise.normal());
  }

  #offsetsOf(values: Params): number[] {
    return this.space.map((dimension, index) => {
      const [value, best = 0] = [values[dimension.name], this.#best[index]];
      if (value === undefined) return dimension.kind === 'choice' ? 1 : (this.#defaults[index] ?? 0);
      if (dimension.kind !== 'choice') return positionOf(dimension, values) - best;
      return Number(value !== dimension.choices[Math.floor(best * dimension.choices.length)]);
    });
  }
}
