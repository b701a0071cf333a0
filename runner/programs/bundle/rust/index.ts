// Writes a Rust solution's modules in place, and its local crates as modules after it.
import { isUtf8 } from 'node:buffer';
import { UserError } from '../../../../common/errors/user-error.ts';
import { cleanText } from '../../../../common/text/clean-text.ts';
import { type Crate, type LocalCrate, readRustProgram } from '../../library/rust/index.ts';
import { codeFilesOf, filesOf, type Inclusion, type RustFile } from '../../library/rust/modules.ts';
import { attributeBetween, type Span, tokenize } from '../../library/rust/tokens.ts';
import type { Sources } from '../../library/sources.ts';
import type { BundleResult, BundleSettings } from '../bundler.ts';
import { applyEdits, type TextEdit, endingInNewline, removal } from '../edits.ts';
import { enabledFeatures } from './features.ts';
import { macrosOf, nestedMacroEdits } from './macros.ts';
import { exportedName, featureEdits, pathEditor, type CratePaths, rootItemsOf } from './paths.ts';
import { type UnusedModules, unusedModules } from './unused.ts';

/** Attributes that apply only to a crate of its own, or to its documentation. */
const CRATE_ATTRIBUTE = /^(doc[=(]|(deny|forbid|warn)\(|no_std$|crate_(name|type)=)/;

function dataLiteral(kind: 'str' | 'bytes', file: string, saved: Buffer): string {
  const bytes = cleanText(saved);
  const escape = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  if (kind === 'bytes') return `b"${bytes.toString('latin1').replace(/[^ !#-[\]-~]/g, escape)}"`;
  if (!isUtf8(bytes)) throw new UserError('build', `${file} is not UTF-8, as include_str! needs`);
  return `"${bytes.toString().replace(/["\\]/g, '\\$&').replaceAll('\r', '\\r')}"`;
}

/** Finds a file's tests, documentation and lint levels, which are most of a typical crate's bytes. */
function needlessParts({ tokens, docComments, modules }: RustFile): Span[] {
  const attributes = tokens.flatMap(({ text }, at) => {
    const isInner = tokens[at + 1]?.text === '!';
    const bracket = tokens[at + (isInner ? 2 : 1)];
    if (text !== '#' || bracket?.text !== '[' || bracket.partner === undefined) return [];
    const attribute = attributeBetween(tokens, at, bracket.partner);
    return (isInner ? CRATE_ATTRIBUTE : /^doc=/).test(attribute.text) ? attribute : [];
  });
  return [...docComments, ...attributes, ...modules.filter(({ isTest }) => isTest)];
}

function render(file: RustFile, editsOf: (file: RustFile) => TextEdit[]): string {
  const body = (inner: RustFile): string => endingInNewline(render(inner, editsOf).replace(/\n+$/, ''));
  const included = (inclusion: Inclusion): string => {
    if ('bytes' in inclusion) return dataLiteral(inclusion.kind, inclusion.file, inclusion.bytes);
    return inclusion.kind === 'items' ? body(inclusion.body) : `(${body(inclusion.body)})`;
  };
  // The text is not indented, as that would change strings of several lines.
  const modules = file.modules.flatMap(({ name, attributes, end, body: inner }) => [
    ...(inner ? [{ start: end - 1, end, text: ` {\n${body(inner)}} // mod ${name}\n` }] : []),
    ...(inner ? attributes : [])
      .filter(({ text }) => text.startsWith('path='))
      .map((span) => removal(file.text, span)),
  ]);
  const inclusions = file.inclusions.map((inclusion) => ({ ...inclusion, text: included(inclusion) }));
  return applyEdits(file.text, [...modules, ...inclusions, ...editsOf(file)]);
}

function renderCrate(
  crate: LocalCrate,
  cratePathOf: CratePaths,
  features: Set<string> | undefined,
  unused: UnusedModules,
): string {
  const { library, folder } = crate.package;
  if (library.isProcMacro)
    throw new UserError('build', `${folder} holds procedural macros, which cannot be part of one file`);
  const place = cratePathOf(crate);
  const pathEdits = pathEditor(crate, cratePathOf);
  const code = render(crate.root, (file) => [
    ...[...needlessParts(file), ...(unused.spans.get(file) ?? [])].map((span) => removal(file.text, span)),
    ...featureEdits(file.tokens, features),
    ...nestedMacroEdits(file),
    ...(file === crate.root ? rootItemsOf(crate).flatMap(({ edits }) => edits) : []),
    ...pathEdits(file),
  ]);
  const exports = macrosOf(crate.root)
    .filter(
      ({ isExported, name }) => isExported && !unused.bodies.some(({ tokens }) => tokens.includes(name)),
    )
    .map(({ name, conditions }) =>
      [...conditions, `pub use crate::${exportedName(place, name.text)} as ${name.text};\n`].join(' '),
    )
    .join('');
  const settled = applyEdits(exports, featureEdits(tokenize(exports).tokens, features));
  const name = place.split('::').at(-1);
  return `pub mod ${name} {\n${endingInNewline(code)}${settled}} // crate ${name}\n`;
}

function unusedName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  while (taken.has(name)) name += '_';
  taken.add(name);
  return name;
}

export function bundleRust(sources: Sources, { isCompact }: BundleSettings): BundleResult {
  const program = readRustProgram(sources);
  const words = codeFilesOf(program.root).flatMap(({ tokens }) => tokens.map(({ text }) => text));
  const holder = unusedName('bundled', new Set(words));
  const names = new Set<string>();
  const places = new Map<Crate, string>(
    program.crates.map((crate) => [
      crate,
      `crate::${holder}::${unusedName(crate.package.library.name, names)}`,
    ]),
  );
  const cratePathOf: CratePaths = (crate) => places.get(crate) ?? 'crate';
  const features = enabledFeatures(program);
  const unused: UnusedModules = isCompact ? unusedModules(program) : { spans: new Map(), bodies: [] };
  const crates = program.crates.map((crate) => renderCrate(crate, cratePathOf, features.get(crate), unused));
  const main = endingInNewline(render(program.root, pathEditor(program, cratePathOf)));
  const rootItems = new Set(program.crates.flatMap(rootItemsOf).map(({ item }) => `${item}\n`));
  for (const { item } of rootItemsOf(program)) rootItems.delete(`${item}\n`);
  const library =
    crates.length === 0
      ? ''
      : `\n${[...rootItems].join('')}#[allow(unused, non_snake_case)]\nmod ${holder} {\n${crates.join('\n')}}\n`;
  const files = [program, ...program.crates].flatMap(({ root }) => filesOf(root).map(([file]) => file));
  const kept = files.slice(1).filter((file) => !unused.bodies.some((body) => body.file === file));
  return { bytes: Buffer.from(main + library), files: [...new Set(kept)] };
}
