// Reads the files of one crate: `mod name;`, `#[path]`, and the `include!` macros.
import * as path from 'node:path';
import { firstOf, type LoadedFile, type SourceReader, textOf } from '../sources.ts';
import {
  type Attribute,
  isWord,
  itemAt,
  type Span,
  startsWith,
  stringValue,
  type Token,
  tokenize,
} from './tokens.ts';

export interface RustFile extends LoadedFile {
  text: string;
  tokens: Token[];
  docComments: Span[];
  modules: RustModule[];
  inclusions: Inclusion[];
}

/** A `mod` item, whose span includes its attributes. */
export interface RustModule extends Span {
  name: string;
  attributes: Attribute[];
  isTest: boolean;
  /** The module's file. Undefined if the module is inline, or its file is missing. */
  body: RustFile | undefined;
}

/**
 * An `include!`, `include_str!` or `include_bytes!` call. One that includes items spans its semicolon too.
 */
export type Inclusion = Span &
  ({ kind: 'items' | 'expression'; body: RustFile } | ({ kind: 'str' | 'bytes' } & LoadedFile));

/** Reads a file and what it brings in. `folder` holds its modules, and `ancestors` prevents cycles. */
export function readRustFile(
  { file, bytes }: LoadedFile,
  read: SourceReader,
  folder = path.dirname(file),
  ancestors: string[] = [],
): RustFile {
  const text = textOf(bytes);
  const { tokens, docComments } = tokenize(text);
  const result: RustFile = { file, bytes, text, tokens, docComments, modules: [], inclusions: [] };
  const chain = [...ancestors, file];
  const readNew: SourceReader = (name) => (chain.includes(name) ? undefined : read(name));
  /** The folder of each inline module, by the index of its opening brace. */
  const inline = new Map<number | undefined, string>();
  const enclosingFolder = (at: number): string | undefined => {
    let bracket = tokens[at]?.parent;
    while (bracket !== undefined && !inline.has(bracket)) bracket = tokens[bracket]?.parent;
    return inline.get(bracket);
  };

  /** Records a module, and returns the index of the last token to skip. */
  const addModule = (at: number, name: string): number => {
    const { attributes, start } = itemAt(tokens, at);
    const isInline = tokens[at + 2]?.text === '{';
    const last = isInline ? (tokens[at + 2]?.partner ?? at) : at + 2;
    const isTest = attributes.some((attribute) => attribute.text === 'cfg(test)');
    const given = attributes.flatMap(
      (attribute) => stringValue(attribute.text.replace(/^path=/, '')) ?? [],
    )[0];
    const around = enclosingFolder(at);
    const own =
      given === undefined
        ? path.join(around ?? folder, name)
        : path.resolve(around ?? path.dirname(file), given);
    if (isInline) inline.set(at + 2, own);
    const candidates = given === undefined ? [`${own}.rs`, path.join(own, 'mod.rs')] : [own];
    const found = isInline || isTest ? undefined : firstOf(candidates, readNew);
    const body = found && readRustFile(found, read, given === undefined ? own : path.dirname(own), chain);
    result.modules.push({ name, attributes, isTest, body, start, end: tokens[last]?.end ?? start });
    return isTest ? last : at;
  };

  const addInclusion = (at: number, { text: macro, parent }: Token): void => {
    const name = stringValue(tokens[at + 3]?.text ?? '');
    const found = name === undefined ? undefined : firstOf([path.resolve(path.dirname(file), name)], readNew);
    const close = tokens[at + 2]?.partner;
    if (!found || close === undefined) return;
    let first = at;
    while (tokens[first - 1]?.text === '::')
      first -= /^(std|core)$/.test(tokens[first - 2]?.text ?? '') ? 2 : 1;
    const isItem =
      (parent === undefined || inline.has(parent)) && /^[;}{\]]?$/.test(tokens[first - 1]?.text ?? '');
    const last = macro === 'include' && isItem && tokens[close + 1]?.text === ';' ? close + 1 : close;
    const span = { start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0 };
    result.inclusions.push(
      macro === 'include'
        ? {
            ...span,
            kind: isItem ? 'items' : 'expression',
            body: readRustFile(found, read, undefined, chain),
          }
        : { ...span, ...found, kind: macro === 'include_str' ? 'str' : 'bytes' },
    );
  };

  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at], tokens[at + 1]];
    if (token?.text === 'mod' && next && isWord(next) && /^[;{]$/.test(tokens[at + 2]?.text ?? ''))
      at = addModule(at, next.text.replace(/^r#/, ''));
    else if (token && /^include(_str|_bytes)?$/.test(token.text) && startsWith(tokens, at + 1, '!'))
      addInclusion(at, token);
  }
  return result;
}

/** The file, and all the code that it brings in. */
export function codeFilesOf(root: RustFile): RustFile[] {
  const bodies = [...root.modules, ...root.inclusions].flatMap((part) => ('body' in part && part.body) || []);
  return [root, ...bodies.flatMap(codeFilesOf)];
}

/** The file, and all the code and data that it brings in, by absolute path. */
export function filesOf(root: RustFile): [string, Buffer][] {
  return codeFilesOf(root)
    .flatMap((code) => [code, ...code.inclusions.filter((inclusion) => 'bytes' in inclusion)])
    .map(({ file, bytes }) => [file, bytes]);
}
