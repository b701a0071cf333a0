// Shrinks an input along the layout that a generator's inputs have in common, so that its counts stay right.
import { Cut, type InputDimension, dimensionsOf } from './dimensions.ts';
import { InputFields } from './fields.ts';
import { inferLayout } from './infer-layout.ts';
import { Invariants } from './invariants.ts';
import { PLAIN, type Shape, splitLines } from './layout.ts';
import { type InputCell, type ParsedInput, InputEdit, parseInput } from './parsed-input.ts';
import type { Candidates, Reduction } from './reduction.ts';

export interface ShrinkSamples {
  /** Valid inputs, the failing one first. */
  samples: string[];
  /** The answer to the failing input, if there is one. */
  answer: string | undefined;
  /** Whether a validator sees every candidate. If so, candidates may break the constraints that the samples suggest. */
  isValidated: boolean;
}

/** Finds the cell that says how many independent tests follow. `isCertain` means that it cannot be a size such as n. */
function testCount(
  layout: Shape[],
  { rows: [first] }: ParsedInput,
  fields: InputFields,
  answer: string | undefined,
): { cell: InputCell; isCertain: boolean } | undefined {
  const [, tests, more] = layout;
  const [cell, another] = first?.cells ?? [];
  if (!cell || another || more || tests?.kind !== 'repeat') return undefined;
  if (tests.count === 'any' || tests.count.form !== PLAIN) return undefined;
  if (tests.body.length > 1) return { cell, isCertain: true };
  const { isConstant } = fields.of(cell);
  const answersEach =
    answer === undefined ? isConstant : answer.trimEnd().split('\n').length >= Number(cell.text);
  return answersEach ? { cell, isCertain: isConstant } : undefined;
}

export class LayoutShrinker {
  readonly #layout: Shape[];
  readonly #fields: InputFields;
  readonly #invariants: Invariants;
  readonly #testsField: string | undefined;
  readonly #isValidated: boolean;
  #last: { text: string; parsed: ParsedInput; dimensions: InputDimension[] } | undefined;

  private constructor(
    layout: Shape[],
    samples: [ParsedInput, ...ParsedInput[]],
    { answer, isValidated }: ShrinkSamples,
  ) {
    this.#layout = layout;
    this.#fields = new InputFields(samples);
    const tests = testCount(layout, samples[0], this.#fields, answer);
    this.#testsField = tests?.cell.field;
    this.#invariants = new Invariants(this.#fields, samples, tests?.isCertain ? this.#testsField : undefined);
    this.#isValidated = isValidated;
  }

  /** Returns undefined if the samples have no layout in common. */
  static from(given: ShrinkSamples): LayoutShrinker | undefined {
    const texts = [...new Set(given.samples)];
    const samples = texts.map(splitLines);
    const layout = samples.every((lines) => lines !== undefined) ? inferLayout(samples) : undefined;
    const [first, ...others] = layout ? texts.map((text) => parseInput(text, layout)) : [];
    if (!layout || !first) return undefined;
    return new LayoutShrinker(layout, [first, ...others.filter((other) => other !== undefined)], given);
  }

  async shrink(reduction: Reduction): Promise<void> {
    const now = (): { parsed: ParsedInput; dimensions: InputDimension[] } => this.#read(reduction.text);
    await reduction.repeat(async () => {
      for (let index = 0; index < Math.min(now().dimensions.length, reduction.granularity); index++) {
        await reduction.removeChunks(
          () => now().dimensions[index]?.size ?? 0,
          (start, size) => this.#cuts(now().parsed, now().dimensions[index], start, size),
        );
      }
      await this.#lowerNumbers(reduction);
    });
  }

  #read(text: string): { parsed: ParsedInput; dimensions: InputDimension[] } {
    if (this.#last?.text !== text) {
      const parsed = parseInput(text, this.#layout) ?? { rows: [], sequences: [] };
      this.#last = { text, parsed, dimensions: dimensionsOf(parsed, this.#fields, this.#invariants) };
    }
    return this.#last;
  }

  #simplest(cell: InputCell): bigint {
    if (this.#isValidated) return 0n;
    return cell.field === this.#testsField ? 1n : this.#fields.of(cell).simplest;
  }

  /** Returns undefined if the edit would make the input ill-formed. */
  #write({ rows }: ParsedInput, edit: InputEdit): string | undefined {
    const isTooLow = ([cell, text]: [InputCell, string]): boolean =>
      this.#fields.of(cell).isNumber &&
      Number(text) >= 0 &&
      BigInt(text) < this.#simplest(cell) &&
      (cell.value ?? 0n) > 0n;
    if ([...edit.texts].some(isTooLow)) return undefined;
    const text = edit.appliedTo(rows);
    const edited = parseInput(text, this.#layout);
    return edited && (this.#isValidated || this.#invariants.allow(edited)) ? text : undefined;
  }

  *#cuts(
    parsed: ParsedInput,
    dimension: InputDimension | undefined,
    start: number,
    size: number,
  ): Candidates {
    for (const edit of dimension ? new Cut(dimension, this.#invariants, start, size).edits(parsed) : [])
      yield this.#write(parsed, edit);
  }

  #lowerNumbers(reduction: Reduction): Promise<void> {
    const { parsed, dimensions } = this.#read(reduction.text);
    const counters = new Set(dimensions.flatMap((one) => (one.sequences.length > 0 ? one.counters : [])));
    const all = parsed.rows
      .flatMap(({ cells, isOpaque }) => (isOpaque ? [] : cells))
      .flatMap((cell) => {
        const { isNumber, isConstant } = this.#fields.of(cell);
        const { value, field } = cell;
        const isFixed = !isNumber || counters.has(cell) || (isConstant && !this.#isValidated);
        return isFixed || value === undefined ? [] : [{ cell, value, field, simplest: this.#simplest(cell) }];
      });
    return reduction.lowerNumbers({
      all,
      write: (values) => this.#write(parsed, InputEdit.ofValues(values)),
    });
  }
}
