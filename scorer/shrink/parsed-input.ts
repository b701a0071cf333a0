// An input parsed by its layout, and edits to it.
import { MAX_HEADER_WIDTH } from './infer-layout.ts';
import {
  type Count,
  Cursor,
  type Form,
  joinLines,
  PLAIN,
  type RepeatShape,
  type RowShape,
  type Shape,
  splitLines,
  type Visitor,
} from './layout.ts';

const INTEGER = /^(0|-?[1-9]\d{0,19})$/;

export interface InputCell {
  text: string;
  /** The text as an integer, or undefined unless it is one in its usual spelling. */
  value: bigint | undefined;
  /** The cell's place in the layout, which all cells with the same role share. */
  field: string;
}

export interface InputRow {
  cells: InputCell[];
  /** How many of the cells are single values. The others are a list. */
  width: number;
  isOpaque: boolean;
  /** The single values on the earlier lines of the row's own block. `outer` has those of the enclosing blocks. */
  peers: InputCell[];
  outer: InputCell[];
}

/** A run of items that could be shorter: blocks of lines, the values of a list, or the characters of a word. */
export type Sequence = { id: string; counter: InputCell | undefined; form: Form } & (
  | { kind: 'blocks'; items: InputRow[][] }
  | { kind: 'list'; items: InputCell[]; row: InputRow }
  | { kind: 'word'; items: string[]; cell: InputCell }
);

export interface ParsedInput {
  rows: InputRow[];
  /** The input's sequences, the outermost first. */
  sequences: Sequence[];
}

export function toCell(text: string, field: string): InputCell {
  return { text, value: INTEGER.test(text) ? BigInt(text) : undefined, field };
}

class InputBuilder implements Visitor, ParsedInput {
  readonly rows: InputRow[] = [];
  readonly sequences: Sequence[] = [];
  readonly #latest = new Map<string, InputCell[]>();
  /** Field names by shape and column. Reusing each string means that it is hashed only once. */
  readonly #fields = new Map<string, string[]>();
  #peers: InputCell[] = [];
  #outer: InputCell[] = [];

  line(shape: RowShape, tokens: string[]): void {
    const width = shape.kind === 'line' ? shape.width : tokens.length;
    const prefix = shape.kind === 'tagged' ? `${shape.id}/${tokens[0]}` : shape.id;
    const fields = this.#fields.get(prefix) ?? [];
    this.#fields.set(prefix, fields);
    const cells = tokens.map((text, index) => {
      const column = Math.min(index, width);
      return toCell(text, (fields[column] ??= `${prefix}:${column}`));
    });
    const row = { cells, width, isOpaque: shape.kind === 'opaque', peers: this.#peers, outer: this.#outer };
    this.rows.push(row);
    this.#latest.set(shape.id, cells);
    if (shape.kind !== 'line') return;
    this.#peers = [...this.#peers, ...cells.slice(0, Math.min(width, MAX_HEADER_WIDTH))];
    if (shape.list)
      this.sequences.push({
        kind: 'list',
        ...this.#counted(shape.id, shape.list),
        items: cells.slice(width),
        row,
      });
  }

  repeat({ id, count }: RepeatShape, readItem: () => boolean): void {
    const [peers, outer] = [this.#peers, this.#outer];
    const items: InputRow[][] = [];
    this.sequences.push({ kind: 'blocks', ...this.#counted(id, count), items });
    this.#outer = [...outer, ...peers];
    for (let start = this.rows.length; ; start = this.rows.length) {
      this.#peers = [];
      if (!readItem()) break;
      items.push(this.rows.slice(start));
    }
    [this.#peers, this.#outer] = [peers, outer];
  }

  #counted(id: string, count: Count | 'any'): Pick<Sequence, 'id' | 'counter' | 'form'> {
    return count === 'any'
      ? { id, counter: undefined, form: PLAIN }
      : { id, counter: this.#latest.get(count.line)?.[count.column], form: count.form };
  }
}

/** Returns undefined if the text does not have the layout. */
export function parseInput(text: string, layout: Shape[]): ParsedInput | undefined {
  const lines = splitLines(text);
  if (!lines) return undefined;
  const [cursor, builder] = [new Cursor(lines), new InputBuilder()];
  return cursor.read(layout, builder) && cursor.isAtEnd ? builder : undefined;
}

/** The rows of a sequence whose every item is one line with no list, such as edges, queries or a grid. */
export function tableOf(sequence: Sequence): InputRow[] | undefined {
  if (sequence.kind !== 'blocks') return undefined;
  const isPlain = ([row, another]: InputRow[]): boolean =>
    !another && !row?.isOpaque && row?.width === row?.cells.length;
  return sequence.items.every(isPlain) ? sequence.items.flat() : undefined;
}

export class InputEdit {
  readonly removed = new Set<InputRow | InputCell>();
  readonly texts = new Map<InputCell, string>();

  static ofValues(values: Map<{ cell: InputCell }, bigint>): InputEdit {
    const edit = new InputEdit();
    for (const [{ cell }, value] of values) if (value !== cell.value) edit.texts.set(cell, String(value));
    return edit;
  }

  removeItems(sequence: Sequence, start: number, size: number): void {
    if (sequence.kind === 'word')
      this.texts.set(sequence.cell, sequence.items.toSpliced(start, size).join(''));
    else for (const part of sequence.items.slice(start, start + size).flat()) this.removed.add(part);
  }

  appliedTo(rows: Pick<InputRow, 'cells'>[]): string {
    const removed: Set<unknown> = this.removed;
    return joinLines(
      rows
        .filter((row) => !removed.has(row))
        .map(({ cells }) =>
          cells.filter((cell) => !removed.has(cell)).map((cell) => this.texts.get(cell) ?? cell.text),
        ),
    );
  }
}
