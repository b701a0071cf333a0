// Finds the preprocessor directives in a C or C++ file, skipping comments and strings.
import type { Include } from '../../library/c/includes.ts';
import type { Span } from '../../library/rust/tokens.ts';

const TOKEN = new RegExp(
  [
    String.raw`\\[ \t]*\n`,
    String.raw`//(?:.*\\[ \t]*\n)*.*`,
    String.raw`/\*[^]*?(?:\*/|$)`,
    String.raw`(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?\)\1"`,
    String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?`,
    String.raw`'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?`,
    // A number may hold an apostrophe: 1'000.
    String.raw`\d(?:'?\w)*`,
    String.raw`\w+|[ \t]+|[^]`,
  ].join('|'),
  'g',
);

export interface Directive extends Span {
  name: string;
  /** The rest of the line, without comments and line continuations. */
  argument: string;
}

export interface CFile {
  text: string;
  directives: Directive[];
  comments: Span[];
  indents: Span[];
  /** The span from the file's first token to its last. */
  code: Span;
}

export function scan(text: string): CFile {
  const directives: Directive[] = [];
  const comments: Span[] = [];
  const indents: Span[] = [];
  const code = { start: text.length, end: 0 };
  let open: { start: number; words: string } | undefined;
  let atLineStart = true;
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (token === '\n') {
      const [, name = '', argument = ''] = /^\s*(\w*)([^]*)/.exec(open?.words ?? '') ?? [];
      if (open) directives.push({ start: open.start, end: index, name, argument: argument.trim() });
      [open, atLineStart] = [undefined, true];
    } else if (/^([ \t\f\v\r]|\/[/*]|\\[ \t]*\n)/.test(token)) {
      if (token.startsWith('/')) comments.push({ start: index, end: index + token.length });
      else if (atLineStart && text[index - 1] === '\n' && token.trim() === '')
        indents.push({ start: index, end: index + token.length });
      if (open && !token.startsWith('\\')) open.words += ' ';
    } else {
      if (open) open.words += token;
      else if (atLineStart && token === '#') open = { start: index, words: '' };
      atLineStart = false;
      code.start = Math.min(code.start, index);
      code.end = index + token.length;
    }
  }
  return { text, directives, comments, indents, code };
}

export function parseInclude(argument: string): Include | undefined {
  const [, inQuotes, inAngles] = /^(?:"([^"]+)"|<([^>]+)>)/.exec(argument) ?? [];
  const name = inQuotes ?? inAngles;
  return name === undefined ? undefined : { name, inAngles: inAngles !== undefined };
}

export function macroOf({ argument }: Directive): string {
  return /^\w*/.exec(argument)?.[0] ?? '';
}

/** The macro of an `#ifndef` and `#define` that enclose the whole file. */
export function includeGuardOf({ directives: all, code }: CFile): string | undefined {
  const directives = all.filter((directive) => !isPragmaOnce(directive));
  const [test, definition] = directives;
  if (!test || definition?.name !== 'define' || all[0]?.start !== code.start) return undefined;
  const macro = macroOf(definition);
  const spellings = [`ifndef${macro}`, `if!defined(${macro})`, `if!defined${macro}`];
  if (!spellings.includes(test.name + test.argument.replace(/\s/g, ''))) return undefined;
  let depth = 0;
  const end = directives.find(({ name }) => {
    if (name.startsWith('if')) depth++;
    return name === 'endif' ? --depth === 0 : name.startsWith('el') && depth === 1;
  });
  return end?.name === 'endif' && end === directives.at(-1) && code.end <= (all.at(-1)?.end ?? 0)
    ? macro
    : undefined;
}

/** Evaluates 0, 1, unset macros, `!`, `&&` and `||`. Returns undefined for any other condition. */
export function truthOf(
  { name, argument }: Directive,
  isUnset: (macro: string) => boolean,
): boolean | undefined {
  const ofTerm = (term: string): boolean | undefined => {
    const [, not, word = ''] = /^\s*(!?)\s*(?:defined\b\s*)?\(?\s*(\w+)\s*\)?\s*$/.exec(term) ?? [];
    const isZero = word === '0' || isUnset(word);
    return isZero || word === '1' ? isZero === (not === '!') : undefined;
  };
  if (name === 'else') return true;
  if (name.endsWith('def')) return ofTerm(name.endsWith('ndef') ? `!${argument}` : argument);
  // With other parentheses, an operator may lie inside a term.
  if (/[(?]/.test(argument.replace(/defined\s*\(\s*\w+\s*\)/g, ''))) return undefined;
  const any = argument.split('||').map((chain) => {
    const all = chain.split('&&').map(ofTerm);
    return all.includes(false) ? false : all.includes(undefined) ? undefined : true;
  });
  return any.includes(true) ? true : any.includes(undefined) ? undefined : false;
}

export function isPragmaOnce({ name, argument }: Directive): boolean {
  return name === 'pragma' && argument === 'once';
}
