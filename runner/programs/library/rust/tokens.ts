// A Rust tokeniser that pairs brackets, with helpers to find attributes and paths. A syntax tree would not
// do, as paths must also be found in the bodies of macros.

const tokenPattern = (): RegExp =>
  /\s+|\/\/.*|\/\*|[bc]?r(#*)"[^]*?"\1|[bc]?"[^"\\]*(?:\\[^][^"\\]*)*"|b?'(?:\\.[^'\n]*|[^'\\])'|(?:r#|')?[\p{XID_Continue}]+|::|[^]/uy;
const DOC_COMMENT = /^\/(\/(!|\/(?!\/))|\*(!|\*(?![*/])))/;
const wordPattern = (): RegExp => /^(r#)?[\p{XID_Start}_]\p{XID_Continue}*$/u;
const KEYWORD_BEFORE_PATH = /^(use|as|in|for|impl|dyn|mut|const|return|match|if|else|while|let|where|break)$/;

export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  text: string;
  /** For a bracket, the index of the matching one. */
  partner?: number;
  /** The index of the enclosing opening bracket. */
  parent: number | undefined;
}

export interface Attribute extends Span {
  /** The text between the brackets, without spaces. */
  text: string;
}

function blockCommentEnd(text: string, start: number): number {
  const delimiter = /\/\*|\*\//g;
  delimiter.lastIndex = start;
  let depth = 0;
  for (let match = delimiter.exec(text); match; match = delimiter.exec(text)) {
    depth += match[0] === '/*' ? 1 : -1;
    if (depth === 0) return delimiter.lastIndex;
  }
  return text.length;
}

export function tokenize(source: string): { tokens: Token[]; docComments: Span[] } {
  const tokens: Token[] = [];
  const docComments: Span[] = [];
  const open: number[] = [];
  const pattern = tokenPattern();
  for (let start = 0, end = 0; start < source.length; start = end) {
    pattern.lastIndex = start;
    const text = pattern.exec(source)?.[0] ?? source.charAt(start);
    end = text === '/*' ? blockCommentEnd(source, start) : start + text.length;
    if (DOC_COMMENT.test(source.slice(start, start + 4))) docComments.push({ start, end });
    if (/^(\s|\/[/*])/.test(text)) continue;
    const partner = ')]}'.includes(text) ? open.pop() : undefined;
    const token: Token = { text, start, end, parent: open.at(-1) };
    const opening = tokens[partner ?? -1];
    if (opening && partner !== undefined) [opening.partner, token.partner] = [tokens.length, partner];
    if ('([{'.includes(text)) open.push(tokens.length);
    tokens.push(token);
  }
  return { tokens, docComments };
}

export function isWord(token: Token | undefined): boolean {
  return token !== undefined && wordPattern().test(token.text);
}

export function startsWith(tokens: Token[], at: number, ...texts: string[]): boolean {
  return texts.every((text, offset) => tokens[at + offset]?.text === text);
}

/** The value of a string literal that holds a path. */
export function stringValue(literal: string): string | undefined {
  return /^r(#*)"([^]*)"\1$/.exec(literal)?.[2] ?? /^"([^]*)"$/.exec(literal)?.[1]?.replace(/\\(.)/g, '$1');
}

/** The attribute from the `#` at `first` to the `]` at `last`. */
export function attributeBetween(tokens: Token[], first: number, last: number): Attribute {
  const inner = tokens.slice((tokens[last]?.partner ?? first) + 1, last);
  const text = inner.map((token) => token.text).join('');
  return { text, start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0 };
}

/** Returns the attributes of the item whose keyword is at `keyword`, and its start, which includes them. */
export function itemAt(tokens: Token[], keyword: number): { attributes: Attribute[]; start: number } {
  let first = keyword;
  const scope = tokens[first - 1]?.text === ')' ? tokens[first - 1]?.partner : first;
  if (scope !== undefined && tokens[scope - 1]?.text === 'pub') first = scope - 1;
  const attributes: Attribute[] = [];
  for (;;) {
    const bracket = tokens[first - 1]?.text === ']' ? tokens[first - 1]?.partner : undefined;
    if (bracket === undefined || tokens[bracket - 1]?.text !== '#') break;
    attributes.unshift(attributeBetween(tokens, bracket - 1, first - 1));
    first = bracket - 1;
  }
  return { attributes, start: tokens[first]?.start ?? 0 };
}

/** Whether the brace at `at` opens `use {a, b}` or `use ::{a, b}`, where each item is a whole path. */
export function opensListOfPaths(tokens: Token[], at: number | undefined): boolean {
  return (
    at !== undefined &&
    (startsWith(tokens, at - 1, 'use', '{') || startsWith(tokens, at - 2, 'use', '::', '{'))
  );
}

/** Whether the token at `at` is inside the braces of `use a::{b, c}`. */
function isInImportList(tokens: Token[], at: number): boolean {
  const parent = tokens[at]?.parent;
  if (parent === undefined || tokens[parent]?.text !== '{' || opensListOfPaths(tokens, parent)) return false;
  return (
    tokens[parent - 1]?.text === '::' ||
    (/^[{,]$/.test(tokens[parent - 1]?.text ?? '') && isInImportList(tokens, parent))
  );
}

/** If the word at `at` starts a path, returns the path's first token: the word, or a `::` before it. */
export function pathStart(tokens: Token[], at: number): Token | undefined {
  const [earlier, previous] = [tokens[at - 2], tokens[at - 1]];
  const isField = previous?.text === '.' && earlier?.text !== '.';
  if (isField || previous?.text === '$' || isInImportList(tokens, at)) return undefined;
  if (previous?.text !== '::') return tokens[at];
  const continues = isWord(earlier)
    ? !KEYWORD_BEFORE_PATH.test(earlier?.text ?? '')
    : earlier?.text === '>' && earlier.end === previous.start;
  return continues ? undefined : previous;
}

/** The indexes of the words that may name another crate: the first of a path, unless the file declares that name. */
export function crateMentions(tokens: Token[]): number[] {
  const isLeading = (at: number): boolean =>
    (opensListOfPaths(tokens, tokens[at]?.parent) ? /^[{,]$/ : /^(use|crate)$/).test(
      tokens[at - 1]?.text ?? '',
    );
  const declared = new Set<string>();
  const mentions: number[] = [];
  for (const [at, token] of tokens.entries()) {
    if (!isWord(token)) continue;
    const [previous, next] = [tokens[at - 1]?.text, tokens[at + 1]?.text ?? ''];
    const isImported = /^[;,}]$/.test(next) || startsWith(tokens, at + 1, '::', '{', 'self');
    if (previous === 'mod' || (isImported && (previous === '::' || isInImportList(tokens, at))))
      declared.add(token.text);
    else if (isLeading(at) || (next === '::' && pathStart(tokens, at))) mentions.push(at);
  }
  // `use dsu::dsu;` imports a name from the crate that has the same one.
  const modules = new Set(tokens.flatMap(({ text }, at) => (tokens[at - 1]?.text === 'mod' ? text : [])));
  return mentions.filter((at) => {
    const name = tokens[at]?.text ?? '';
    return !declared.has(name) || (isLeading(at) && !modules.has(name));
  });
}
