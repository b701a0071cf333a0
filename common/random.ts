/** A seeded random number generator: Chris Doty-Humphrey's sfc32. */
export class Random {
  #a: number;
  #b: number;
  #c = 0x9e3779b9;
  #counter = 1;

  constructor(seed: number) {
    this.#a = seed >>> 0;
    this.#b = Math.floor(seed / 2 ** 32) >>> 0;
    // The first dozen draws of nearby seeds are similar, so they are discarded.
    for (let draw = 0; draw < 16; draw++) this.next();
  }

  /** Draws from [0, 1). */
  next(): number {
    const result = (this.#a + this.#b + this.#counter++) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + result) | 0;
    return (result >>> 0) / 2 ** 32;
  }

  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  /** Draws from the standard normal distribution, by the Box–Muller transform. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, key: this.next() }))
      .toSorted((left, right) => left.key - right.key)
      .map(({ item }) => item);
  }
}

/** A generator for choices that must differ between commands, such as the order within a pair. */
export function unseededRandom(): Random {
  return new Random(Math.floor(Math.random() * 2 ** 47));
}
