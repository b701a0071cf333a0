// Finds the simplest layout that every sample has. A layout costs about one for each value that it must name, so
// a count that explains a list or a run of lines is cheaper than a coincidence.
import { groupBy, sum } from '../../common/collections.ts';
import {
  type Count,
  Cursor,
  FORMS,
  type Lines,
  type LineShape,
  PLAIN,
  type Shape,
  type TaggedShape,
} from './layout.ts';

const COST_LIMITS = [4, 7, 10, 14, 20, 30];
const MAX_DEPTH = 3;
const MAX_PARTS = 12;
/** Only this many values at the start of a line are considered as counts. */
export const MAX_HEADER_WIDTH = 8;
const MAX_LIST_START = 4;
const MAX_TAGS = { numbers: 4, words: 12 };
/** The search gives up after reading this many lines. */
const MAX_WORK = 20_000_000;
const WORK_PER_ATTEMPT = 30;
const COST = { list: 1.25, repeat: 1, tagged: 1, farCount: 0.2, oddForm: 0.5, uncounted: 2, coincidence: 4 };

interface Context {
  /** The reading position in each sample. */
  cursors: Cursor[];
  /** The lines whose values may be counts here. */
  headers: LineShape[];
  depth: number;
  costLeft: number;
}

type CostedShape = { shape: Shape; cost: number };
type ShapeSequence = { shapes: Shape[]; cost: number; cursors: Cursor[] };

function isConstant(values: unknown[]): boolean {
  return values.every((value) => value === values[0]);
}

function countsIn(headers: LineShape[]): Count[] {
  return FORMS.flatMap((form) =>
    headers.flatMap(({ id, width }) =>
      Array.from({ length: Math.min(width, MAX_HEADER_WIDTH) }, (_, column) => ({ line: id, column, form })),
    ),
  );
}

/** The cost of explaining `sizes` by a count. It is higher for a small constant size, which may match by chance. */
function costOfCount(id: string, { line, form }: Count, sizes: number[], convincingSize: number): number {
  const isDoubtful = isConstant(sizes) && (sizes[0] ?? 0) < convincingSize + Number(form !== PLAIN);
  // An id is a path, such as 1.0 for the first line of the second part's body.
  const isFar = line.split('.').length < id.split('.').length;
  return (
    (isFar ? COST.farCount : 0) + (form === PLAIN ? 0 : COST.oddForm) + (isDoubtful ? COST.coincidence : 0)
  );
}

/** Whether the sizes vary independently of the first number, which might otherwise count them in an unknown way. */
function isUncounted(cursors: Cursor[], sizes: number[]): boolean {
  const firsts = cursors.map(({ tokens }) => Number(tokens[0]));
  // This is also true where the first token is a word, and so NaN.
  return sizes.some((size, one) =>
    sizes.some((larger, other) => size < larger && !((firsts[one] ?? 0) < (firsts[other] ?? 0))),
  );
}

function* lineParts(id: string, { cursors, headers, depth }: Context): Generator<CostedShape> {
  const widths = cursors.map(({ tokens }) => tokens.length);
  const [firstWidth = 0] = widths;
  if (isConstant(widths)) {
    const cost = Math.max(1, Math.min(firstWidth, MAX_HEADER_WIDTH));
    yield { shape: { kind: 'line', id, width: firstWidth }, cost };
  }
  for (let width = 0; width <= Math.min(MAX_LIST_START, ...widths); width++) {
    const line: LineShape = { kind: 'line', id, width };
    const sizes = widths.map((all) => all - width);
    for (const list of countsIn(width === 0 ? headers : [line]))
      yield { shape: { ...line, list }, cost: width + COST.list + costOfCount(id, list, sizes, 4) };
  }
  if (headers.length === 0 && depth === 0 && isUncounted(cursors, widths))
    yield { shape: { kind: 'line', id, width: 0, list: 'any' }, cost: COST.list + COST.uncounted };
}

function taggedShape(id: string, rows: Lines): TaggedShape | undefined {
  const byTag = groupBy(rows, ([tag = '']) => tag);
  const areWords = [...byTag.keys()].every((tag) => !/\d/.test(tag));
  if (byTag.size < 2 || byTag.size > MAX_TAGS[areWords ? 'words' : 'numbers']) return undefined;
  if (![...byTag.values()].every((own) => isConstant(own.map(({ length }) => length)))) return undefined;
  const widths = new Map([...byTag].map(([tag, [row]]) => [tag, row.length]));
  const standsOut =
    !isConstant([...widths.values()]) ||
    (areWords && rows.some(({ length }) => length > 1)) ||
    new Set(rows.map((row) => row[1])).size > 2 * byTag.size;
  return standsOut ? { kind: 'tagged', id, widths } : undefined;
}

class LayoutSearch {
  #workLeft = MAX_WORK;

