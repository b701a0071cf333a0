// What must change in a crate's code when local crates become modules of the program.
//
// `#[macro_export]` puts a macro at the root of the program, where its name may be taken. So it is renamed there,
// and its crate's module exports it under the old name.
import type { Crate } from '../../library/rust/index.ts';
import { codeFilesOf, type RustFile } from '../../library/rust/modules.ts';
import {
  crateMentions,
  itemAt,
  opensListOfPaths,
  pathStart,
  startsWith,
  stringValue,
  type Token,
} from '../../library/rust/tokens.ts';
import { type TextEdit, removal } from '../edits.ts';
import { macrosOf } from './macros.ts';

/** Gives each crate's path in the bundle: `crate` for the program, and `crate::…` for the others. */
export type CratePaths = (crate: Crate) => string;

export function exportedName(place: string, macro: string): string {
  return `${place.replace('crate', '').replaceAll('::', '__')}__${macro}`;
}

/** Turns `feature = "x"` in a condition into one that always holds, or never does. */
export function featureEdits(tokens: Token[], enabled: Set<string> | undefined): TextEdit[] {
  const isInCondition = (at: number | undefined): boolean =>
    at !== undefined &&
    (/^cfg(_attr)?$/.test(tokens[at - 1]?.text ?? '') ||
      startsWith(tokens, at - 2, 'cfg', '!') ||
      isInCondition(tokens[at]?.parent));
  return tokens.flatMap(({ start, parent }, at) => {
    const value = tokens[at + 2];
    if (!value || !startsWith(tokens, at, 'feature', '=') || !isInCondition(parent)) return [];
    return { start, end: value.end, text: enabled?.has(stringValue(value.text) ?? '') ? 'all()' : 'any()' };
  });
}

export function pathEditor(crate: Crate, cratePathOf: CratePaths): (file: RustFile) => TextEdit[] {
  const place = cratePathOf(crate);
  const isProgram = place === 'crate';
  const own = macrosOf(crate.root);
  const crates = new Map([...crate.uses].map(([name, use]) => [name, use.crate as Crate]));
  /** The crate of each macro that is called by its bare name. */
  const macros = new Map(
    isProgram ? [] : own.filter(({ isExported }) => isExported).map(({ name }) => [name.text, crate]),
  );
  const externEdits = new Map<RustFile, TextEdit[]>();

  for (const file of codeFilesOf(crate.root)) {
    const { tokens, text } = file;
    const edits = tokens.flatMap(({ start }, at) => {
      const name = tokens[at + 2];
      const named = name?.text === 'self' && !isProgram ? crate : crates.get(name?.text ?? '');
      if (!name || !named || !startsWith(tokens, at, 'extern', 'crate')) return [];
      if (tokens[at + 3]?.text === 'as') crates.set(tokens[at + 4]?.text ?? '', named);
      const macroUses = itemAt(tokens, at).attributes.filter((attribute) =>
        attribute.text.startsWith('macro_use'),
      );
      for (const macro of macroUses.length > 0 ? macrosOf(named.root) : []) {
        if (macro.isExported && !own.some((other) => other.name.text === macro.name.text))
          macros.set(macro.name.text, named);
      }
      return [
        ...macroUses.map((attribute) => removal(text, attribute)),
        { start, end: name.end, text: `use ${cratePathOf(named)}` },
      ];
    });
    externEdits.set(file, edits);
  }

  return (file) => {
    const { tokens } = file;
    const mentions = new Set(crateMentions(tokens));
    const edits = tokens.flatMap((token, at): TextEdit | [] => {
      const [previous, next] = [tokens[at - 1]?.text, tokens[at + 1]?.text ?? ''];
      const start = pathStart(tokens, at)?.start;
      if (token.text === '::' && opensListOfPaths(tokens, at + 1)) return { ...token, text: ' ' };
      if (token.text === 'crate') return next === '::' || next === 'as' ? { ...token, text: place } : [];
      if (!isProgram && own.some(({ name, isExported }) => isExported && name === token))
        return { ...token, text: exportedName(place, token.text) };
      const home = macros.get(token.text);
      const isCall = next === '!' && /^[([{]$/.test(tokens[at + 2]?.text ?? '');
      if (home && start === token.start && (isCall || (previous === 'use' && next !== '::')))
        return { ...token, text: `${cratePathOf(home)}::${token.text}` };
      const named = mentions.has(at) ? crates.get(token.text) : undefined;
      return named && start !== undefined ? { start, end: token.end, text: cratePathOf(named) } : [];
    });
    return [...(externEdits.get(file) ?? []), ...edits];
  };
}

/** Finds the `extern crate` items that only a program's root may have: `alloc`, and macro imports. */
export function rootItemsOf({ root: { text, tokens }, uses }: Crate): { item: string; edits: TextEdit[] }[] {
  return tokens.flatMap(({ parent }, at) => {
    const name = tokens[at + 2]?.text ?? '';
    if (parent !== undefined || !startsWith(tokens, at, 'extern', 'crate') || uses.has(name)) return [];
    const { attributes } = itemAt(tokens, at);
    const macroUses = attributes.filter((attribute) => attribute.text.startsWith('macro_use'));
    const edits = macroUses.map((attribute) => removal(text, attribute));
    if (name === 'alloc') return { item: 'extern crate alloc;', edits };
    const isAlways = attributes.length === macroUses.length && !/^(std|core)$/.test(name);
    return edits.length > 0 && isAlways ? { item: `#[macro_use]\nextern crate ${name};`, edits } : [];
  });
}
