import { inMemory } from '../../../common/bytes.ts';
import { plural } from '../../../common/text/wording.ts';
import type { LoadedCase } from '../../../runner/workspace/cases/case.ts';

/** Beyond this many remembered inputs, every other input counts as new. */
const MAX_REMEMBERED = 1_000_000;
const CASES_BEFORE_WARNING = 24;
const FEWEST_CASES = 3;
/**
 * The share of repeated inputs that shows a faulty generator. It is more than chance gives, even with only two
 * possible inputs.
 */
const REPEATED_SHARE = 0.75;

/** Notices a generator that ignores its seed: it prints one input for many seeds in a row, or two for one seed. */
export class GeneratorCheck {
  distinct = 0;
  ignoresSeed = false;
  readonly #warn: (message: string) => void;
  readonly #seen = new Set<string>();
  #cases = 0;
  #repeats = 0;
  #previous: string | undefined;

  constructor(warn: (message: string) => void) {
    this.#warn = warn;
  }

  add(hash: string): void {
    this.#cases++;
    if (hash === this.#previous) this.#repeats++;
    this.#previous = hash;
    if (!this.#seen.has(hash)) this.distinct++;
    if (this.#seen.size < MAX_REMEMBERED) this.#seen.add(hash);
    if (this.#cases >= CASES_BEFORE_WARNING) this.check();
  }

  /** `again` is what the seed of an earlier case gives now. */
  compare({ seed, input }: LoadedCase, again: Buffer | undefined): void {
    if (this.ignoresSeed || again?.equals(inMemory(input.bytes)) !== false) return;
    this.ignoresSeed = true;
    this.#warn(
      `the generator ignores its seed: it printed two different inputs for seed ${seed}, so --seeds cannot repeat a case`,
    );
  }

  check(): void {
    if (this.ignoresSeed || this.#cases < FEWEST_CASES || this.#repeats < REPEATED_SHARE * (this.#cases - 1))
      return;
    this.ignoresSeed = true;
    this.#warn(
      `the generator seems to ignore its seed: ${plural(this.#cases, 'seed')} gave ${plural(this.distinct, 'distinct input')}. Seed it with its first argument, not with the clock`,
    );
  }
}
