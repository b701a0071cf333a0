// Treats what holds in every sample as a constraint: l ≤ r, a sorted list, a permutation, a tree. A constraint that
// holds by chance only leaves the shrunk input a little larger.
import { groupBy } from '../../common/collections.ts';
import type { InputFields } from './fields.ts';
import { type Edge, isAcyclic, nearestSources, undirectedKey } from './graph.ts';
import { MAX_HEADER_WIDTH } from './infer-layout.ts';
import { type InputCell, type ParsedInput, type InputRow, type Sequence, tableOf } from './parsed-input.ts';

// An observation is a set of these bits. An input is allowed if it shows no bit that the samples did not.
const [LESS, EQUAL, GREATER] = [1, 2, 4];
/** Set when a value came near its bound, which makes the bound likely to be a real one. */
const NEAR = 8;
const IS_BOUND = 16;
const [HOLDS, BROKEN] = [1, 2];
const SENTINEL = /^(0|-1|[.#*]|END|end)$/;
const PRINTABLE_ASCII = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));

/** Observations by subject (a field or a sequence), then by aspect (a property, or the field compared with). */
type Observations = Map<string, Map<string, number>>;

function order(left: bigint, right: bigint): number {
  if (left === right) return EQUAL;
  return left < right ? LESS : GREATER;
}

/** Observes a value against an upper bound. Once a sample has been above the bound, any value is allowed. */
function bound(value: bigint, limit: bigint): number {
  return IS_BOUND | (2 * order(value, limit) - 1) | (2n * value > limit ? NEAR : 0);
}

function isBalanced(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (depth < 0) return false;
  }
  return depth === 0;
}

export function edgeOf({ cells: [from, to] }: InputRow): Edge {
  return [Number(from?.value), Number(to?.value)];
}

class Observer {
  readonly seen: Observations = new Map();
  readonly #fields: InputFields;

  constructor(fields: InputFields, inputs: ParsedInput[]) {
    this.#fields = fields;
    for (const parsed of inputs) {
      for (const row of parsed.rows) if (!row.isOpaque) this.#row(row);
      for (const sequence of parsed.sequences) this.#sequence(sequence);
    }
  }

