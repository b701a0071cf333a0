// What the samples show of each field by itself: its type, its range, and whether a count gives its length.
import { parseDecimal } from '../../common/text/decimal.ts';
import { MAX_HEADER_WIDTH } from './infer-layout.ts';
import { type Form, FORMS, itemsFor, PLAIN } from './layout.ts';
import type { InputCell, ParsedInput, InputRow, Sequence } from './parsed-input.ts';

/** A field with no more values than this may hold keywords. */
const FEW_VALUES = 12;
const CONVINCING_LENGTH = 4;
/** A small minimum that keeps coming up is a constraint, as in 2 ≤ n. A larger one is the generator's choice. */
const DELIBERATE_MINIMUM = { upTo: 3n, times: 3 };
const FREE_TEXT = /^([\p{L}\p{N}]+|[()[\]{}]+)$/u;

function scalarsBefore({ outer, peers, cells, width }: InputRow, index: number): InputCell[] {
  return [...outer, ...peers, ...cells.slice(0, Math.min(index, width, MAX_HEADER_WIDTH))];
}

class Field {
  readonly #texts = new Set<string>();
  readonly #lengths = new Set<number>();
  /** The counts that have matched the field's length in every sample. */
  #counters: { field: string; form: Form }[] | undefined;
  /** For each earlier field that determines this one's length in any way, such as 2ⁿ: the length at each value. */
  #lengthTables: Map<string, Map<string, number>> | undefined;
  #cells = 0;
  #areIntegers = true;
  #isFreeText = true;
  #min: bigint | undefined;
  #timesAtMin = 0;
  #max: bigint | undefined;

  get isConstant(): boolean {
    return this.#texts.size === 1;
  }

  get isNumber(): boolean {
    return this.#areIntegers && !this.#counter;
  }

  get reachesZero(): boolean {
    return this.#min !== undefined && this.#min <= 0n && (this.#max ?? 0n) >= 0n;
  }

  /** The value nearest to zero that the field seems to allow. */
  get simplest(): bigint {
    const min = this.#min ?? 0n;
    if (this.reachesZero) return 0n;
    if (min < 0n) return -1n;
    const { upTo, times } = DELIBERATE_MINIMUM;
    return !this.isConstant && min <= upTo && this.#timesAtMin >= times ? min : 1n;
  }

  get #counter(): { field: string; form: Form } | undefined {
    const [length = 0, another] = this.#lengths;
    return another !== undefined || length >= CONVINCING_LENGTH ? this.#counters?.[0] : undefined;
  }

  add({ text, value }: InputCell, row: InputRow, index: number): void {
    if (this.#texts.size <= FEW_VALUES) this.#texts.add(text);
    this.#lengths.add(text.length);
    if (this.#counters?.length !== 0) {
      const scalars = scalarsBefore(row, index);
      this.#counters ??= FORMS.flatMap((form) => scalars.map(({ field }) => ({ field, form })));
      this.#counters = this.#counters.filter(
        ({ field, form }) =>
          itemsFor(scalars.find((cell) => cell.field === field)?.text, form) === text.length,
      );
    }
    this.#cells++;
    if (this.#lengthTables?.size !== 0) this.#tabulate(text.length, scalarsBefore(row, index));
    this.#areIntegers &&= value !== undefined;
    this.#isFreeText &&= FREE_TEXT.test(text) && !(/e/i.test(text) && parseDecimal(text) !== undefined);
    if (value === undefined) return;
    if (this.#min === undefined || value < this.#min) [this.#min, this.#timesAtMin] = [value, 0];
    if (value === this.#min) this.#timesAtMin++;
    if (this.#max === undefined || value > this.#max) this.#max = value;
  }

  /** False if the field's length depends on another value in an unknown way, and no sample had this combination. */
  hasFittingLength({ text }: InputCell, row: InputRow, index: number): boolean {
    if (this.#counter || this.#lengths.size === 1) return true;
    return scalarsBefore(row, index).every((scalar) => {
      const table = this.#lengthTables?.get(scalar.field);
      // A table whose values seldom came twice proves nothing.
      return !table || 2 * table.size > this.#cells || table.get(scalar.text) === text.length;
    });
  }

  #tabulate(length: number, scalars: InputCell[]): void {
    this.#lengthTables ??= new Map(scalars.map(({ field }) => [field, new Map<string, number>()]));
    for (const { field, text } of scalars) {
      const table = this.#lengthTables.get(field);
      if ((table?.get(text) ?? length) === length) table?.set(text, length);
      else this.#lengthTables.delete(field);
    }
  }

  /** The cell's characters as a sequence. Undefined unless the cell is a word whose length may vary. */
  charactersOf(cell: InputCell, row: InputRow, index: number): Sequence | undefined {
    const counted = this.#counter;
    const isFree =
      !this.#areIntegers && this.#isFreeText && this.#lengths.size > 1 && this.#texts.size > FEW_VALUES;
    if (!counted && !isFree) return undefined;
    const counter = counted && scalarsBefore(row, index).find(({ field }) => field === counted.field);
    return {
      kind: 'word',
      id: cell.field,
      counter,
      form: counted?.form ?? PLAIN,
      items: Array.from(cell.text),
      cell,
    };
  }
}

export class InputFields {
  readonly #fields = new Map<string, Field>();

  constructor(samples: ParsedInput[]) {
    for (const row of samples.flatMap(({ rows }) => rows))
      if (!row.isOpaque) for (const [index, cell] of row.cells.entries()) this.of(cell).add(cell, row, index);
  }

  of({ field: name }: InputCell): Field {
    let field = this.#fields.get(name);
    if (!field) this.#fields.set(name, (field = new Field()));
    return field;
  }

  /** The layout's sequences, followed by the words whose length may vary. */
  sequencesOf({ rows, sequences }: ParsedInput): Sequence[] {
    const words = rows.flatMap((row) =>
      row.isOpaque
        ? []
        : row.cells.flatMap((cell, index) => this.of(cell).charactersOf(cell, row, index) ?? []),
    );
    return [...sequences, ...words];
  }
}