  /** Yields every sequence of shapes that fits all the samples from their current positions. */
  *blocks(prefix: string, context: Context, index = 0): Generator<ShapeSequence> {
    if (index === MAX_PARTS || context.costLeft < 1 || context.cursors.every(({ isAtEnd }) => isAtEnd))
      return;
    for (const { shape, cost } of this.#parts(`${prefix}${index}`, context)) {
      if (this.#workLeft < 0) return;
      const cursors = cost <= context.costLeft ? this.#after(shape, context.cursors) : undefined;
      if (!cursors) continue;
      yield { shapes: [shape], cost, cursors };
      const headers = shape.kind === 'line' ? [...context.headers, shape] : context.headers;
      const next = { ...context, cursors, headers, costLeft: context.costLeft - cost };
      for (const rest of this.blocks(prefix, next, index + 1))
        yield { ...rest, shapes: [shape, ...rest.shapes], cost: cost + rest.cost };
    }
  }

  #after(shape: Shape, cursors: Cursor[]): Cursor[] | undefined {
    const moved: Cursor[] = [];
    for (const cursor of cursors) {
      const copy = cursor.copy();
      const fits = copy.read([shape]);
      this.#workLeft -= WORK_PER_ATTEMPT + copy.at - cursor.at;
      if (!fits) return undefined;
      moved.push(copy);
    }
    return moved;
  }

  *#parts(id: string, context: Context): Generator<CostedShape> {
    yield* lineParts(id, context);
    const { cursors, headers, depth } = context;
    if (depth === MAX_DEPTH) return;
    const linesLeft = cursors.map(({ lines, at }) => Math.max(0, lines.length - at));
    // A count of 2n lines is found as n blocks of two instead.
    for (const count of countsIn(headers).filter(({ form }) => form.factor === 1)) {
      const sizes = cursors.map((cursor) => cursor.items(count));
      const fits = sizes.every((size, index) => size >= 0 && size <= (linesLeft[index] ?? 0));
      if (fits && sizes.some((size) => size > (depth === 0 ? 1 : 0)))
        yield* this.#repeats(id, context, count, sizes, COST.repeat + costOfCount(id, count, sizes, 3));
    }
    if (headers.length === 0 && depth === 0 && isUncounted(cursors, linesLeft))
      yield* this.#repeats(id, context, 'any', linesLeft, COST.repeat + COST.uncounted);
  }

  /** Yields repeats whose body is guessed from the first item in each sample. The caller tries it on the other items. */
  *#repeats(
    id: string,
    context: Context,
    count: Count | 'any',
    sizes: number[],
    cost: number,
  ): Generator<CostedShape> {
    if (cost + 1 > context.costLeft) return;
    this.#workLeft -= sum(sizes);
    const rows = context.cursors.flatMap(({ lines, at }, index) => lines.slice(at, at + (sizes[index] ?? 0)));
    const tagged = taggedShape(`${id}.0`, rows);
    if (tagged) yield { shape: { kind: 'repeat', id, count, body: [tagged] }, cost: cost + COST.tagged };
    const inner = {
      ...context,
      cursors: context.cursors.filter((_, index) => sizes[index] !== 0),
      depth: context.depth + 1,
      costLeft: context.costLeft - cost,
    };
    for (const { shapes: body, cost: bodyCost } of this.blocks(`${id}.`, inner)) {
      const isFragment =
        count === 'any' && [2, 3].some((times) => sizes.every((size) => size % (times * body.length) === 0));
      yield {
        shape: { kind: 'repeat', id, count, body },
        cost: cost + bodyCost + (isFragment ? COST.coincidence : 0),
      };
    }
  }
}

/** The fallback layout: a count, then tests with equally many lines. Whole tests can be removed, whatever they mean. */
function opaqueTests(samples: Lines[]): Shape[] | undefined {
  const heights = samples.map((lines) => (lines.length - 1) / Number(lines[0]?.join(' ')));
  const [height = 0] = heights;
  if (!isConstant(heights) || !Number.isInteger(height) || height < 1) return undefined;
  const body = Array.from({ length: height }, (_, index): Shape => ({ kind: 'opaque', id: `1.${index}` }));
  return [
    { kind: 'line', id: '0', width: 1 },
    { kind: 'repeat', id: '1', count: { line: '0', column: 0, form: PLAIN }, body },
  ];
}

export function inferLayout(samples: Lines[]): Shape[] | undefined {
  const search = new LayoutSearch();
  const cursors = samples.map((lines) => new Cursor(lines));
  for (const costLeft of COST_LIMITS) {
    let best: ShapeSequence | undefined;
    for (const block of search.blocks('', { cursors, headers: [], depth: 0, costLeft }))
      if (block.cursors.every(({ isAtEnd }) => isAtEnd) && block.cost < (best?.cost ?? Infinity))
        best = block;
    if (best) return best.shapes;
  }
  return opaqueTests(samples);
}
