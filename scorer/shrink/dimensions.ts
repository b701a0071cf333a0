// A dimension is one size of an input, such as n, with all that must change when it does.
import { groupBy } from '../../common/collections.ts';
import type { InputFields } from './fields.ts';
import { nearestSources, undirectedKey } from './graph.ts';
import { edgeOf, type Invariants } from './invariants.ts';
import { PLAIN } from './layout.ts';
import {
  type InputCell,
  InputEdit,
  type InputRow,
  type ParsedInput,
  type Sequence,
  tableOf,
} from './parsed-input.ts';

export interface InputDimension {
  size: number;
  /** The cells that state the size: several if they are always equal, none if the input does not state it. */
  counters: InputCell[];
  sequences: Sequence[];
  /** The cells that refer to an item by its number, each with the number of the first item (0 or 1). */
  indices: Map<InputCell, number>;
}

function addTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Lists an input's dimensions. Those that count lines come first, outermost first, as they remove the most. */
export function dimensionsOf(
  parsed: ParsedInput,
  fields: InputFields,
  invariants: Invariants,
): InputDimension[] {
  const counted = groupBy(fields.sequencesOf(parsed), ({ counter }) => counter);
  const indices = new Map<InputCell, [InputCell, number][]>();
  const twins = new Map<InputCell, InputCell[]>();
  for (const { cells, width, peers, outer, isOpaque } of parsed.rows) {
    for (const [column, cell] of isOpaque ? [] : cells.entries()) {
      if (!fields.of(cell).isNumber) continue;
      const beside = column < width ? [...peers, ...cells.slice(0, column)] : [];
      const original = beside.find((other) => twins.has(other) && invariants.areEqual(cell, other));
      if (column < width) addTo(twins, original ?? cell, cell);
      for (const size of counted.has(cell) ? [] : [...outer, ...peers]) {
        const first = invariants.firstIndex(cell, size);
        if (first !== undefined) addTo(indices, size, [cell, first]);
      }
    }
  }
  const stated = [...twins.values()]
    .filter((counters) => counters.some((cell) => counted.has(cell) || indices.has(cell)))
    .map((counters) => ({
      size: Number(counters[0]?.value),
      counters,
      sequences: counters.flatMap((cell) => counted.get(cell) ?? []),
      indices: new Map(counters.flatMap((cell) => indices.get(cell) ?? [])),
    }));
  const unstated = (counted.get(undefined) ?? []).map((sequence) => ({
    size: sequence.items.length,
    counters: [],
    sequences: [sequence],
    indices: new Map<InputCell, number>(),
  }));
  const countsLines = (one: InputDimension): number =>
    Number(one.sequences.some(({ kind }) => kind === 'blocks'));
  return [...unstated, ...stated.filter(({ size }) => Number.isSafeInteger(size))].toSorted(
    (left, right) => countsLines(right) - countsLines(left),
  );
}

/** The removal of items `start` to `start + size`, counted from 0, from one dimension. */
export class Cut {
  readonly #dimension: InputDimension;
  readonly #invariants: Invariants;
  readonly #start: number;
  readonly #size: number;

  constructor(dimension: InputDimension, invariants: Invariants, start: number, size: number) {
    this.#dimension = dimension;
    this.#invariants = invariants;
    this.#start = start;
    this.#size = size;
  }

  /** Yields an edit for each way to read the input, because a number that looks like an index may be none. */
  *edits({ sequences }: ParsedInput): Generator<InputEdit> {
    const { indices, sequences: own } = this.#dimension;
    if (own.length > 0) yield this.#removeFrom(own, new InputEdit());
    if (indices.size === 0) return;
    const graphs = sequences.flatMap((sequence) => {
      const rows = tableOf(sequence);
      return rows?.length && rows.every((row) => this.#isEdge(row)) ? [{ sequence, rows }] : [];
    });
    const [graph] = graphs;
    if (graph) yield this.#renumber(graphs, this.#contraction(graph.rows));
    yield this.#renumber(graphs, new Map());
  }

  #isEdge({ cells: [from, to] }: InputRow): boolean {
    const { indices } = this.#dimension;
    return !!from && !!to && indices.has(from) && indices.has(to) && this.#invariants.areUnequal(to, from);
  }

  #isCut(item: number): boolean {
    return item >= this.#start && item < this.#start + this.#size;
  }

  /** Maps each removed vertex to the nearest one that stays, so that a tree stays a tree. */
  #contraction(rows: InputRow[]): Map<number, number> {
    const edges = rows.map(edgeOf);
    const [from] = rows[0]?.cells ?? [];
    const first = (from && this.#dimension.indices.get(from)) ?? 1;
    return nearestSources(
      edges,
      [...new Set(edges.flat())].filter((vertex) => !this.#isCut(vertex - first)),
    );
  }

  #removeFrom(sequences: Sequence[], edit: InputEdit): InputEdit {
    for (const sequence of sequences) {
      const { factor, offset } = sequence.form;
      edit.removeItems(sequence, Math.max(0, this.#start * factor + offset), this.#size * factor);
    }
    for (const cell of this.#dimension.counters)
      edit.texts.set(cell, String(this.#dimension.size - this.#size));
    return edit;
  }

  #renumber(
    graphs: { sequence: Sequence; rows: InputRow[] }[],
    replacements: Map<number, number>,
  ): InputEdit {
    const { indices, sequences } = this.#dimension;
    const edit = new InputEdit();
    for (const [cell, first] of indices) {
      const item = (replacements.get(Number(cell.value)) ?? Number(cell.value)) - first;
      if (item >= this.#start)
        edit.texts.set(cell, String(first + Math.max(0, this.#start - 1, item - this.#size)));
    }
    for (const { sequence, rows } of graphs) this.#removeSpentEdges(sequence, rows, edit);
    const permutations = sequences.filter((sequence) => this.#removeCutValues(sequence, edit));
    const done = new Set([...graphs.map(({ sequence }) => sequence), ...permutations]);
    return this.#removeFrom(
      sequences.filter((sequence) => !done.has(sequence)),
      edit,
    );
  }

  /** Removes the edges that have become loops or duplicates. */
  #removeSpentEdges({ id, counter, form }: Sequence, rows: InputRow[], edit: InputEdit): void {
    const isSimple = this.#invariants.holds(id, 'simple');
    const kept = new Set<string | InputRow>();
    for (const row of rows) {
      const [from = 0, to = 0] = row.cells.map((cell) => Number(edit.texts.get(cell) ?? cell.text));
      const key = isSimple ? undirectedKey([from, to]) : row;
      if (from === to || kept.has(key)) edit.removed.add(row);
      else kept.add(key);
    }
    if (counter && form === PLAIN) edit.texts.set(counter, String(kept.size));
  }

  /** Removes the cut values from a permutation, wherever they stand. Returns false for any other sequence. */
  #removeCutValues(sequence: Sequence, edit: InputEdit): boolean {
    const [cell] = sequence.kind === 'list' && sequence.form === PLAIN ? sequence.items : [];
    const first = cell && this.#dimension.indices.get(cell);
    if (!cell || first === undefined || !this.#invariants.holds(cell.field, 'distinct')) return false;
    for (const item of sequence.kind === 'list' ? sequence.items : [])
      if (this.#isCut(Number(item.value) - first)) edit.removed.add(item);
    return true;
  }
}
