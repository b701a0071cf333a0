// The layout of a contest input: which lines it has, and which numbers say how many lines or values follow.
export type Lines = string[][];

/** A count `n` may stand for n, n − 1, n + 1 or 2n items. */
export interface Form {
  factor: number;
  offset: number;
}

export const PLAIN: Form = { factor: 1, offset: 0 };
export const FORMS = [PLAIN, { factor: 1, offset: -1 }, { factor: 1, offset: 1 }, { factor: 2, offset: 0 }];

export interface Count {
  line: string;
  column: number;
  form: Form;
}

/** A line of `width` single values, and then perhaps a list. */
export interface LineShape {
  kind: 'line';
  id: string;
  width: number;
  list?: Count | 'any';
}

/** A query line, whose first word says what the others mean. */
export interface TaggedShape {
  kind: 'tagged';
  id: string;
  widths: Map<string, number>;
}

export interface RepeatShape {
  kind: 'repeat';
  id: string;
  /** How often the body repeats. `any` goes on to the end of the input. */
  count: Count | 'any';
  body: Shape[];
}

/** An opaque line is not understood, so it is never edited. */
export type RowShape = LineShape | TaggedShape | { kind: 'opaque'; id: string };
export type Shape = RowShape | RepeatShape;

export interface Visitor {
  line(shape: RowShape, tokens: string[]): void;
  /** `readItem` reads one repetition, and returns false once there is no more. */
  repeat(shape: RepeatShape, readItem: () => boolean): void;
}

const COUNT = /^(0|[1-9]\d{0,8})$/;

/** Returns undefined for text whose spacing may matter, which joining the words again would lose. */
export function splitLines(text: string): Lines | undefined {
  if (/^ +\S|\S {2,}\S|[^\S \n]|[\0\uFFFD]/m.test(text)) return undefined;
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' ').filter(Boolean));
}

export function joinLines(lines: Lines): string {
  return lines.map((tokens) => `${tokens.join(' ')}\n`).join('');
}

/** How many items a token counts, or NaN if it is no count. */
export function itemsFor(token: string | undefined, { factor, offset }: Form): number {
  return token !== undefined && COUNT.test(token) ? Number(token) * factor + offset : Number.NaN;
}

/** Reads an input as a solution would. */
export class Cursor {
  readonly lines: Lines;
  at: number;
  /** The line most recently read for each shape, where counts are looked up. */
  readonly #latest: Map<string, string[]>;

  constructor(lines: Lines, at = 0, latest = new Map<string, string[]>()) {
    this.lines = lines;
    this.at = at;
    this.#latest = latest;
  }

  get isAtEnd(): boolean {
    return this.at >= this.lines.length;
  }

  /** The current line's tokens. Empty at the end, because the blank lines that end an input are cut off. */
  get tokens(): string[] {
    return this.lines[this.at] ?? [];
  }

  copy(): Cursor {
    return new Cursor(this.lines, this.at, new Map(this.#latest));
  }

  items({ line, column, form }: Count): number {
    return itemsFor(this.#latest.get(line)?.[column], form);
  }

  /** Reads the shapes from the current position. Returns false if the input does not fit them. */
  read(shapes: Shape[], visitor?: Visitor): boolean {
    return shapes.every((shape) =>
      shape.kind === 'repeat' ? this.#readRepeat(shape, visitor) : this.#readLine(shape, visitor),
    );
  }

  #readLine(shape: RowShape, visitor: Visitor | undefined): boolean {
    const { tokens } = this;
    this.#latest.set(shape.id, tokens);
    if (!this.#fits(shape, tokens)) return false;
    visitor?.line(shape, tokens);
    this.at++;
    return true;
  }

  #fits(shape: RowShape, { length, 0: first = '' }: string[]): boolean {
    if (shape.kind === 'opaque') return !this.isAtEnd;
    if (shape.kind === 'tagged') return length > 0 && length === (shape.widths.get(first) ?? length);
    if (shape.list === 'any') return length > shape.width;
    return length >= shape.width && length === shape.width + (shape.list ? this.items(shape.list) : 0);
  }

  #readRepeat(shape: RepeatShape, visitor: Visitor | undefined): boolean {
    const { count, body } = shape;
    let left = count === 'any' ? Infinity : this.items(count);
    let fits = count === 'any' || (left >= 0 && left <= Math.max(0, this.lines.length - this.at));
    const readItem = (): boolean => {
      if (!fits || left-- === 0 || (count === 'any' && this.isAtEnd)) return false;
      fits = this.read(body, visitor);
      return fits;
    };
    if (visitor) visitor.repeat(shape, readItem);
    else while (readItem());
    return fits;
  }
}