  #note(subject: string, aspect: string, observation: number): void {
    let aspects = this.seen.get(subject);
    if (!aspects) this.seen.set(subject, (aspects = new Map<string, number>()));
    aspects.set(aspect, (aspects.get(aspect) ?? 0) | observation);
  }

  #property(subject: string, aspect: string, holds: boolean): void {
    this.#note(subject, aspect, holds ? HOLDS : HOLDS | BROKEN);
  }

  /** A number's value, or a word's length. */
  #size(cell: InputCell): bigint {
    return (this.#fields.of(cell).isNumber ? cell.value : undefined) ?? BigInt(cell.text.length);
  }

  #row(row: InputRow): void {
    const { cells, width, peers, outer } = row;
    for (const [index, cell] of cells.entries()) {
      const size = this.#size(cell);
      const isNumber = this.#fields.of(cell).isNumber;
      const beside = [...peers, ...cells.slice(0, Math.min(index, width, MAX_HEADER_WIDTH))];
      for (const other of beside) {
        if (index < width) this.#note(cell.field, other.field, order(size, this.#size(other)));
        else if (isNumber) this.#note(cell.field, other.field, bound(size, this.#size(other)));
      }
      if (isNumber) {
        for (const other of outer) this.#note(cell.field, other.field, bound(size, this.#size(other)));
        if (!this.#fields.of(cell).isConstant) this.#note(cell.field, 'parity', size % 2n === 0n ? 1 : 2);
      } else {
        this.#property(cell.field, 'length', this.#fields.of(cell).hasFittingLength(cell, row, index));
        this.#property(cell.field, 'balanced', isBalanced(cell.text));
        this.#property(cell.field, 'no leading zero', !cell.text.startsWith('0'));
      }
    }
    if (width > MAX_HEADER_WIDTH) this.#series(`${cells[0]?.field} onwards`, cells.slice(0, width), peers);
  }

  #series(subject: string, cells: InputCell[], scalars: InputCell[]): void {
    this.#property(subject, 'distinct', new Set(cells.map(({ text }) => text)).size === cells.length);
    const sizes = cells.map((cell) => this.#size(cell));
    let [previous, total] = [sizes[0] ?? 0n, 0n];
    for (const [index, size] of sizes.entries()) {
      if (index > 0) this.#note(subject, 'order', order(previous, size));
      // A value may be bounded by its position, as in a list of parents.
      this.#note(subject, 'position', bound(size, BigInt(index + 1)));
      [previous, total] = [size, total + size];
    }
    for (const other of scalars) this.#property(subject, `sums to ${other.field}`, total === other.value);
  }

  #sequence(sequence: Sequence): void {
    const { id, items } = sequence;
    this.#property(id, 'not empty', items.length > 0);
    if (sequence.kind === 'list') {
      const [first] = sequence.items;
      if (first) this.#series(first.field, sequence.items, sequence.row.peers);
    }
    if (sequence.kind === 'blocks' && !sequence.counter) {
      const sentinel = sequence.items.findIndex(([row]) =>
        row?.cells.every(({ text }) => SENTINEL.test(text)),
      );
      this.#property(id, 'ends with a sentinel', sentinel === items.length - 1);
    }
    const table = tableOf(sequence);
    if (table?.[0]) this.#table(id, table, table[0].outer);
  }

  #table(id: string, rows: InputRow[], scalars: InputCell[]): void {
    const cells = rows.flatMap((row) => row.cells);
    for (const [field, column] of groupBy(cells, (cell) => cell.field)) this.#series(field, column, scalars);
    const characters = groupBy(
      cells.flatMap((cell) => (this.#fields.of(cell).isNumber ? [] : Array.from(cell.text))),
      (character) => character,
    );
    // A character may have to occur exactly once, as the start of a maze does.
    if (characters.size > 0)
      for (const character of PRINTABLE_ASCII)
        this.#property(id, `one ${character}`, characters.get(character)?.length === 1);

    const edges = rows.map(edgeOf);
    const isGraph = !edges.flat().some(Number.isNaN);
    const vertices = new Set(edges.flat());
    const isConnected = isGraph && nearestSources(edges, edges[0]?.slice(0, 1) ?? []).size === vertices.size;
    this.#property(id, 'simple', isGraph && new Set(edges.map(undirectedKey)).size === edges.length);
    this.#property(id, 'acyclic', isGraph && isAcyclic(edges));
    for (const { field, value } of scalars)
      this.#property(id, `connects ${field}`, isConnected && vertices.size === Number(value));
  }
}

export class Invariants {
  readonly #fields: InputFields;
  readonly #known: Observations;

  /** No constraint is inferred that involves the `unrelated` field. */
  constructor(fields: InputFields, samples: ParsedInput[], unrelated: string | undefined) {
    this.#fields = fields;
    this.#known = new Observer(fields, samples).seen;
    for (const aspects of this.#known.values()) {
      for (const [aspect, seen] of aspects)
        if (aspect === unrelated || (seen & (IS_BOUND | NEAR)) === IS_BOUND) aspects.delete(aspect);
    }
    if (unrelated !== undefined) this.#known.delete(unrelated);
  }

  allow(parsed: ParsedInput): boolean {
    return [...new Observer(this.#fields, [parsed]).seen].every(([subject, aspects]) =>
      [...aspects].every(([aspect, seen]) => (seen & ~(this.#seen(subject, aspect) ?? seen)) === 0),
    );
  }

  areEqual(later: InputCell, earlier: InputCell): boolean {
    return this.#seen(later.field, earlier.field) === EQUAL;
  }

  areUnequal(later: InputCell, earlier: InputCell): boolean {
    return ((this.#seen(later.field, earlier.field) ?? EQUAL) & EQUAL) === 0;
  }

  /** If `cell` seems to be an index into `size` items: whether those are numbered from 0 or from 1. */
  firstIndex(cell: InputCell, size: InputCell): 0 | 1 | undefined {
    const seen = this.#seen(cell.field, size.field) ?? 0;
    if ((seen & (IS_BOUND | GREATER)) !== IS_BOUND) return undefined;
    return (seen & EQUAL) === 0 && this.#fields.of(cell).reachesZero ? 0 : 1;
  }

  /** Whether a list's values were always distinct, or a table's edges always formed a simple graph. */
  holds(subject: string, property: 'distinct' | 'simple'): boolean {
    return this.#seen(subject, property) === HOLDS;
  }

  #seen(subject: string, aspect: string): number | undefined {
    return this.#known.get(subject)?.get(aspect);
  }
}
