// Puts a Java solution's helper classes after it, in its own package, with all the imports at the top.
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { COMMENT_OR_LITERAL, javaPackageOf } from '../languages/java.ts';
import { javaLibrary } from '../library/java.ts';
import { type Sources, textOf } from '../library/sources.ts';
import { type BundleResult, labelOf, type BundleSettings } from './bundler.ts';
import { applyEdits, type TextEdit, endingInNewline, removal } from './edits.ts';

const HEADING = /\b(package|import)\s+(static\s+)?([\p{L}\d_$.*\s]+);/gu;

/** Blanks out comments and literals, and keeps the length. */
function mask(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (token) => ' '.repeat(token.length));
}

/** Returns edits that remove `public` from top-level classes, as a file may have only one such class. */
function topLevelPublics(code: string): TextEdit[] {
  let depth = 0;
  return [...code.matchAll(/[{}]|\bpublic\b ?/g)].flatMap(({ 0: token, index }) => {
    depth += Number(token === '{') - Number(token === '}');
    return depth === 0 && token !== '}' ? { start: index, end: index + token.length, text: '' } : [];
  });
}

function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (token) => (token.startsWith('/') ? ' ' : token));
}

export function bundleJava(sources: Sources, { isCompact }: BundleSettings): BundleResult {
  const helpers = [...javaLibrary(sources)].map(([file, bytes]) => ({
    file,
    text: isCompact ? withoutComments(textOf(bytes)) : textOf(bytes),
  }));
  const packages = new Set(helpers.flatMap(({ text }) => javaPackageOf(text) ?? []));
  const classes = new Set(helpers.map(({ file, text }) => `${javaPackageOf(text)}.${path.parse(file).name}`));
  const imports = new Set<string>();

  const bodyOf = (file: string, text: string): string => {
    const code = mask(text);
    const edits = file === sources.file ? [] : topLevelPublics(code);
    for (const { 0: whole, 1: keyword, 2: isStatic = '', 3: spaced = '', index } of code.matchAll(HEADING)) {
      const name = spaced.replace(/\s/g, '');
      const owner = name.replace(/\.[^.]*$/, '');
      edits.push(removal(text, { start: index, end: index + whole.length }));
      if (keyword === 'package' || packages.has(owner)) continue;
      if ([...classes].some((helper) => name.startsWith(`${helper}.`)))
        throw new UserError(
          'build',
          `${file} imports ${name}, and within one file Java cannot import from a class`,
          `Import ${owner}, and name the class at each use.`,
        );
      imports.add(`import ${isStatic && 'static '}${name};\n`);
    }
    for (const { 0: name, index } of code.matchAll(/[\p{L}\d_$.]+/gu)) {
      const helper = [...classes].find((other) => `${name}.`.startsWith(`${other}.`));
      if (helper) edits.push({ start: index, end: index + helper.lastIndexOf('.') + 1, text: '' });
    }
    return endingInNewline(applyEdits(text, edits).trim());
  };

  const source = textOf(sources.source);
  const bodies = [
    bodyOf(sources.file, source),
    ...helpers.map(({ file, text }) => `// ---- ${labelOf(sources.file, file)} ----\n${bodyOf(file, text)}`),
  ];
  const own = javaPackageOf(source);
  const heading = [own === undefined ? '' : `package ${own};\n`, ...imports].join('');
  return { bytes: Buffer.from([heading, ...bodies].join('\n')), files: helpers.map(({ file }) => file) };
}
