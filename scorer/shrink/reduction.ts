// The two searches that every shrinker is made of: for items to remove, and for lower numbers.
import { groupBy } from '../../common/collections.ts';

/** Inputs to try. An undefined one is skipped. */
export type Candidates = Iterable<string | undefined>;

/** Returns the first of the candidates that still fails, or undefined. */
export type Oracle = (candidates: Candidates) => Promise<string | undefined>;

export interface Adjustable {
  value: bigint;
  /** The value that the number is moved towards. */
  simplest: bigint;
  field: string;
}

/** Numbers of one input, and how to write it with other values for some of them. */
export interface Numbers<N extends Adjustable> {
  all: N[];
  write: (values: Map<N, bigint>) => string | undefined;
}

/** Nobody will read an input that stays this large, so a few percent are not worth many slow runs. */
const LARGE = { items: 1000, parts: 16, bytes: 4096, worthwhileShare: 0.5 };
const SMALL_DISTANCES = [0n, 1n, 2n, 3n];

function distanceOf({ value, simplest }: Adjustable): bigint {
  return value < simplest ? simplest - value : value - simplest;
}

function atDistance({ value, simplest }: Adjustable, distance: bigint): bigint {
  return value < simplest ? simplest - distance : simplest + distance;
}

/** The smallest values that keep each field's order and ties. */
function ranked<N extends Adjustable>(numbers: N[]): Map<N, bigint> {
  const values = new Map<N, bigint>();
  for (const side of groupBy(
    numbers,
    ({ field, value, simplest }) => `${field} ${value < simplest}`,
  ).values()) {
    const ties = [...groupBy(side, distanceOf)].toSorted(([left], [right]) => Number(left - right));
    const firstRank = Number(side[0].value < side[0].simplest);
    for (const [rank, [, tied]] of ties.entries())
      for (const number of tied) values.set(number, atDistance(number, BigInt(firstRank + rank)));
  }
  return values;
}

export class Reduction {
  /** The smallest input that is known to fail. */
  text: string;
  /** The most parts into which a sequence is divided. */
  readonly granularity: number;
  readonly #oracle: Oracle;

  constructor(text: string, oracle: Oracle, granularity: number) {
    this.text = text;
    this.granularity = granularity;
    this.#oracle = oracle;
  }

  async tryAny(candidates: Candidates): Promise<boolean> {
    const found = await this.#oracle(candidates);
    this.text = found ?? this.text;
    return found !== undefined;
  }

  /** Repeats a round until it saves no byte. Otherwise two numbers that bound each other could fall in turns for ever. */
  async repeat(round: () => Promise<void>): Promise<void> {
    for (let isFirst = true; ; isFirst = false) {
      const before = this.text;
      await round();
      if (this.text.length > Math.max(LARGE.bytes, LARGE.worthwhileShare * before.length)) return;
      if (isFirst ? this.text === before : this.text.length >= before.length) return;
    }
  }

  /** Removes items by delta debugging, from the end. Both functions refer to the input as it is when they are called. */
  async removeChunks(
    count: () => number,
    without: (start: number, size: number) => Candidates,
  ): Promise<void> {
    for (let size = 2 ** Math.floor(Math.log2(Math.max(1, count() - 1))); size >= 1; size /= 2) {
      const parts = count() > LARGE.items ? Math.min(LARGE.parts, this.granularity) : this.granularity;
      if (count() > size * parts) return;
      for (let end = count(); end > 0;) {
        const [total, from, chunk] = [count(), end, size];
        const starts = new Map<string | undefined, number>();
        const candidates = function* (): Candidates {
          for (let stop = Math.min(from, total); stop > 0; stop -= chunk) {
            const start = Math.max(0, stop - chunk);
            for (const text of stop - start < total ? without(start, stop - start) : []) {
              starts.set(text, start);
              yield text;
            }
          }
        };
        end = (await this.tryAny(candidates())) ? (starts.get(this.text) ?? 0) : 0;
      }
    }
  }

  /** Lowers numbers in groups first and then singly, because a failure may tie several numbers to each other. */
  async lowerNumbers<N extends Adjustable>({ all, write }: Numbers<N>): Promise<void> {
    const tryValues = async (options: Map<N, bigint>[]): Promise<boolean> => {
      const changes = options.filter((values) => [...values].some(([{ value }, next]) => next !== value));
      const tried = new Map<string | undefined, Map<N, bigint>>();
      const candidates = function* (): Candidates {
        for (const values of changes) {
          const text = write(new Map(all.map((number) => [number, values.get(number) ?? number.value])));
          tried.set(text, values);
          yield text;
        }
      };
      if (!(await this.tryAny(candidates()))) return false;
      for (const [number, value] of tried.get(this.text) ?? []) number.value = value;
      return true;
    };
    const byField = [...groupBy(all, ({ field }) => field).values()].slice(0, this.granularity);
    for (const group of [all, ...byField])
      await tryValues([new Map(group.map((number) => [number, number.simplest])), ranked(group)]);
    const unsettled = (numbers: N[]): N[] => numbers.filter((number) => distanceOf(number) > 0n);
    if (unsettled(all).length > this.granularity) return;

    // The small numbers go first, so that a sum that overflows is left with a few large ones.
    const ascending = unsettled(all).toSorted((left, right) => Number(distanceOf(left) - distanceOf(right)));
    for (const number of ascending) await tryValues([new Map([[number, number.simplest]])]);
    const ties = [...groupBy(all, ({ value }) => value).values()];
    const groups = [...ties, ...byField, all].filter((group) => unsettled(group).length > 1);
    for (const group of groups) await lowerTogether(unsettled(group), tryValues);
    for (const number of unsettled(ascending)) await lowerTogether([number], tryValues);
  }
}

/** Finds by bisection how far all the numbers can move by the same amount. */
async function lowerTogether<N extends Adjustable>(
  numbers: N[],
  tryValues: (options: Map<N, bigint>[]) => Promise<boolean>,
): Promise<void> {
  if (numbers.length === 0) return;
  const nearest = numbers.reduce((left, right) => (distanceOf(right) < distanceOf(left) ? right : left));
  const moveTo = (distances: bigint[]): Promise<boolean> => {
    const shifts = distances.map((distance) => distanceOf(nearest) - distance);
    return tryValues(
      shifts
        .filter((shift) => shift > 0n && shift <= distanceOf(nearest))
        .map(
          (shift) =>
            new Map(numbers.map((number) => [number, atDistance(number, distanceOf(number) - shift)])),
        ),
    );
  };
  if (await moveTo(SMALL_DISTANCES)) return;
  // Most numbers cannot fall at all, which this shows in three runs instead of thirty.
  const distance = distanceOf(nearest);
  if (!(await moveTo([distance / 2n, distance - 2n, distance - 1n]))) return;
  for (let passing = BigInt(SMALL_DISTANCES.length - 1); distanceOf(nearest) - passing > 1n;) {
    const middle = (passing + distanceOf(nearest)) / 2n;
    // The next value is tried too, in case the failure or a constraint depends on parity.
    if (!(await moveTo([middle, middle + 1n]))) passing = middle;
  }
}
