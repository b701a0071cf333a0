// Reads one line whose comment marks a literal as a parameter, in any language: `T = 0.6  # tune: 0.1..2`.

const NUMBER = String.raw`0x[\da-f_']+[ul]*|(?:\d(?:[\d_]|'(?=\d))*(?:\.(?![.a-df-z])[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?\w*`;
// An apostrophe after a word, & or < is a Rust lifetime or prose, and opens no string.
const STRING = String.raw`"(?:\\.|[^"\\])*"|(?<![\w&<])'(?:\\.|[^'\\])*'`;
const TOKEN = new RegExp(`(?<number>${NUMBER})|(?<string>${STRING})|(?<word>[a-z_$][\\w$]*)|:=|\\S`, 'gi');
const MARK = /(\/\/|\/\*|\(\*|--|[#;%])?[ \t]*\btune:[ \t]*(.*)/;
const ASSIGNMENTS = ['=', ':='];
/** The words that a name follows in the languages that put its type after it. */
const DECLARATIONS = ['const', 'var', 'let', 'mut', 'static', 'val'];
const BEFORE_A_SIGN = /^([=(,:{[]|:=)$/;

export interface Token {
  kind: 'number' | 'string' | 'word' | 'symbol';
  text: string;
  /** The token's offset in its line. */
  at: number;
}

export interface MarkedLine {
  /** The tokens before the comment. There are none if the comment is alone on its line. */
  code: Token[];
  /** The range or list after `tune:`. */
  range: string;
}

function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: token, index, groups = {} }) => ({
    kind: (['number', 'string', 'word'] as const).find((kind) => groups[kind]) ?? 'symbol',
    text: token,
    at: index,
  }));
}

/** Returns undefined for a line with no mark, for one that is commented out, and for prose such as `tune: later`. */
export function readMarkedLine(line: string): MarkedLine | undefined {
  const tokens = tokensOf(line);
  const isInString = (offset: number): boolean =>
    tokens.some(({ kind, text, at }) => kind === 'string' && offset > at && offset < at + text.length);
  const mark = MARK.exec(line);
  if (!mark) return undefined;
  const [, adjacent, rest = ''] = mark;
  const [range = ''] = rest.replace(/\s*(\.\.|,|:(?=\s*log\b))\s*/g, '$1').split(/\s|\*[/)]/);
  const [start] = (adjacent ? [adjacent] : ['//', '/*', '#']).flatMap((opener) =>
    tokens.filter(({ at }) => at <= mark.index && line.startsWith(opener, at)).map(({ at }) => at),
  );
  if (start === undefined || isInString(mark.index) || !/\.\.|,|^[\d.-]/.test(range)) return undefined;
  const code = tokens.filter(({ at }) => at < start);
  return code.length === 0 && start < mark.index ? undefined : { code, range };
}

/** Splits code into the name that it defines and the tokens of its value. */
export function definitionIn(code: Token[]): { name: string; value: Token[] } | undefined {
  const texts = code.map(({ text }) => text);
  const from = (name: Token | undefined, valueAt: number): ReturnType<typeof definitionIn> =>
    name && { name: name.text.replace(/^["']|["']$/g, ''), value: code.slice(valueAt) };
  if (texts[0] === '#' && texts[1] === 'define') return from(code[2], 3);

  const isAnnotation = (at: number): boolean =>
    texts[at] === ':' && texts[at - 1] !== ':' && texts[at + 1] !== ':';
  const assignment = texts.findIndex((text) => ASSIGNMENTS.includes(text));
  const end =
    assignment === -1 ? texts.findIndex((text, at) => '{('.includes(text) || isAnnotation(at)) : assignment;
  if (end === -1) return undefined;
  const annotation = texts.findIndex((_, at) => at < end && isAnnotation(at));
  const names = code
    .slice(0, annotation === -1 ? end : annotation)
    .filter(({ kind }) => kind === 'word' || kind === 'string');
  // Go's `const T float64 = 1` differs from C's `const double T = 1` only in that the type is one of Go's.
  const isTypeLast =
    names.length > 1 &&
    names.slice(0, -2).every(({ text }) => DECLARATIONS.includes(text)) &&
    /^(u?int\d*|float\d\d|string|bool)$/.test(names.at(-1)?.text ?? '');
  return from(names.at(isTypeLast ? -2 : -1), end + 1);
}

/** The numbers among a value's tokens, each with the minus sign that belongs to it. */
export function numbersIn(value: Token[]): Token[] {
  return value.flatMap((token, index) => {
    if (token.kind !== 'number') return [];
    const sign = value[index - 1];
    const isNegative =
      sign?.text === '-' && sign.at === token.at - 1 && BEFORE_A_SIGN.test(value[index - 2]?.text ?? '=');
    return isNegative ? { ...token, text: `-${token.text}`, at: sign.at } : token;
  });
}
