import type { RustFile } from '../../library/rust/modules.ts';
import { type Attribute, isWord, itemAt, startsWith, type Token } from '../../library/rust/tokens.ts';
import { type TextEdit, removal } from '../edits.ts';

export interface MacroDefinition {
  name: Token;
  isExported: boolean;
  /** The `cfg` attributes of the macro and of the modules around it, as written. */
  conditions: string[];
}

function isInMacro(tokens: Token[], at: number): boolean {
  const parent = tokens[at]?.parent;
  return (
    parent !== undefined && (startsWith(tokens, parent - 3, 'macro_rules', '!') || isInMacro(tokens, parent))
  );
}

/** Re-exports each macro that another macro defines at its definition, as its name is not known earlier. */
export function nestedMacroEdits({ text, tokens }: RustFile): TextEdit[] {
  return tokens.flatMap((_, at) => {
    if (!startsWith(tokens, at, 'macro_rules', '!') || !isInMacro(tokens, at)) return [];
    const exporting = itemAt(tokens, at).attributes.find((attribute) =>
      attribute.text.startsWith('macro_export'),
    );
    const body = at + (tokens[at + 2]?.text === '$' ? 4 : 3);
    const end = tokens[tokens[body]?.partner ?? -1]?.end;
    if (!exporting || end === undefined) return [];
    const name = tokens
      .slice(at + 2, body)
      .map((token) => token.text)
      .join('');
    return [removal(text, exporting), { start: end, end, text: ` pub(crate) use ${name};` }];
  });
}

/** The `macro_rules!` in a file and in those that it brings in. */
export function macrosOf(
  { text, tokens, modules, inclusions }: RustFile,
  outer: string[] = [],
): MacroDefinition[] {
  const conditionsAt = (position: number, own: Attribute[] = []): string[] => {
    const around = modules.filter(({ start, end }) => start <= position && position < end);
    const attributes = [...around.flatMap((module) => module.attributes), ...own];
    const conditions = attributes.filter((attribute) => attribute.text.startsWith('cfg('));
    return [...outer, ...conditions.map(({ start, end }) => text.slice(start, end))];
  };
  const own = tokens.flatMap((token, at) => {
    const name = tokens[at + 2];
    if (!startsWith(tokens, at, 'macro_rules', '!') || !name || !isWord(name) || isInMacro(tokens, at))
      return [];
    if (modules.some(({ isTest, start, end }) => isTest && start <= token.start && token.start < end))
      return [];
    const { attributes } = itemAt(tokens, at);
    const isExported = attributes.some((attribute) => attribute.text.startsWith('macro_export'));
    return { name, isExported, conditions: conditionsAt(token.start, attributes) };
  });
  const nested = [...modules, ...inclusions].flatMap((part) =>
    'body' in part && part.body ? macrosOf(part.body, conditionsAt(part.start)) : [],
  );
  return [...own, ...nested];
}
