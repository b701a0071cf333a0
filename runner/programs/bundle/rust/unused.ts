// Finds the modules of local crates that a program does not use. It goes by names alone, without types.
import type { RustProgram } from '../../library/rust/index.ts';
import { codeFilesOf, type RustModule, type RustFile } from '../../library/rust/modules.ts';
import { isWord, itemAt, type Span, type Token } from '../../library/rust/tokens.ts';

const ITEM = /^(fn|struct|enum|union|trait|type|const|static|mod)$/;

/** A module in its own file, with the `pub use` lines of its parent that re-export its items. */
interface FileModule {
  file: RustFile;
  body: RustFile;
  spans: Span[];
  /** The identifiers in those `pub use` lines. */
  reexported: string[];
  /** The names whose use keeps the module. Undefined if it is always kept, for its `impl` blocks. */
  names: string[] | undefined;
}

export interface UnusedModules {
  /** The spans that can be left out of each file. */
  spans: Map<RustFile, Span[]>;
  bodies: RustFile[];
}

function wordsOf(tokens: Token[]): string[] {
  return tokens.filter(isWord).map(({ text }) => text);
}

function isInside({ start }: Span, spans: Span[]): boolean {
  return spans.some((span) => span.start <= start && start < span.end);
}

/** The words that pass `test`, in a module and its own modules. */
function declaredIn(body: RustFile, test: (tokens: Token[], at: number) => boolean): string[] {
  return codeFilesOf(body).flatMap(({ tokens }) => wordsOf(tokens.filter((_, at) => test(tokens, at))));
}

/** Whether the token at `at` lies in a `use` item at the top level of its file. */
function isImported(tokens: Token[], at: number): boolean {
  const parent = tokens[at]?.parent;
  if (parent !== undefined) return isImported(tokens, parent);
  return tokens.slice(0, at).findLast(({ text }) => text === 'use' || text === ';')?.text === 'use';
}

function reexportsOf({ tokens }: RustFile, { name }: RustModule): Span[] {
  return tokens.flatMap(({ text, parent }, at) => {
    if (text !== 'use' || parent !== undefined || !/^(pub|\))$/.test(tokens[at - 1]?.text ?? '')) return [];
    const first = tokens[at + (/^(self|crate)$/.test(tokens[at + 1]?.text ?? '') ? 3 : 1)];
    const last = first?.text === name ? tokens.slice(at).find((token) => token.text === ';') : undefined;
    return last ? { start: itemAt(tokens, at).start, end: last.end } : [];
  });
}

function toFileModule(file: RustFile, module: RustModule, body: RustFile): FileModule {
  const reexports = reexportsOf(file, module);
  const reexportTokens = file.tokens.filter((token) => isInside(token, reexports));
  const reexported = wordsOf(reexportTokens).filter((word) => !/^(pub|use|self|crate|as)$/.test(word));
  const items = declaredIn(body, (tokens, at) => {
    const isTopLevel = tokens[at]?.parent === undefined;
    return (
      isTopLevel &&
      ITEM.test(tokens[at - 1]?.text ?? '') &&
      /^(pub|\)|const|unsafe)$/.test(tokens[at - 2]?.text ?? '')
    );
  });
  const macros = declaredIn(body, (tokens, at) => tokens[at - 2]?.text === 'macro_rules');
  // A trait that comes in by a glob is used without its name.
  const methods = declaredIn(body, (tokens, at) => {
    const brace = tokens[at - 1]?.text === 'fn' ? tokens[at]?.parent : undefined;
    const head =
      brace === undefined
        ? undefined
        : tokens.slice(0, brace).findLast(({ text }) => /^(trait|impl|fn|mod)$/.test(text));
    return head?.text === 'trait';
  });
  const passedOn = declaredIn(
    body,
    (tokens, at) => /^[;,}]$/.test(tokens[at + 1]?.text ?? '') && isImported(tokens, at),
  );
  const globbed = reexportTokens.some(({ text }) => text === '*') ? [...items, ...passedOn] : [];
  const names = [
    module.name,
    ...reexported,
    ...macros,
    ...globbed,
    ...(reexported.length > 0 ? methods : []),
  ];
  return {
    file,
    body,
    spans: [module, ...reexports],
    reexported,
    names: items.length + macros.length > 0 ? names : undefined,
  };
}

export function unusedModules(program: RustProgram): UnusedModules {
  const used = new Set(codeFilesOf(program.root).flatMap(({ tokens }) => wordsOf(tokens)));
  const pending = new Set<FileModule>();
  const keep = (file: RustFile): void => {
    const parts = file.modules.flatMap((module) =>
      module.body ? toFileModule(file, module, module.body) : [],
    );
    const idle = [...parts.flatMap(({ spans }) => spans), ...file.modules.filter(({ isTest }) => isTest)];
    for (const word of wordsOf(file.tokens.filter((token) => !isInside(token, idle)))) used.add(word);
    for (const part of parts) pending.add(part);
    for (const inclusion of file.inclusions) if ('body' in inclusion) keep(inclusion.body);
  };
  for (const { root } of program.crates) keep(root);
  for (;;) {
    const part = [...pending].find(({ names }) => names?.some((name) => used.has(name)) ?? true);
    if (!part) break;
    pending.delete(part);
    for (const word of part.reexported) used.add(word);
    keep(part.body);
  }
  const spans = new Map<RustFile, Span[]>();
  for (const part of pending) spans.set(part.file, [...(spans.get(part.file) ?? []), ...part.spans]);
  return { spans, bodies: [...pending].flatMap(({ body }) => codeFilesOf(body)) };
}
