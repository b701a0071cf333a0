// Marked parameters: literals in a version's files that `--param` and `tune` replace.
import { attempt, inContext, UserError } from '../../../../common/errors/user-error.ts';
import { memoise } from '../../../../common/memoise.ts';
import { parseDecimal } from '../../../../common/text/decimal.ts';
import { type Content, toContent } from '../../../../model/content.ts';
import { type Params, paramsNamed } from '../../../../model/runs/params.ts';
import type { TunedParam } from '../../../../model/runs/tuning.ts';
import { makeVersion, type Version } from '../../../../model/version.ts';
import { parseSpace } from '../param-space.ts';
import { definitionIn, type MarkedLine, numbersIn, readMarkedLine, type Token } from './line.ts';
import { spellLiteral, valueOfLiteral } from './literal.ts';

const FORM = 'Give each its own line, as in: const double T = 0.6;  // tune: 0.1..2';

export interface Mark {
  dimension: TunedParam;
  /** The value that the source has. */
  value: string;
  file: Content;
  /** The literal, with its offset in the file's text. */
  literal: Token;
}

/** A line that is marked, and is not understood. */
interface FaultyMark {
  words: string[];
  error: UserError;
}

/** A file's text after any byte-order mark. It turns back into the same bytes, whatever its encoding. */
function editable(bytes: Buffer): { text: string; encode: (text: string) => Buffer } {
  const marks = bytes.length % 2 === 0 ? ['efbbbf', 'fffe', 'feff'] : ['efbbbf'];
  const mark = marks.find((own) => bytes.toString('hex', 0, 3).startsWith(own)) ?? '';
  const start = Buffer.from(mark, 'hex');
  const encoding = start.length === 2 ? 'utf16le' : 'latin1';
  const ordered = (own: Buffer): Buffer => (mark === 'feff' ? Buffer.from(own).swap16() : own);
  return {
    text: ordered(bytes.subarray(start.length)).toString(encoding),
    encode: (text) => Buffer.concat([start, ordered(Buffer.from(text, encoding))]),
  };
}

function literalsFor(dimension: TunedParam, value: Token[]): Token[] {
  const choices = dimension.kind === 'choice' ? dimension.choices : [];
  if (choices.every((choice) => parseDecimal(choice) !== undefined)) return numbersIn(value);
  const listed = value.filter((token) => choices.includes(valueOfLiteral(token)));
  return listed.length > 0 ? listed : value.filter(({ kind }) => kind === 'string');
}

function markOf({ code, range }: MarkedLine, file: Content, lineAt: number): Mark {
  const { name, value = [] } = definitionIn(code) ?? {};
  if (name === undefined) throw new UserError('solution', 'the marked line defines no name', FORM);
  const [dimension] = parseSpace([`${name}=${range}`]).space;
  if (!dimension)
    throw new UserError('solution', `${name} is marked with one value, and not a range or a list`, FORM);
  const [literal, ...others] = literalsFor(dimension, value);
  if (!literal || others.length > 0)
    throw new UserError(
      'solution',
      `the marked line has ${literal ? 'several values' : 'no literal'} for ${name}`,
      FORM,
    );
  const isReal = dimension.kind === 'integer' && literal.text.includes('.');
  return {
    dimension: isReal ? { ...dimension, kind: 'real' } : dimension,
    value: valueOfLiteral(literal),
    file,
    literal: { ...literal, at: lineAt + literal.at },
  };
}

const scan = memoise(({ source, includes }: Version) => {
  const marks = new Map<string, Mark>();
  const faults: FaultyMark[] = [];
  for (const [name, file] of [['', source] as const, ...includes]) {
    const { text } = editable(file.bytes);
    const lines = text.includes('tune:') ? [...text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)] : [];
    for (const [index, { 1: line = '', index: lineAt }] of lines.entries()) {
      const marked = line.includes('tune:') ? readMarkedLine(line) : undefined;
      if (!marked) continue;
      const error = attempt(() =>
        inContext(`line ${index + 1}${name && ` of ${name}`}`, () => {
          const mark = markOf(marked, file, lineAt);
          if (marks.has(mark.dimension.name))
            throw new UserError(
              'solution',
              `${mark.dimension.name} is marked twice`,
              'Rename one, or remove its mark.',
            );
          marks.set(mark.dimension.name, mark);
        }),
      );
      if (error) faults.push({ words: marked.code.map(valueOfLiteral), error });
    }
  }
  return { marks, faults };
});

/** A version's marks, by name. */
export function marksOf(version: Version): ReadonlyMap<string, Mark> {
  return scan(version).marks;
}

/** Throws if a mark is not understood. With `names`, only if it may be meant for one of those parameters. */
export function checkMarks(version: Version, names?: string[]): void {
  const fault = scan(version).faults.find(({ words }) => names?.some((name) => words.includes(name)) ?? true);
  if (fault) throw fault.error;
}

export function markedValues(version: Version): Params {
  return Object.fromEntries([...marksOf(version)].map(([name, { value }]) => [name, value]));
}

function rewritten(file: Content, marks: Mark[], params: Params): Content {
  const { text: original, encode } = editable(file.bytes);
  let text = original;
  for (const { dimension, literal } of marks.toSorted((left, right) => right.literal.at - left.literal.at)) {
    const spelt = inContext(dimension.name, () =>
      spellLiteral(literal, params[dimension.name] ?? '', dimension.kind === 'integer'),
    );
    // `x-1` must not become `x--2`.
    const gap = spelt.startsWith('-') && text[literal.at - 1] === '-' ? ' ' : '';
    text = text.slice(0, literal.at) + gap + spelt + text.slice(literal.at + literal.text.length);
  }
  return text === original ? file : toContent(encode(text));
}

export interface WrittenIn {
  version: Version;
  /** The parameters that have no mark, and so reach the solution only as environment variables. */
  params: Params;
}

/** Writes the values of the marked parameters into a version, and changes nothing else. */
export function writeIn(version: Version, params: Params): WrittenIn {
  const names = Object.keys(params);
  if (names.length === 0) return { version, params };
  checkMarks(version, names);
  const marks = names.flatMap((name) => marksOf(version).get(name) ?? []);
  const write = (file: Content): Content => {
    const own = marks.filter((mark) => mark.file === file);
    return own.length > 0 ? rewritten(file, own, params) : file;
  };
  const includes = new Map([...version.includes].map(([name, file]) => [name, write(file)]));
  return {
    version: makeVersion(write(version.source), includes),
    params: paramsNamed(params, (name) => !marksOf(version).has(name)),
  };
}
