// Inlines a C or C++ solution's own headers. Conditions are left to the judge's compiler, so a guarded header
// is omitted only if every branch before has inlined it. Otherwise its guard handles the repetition.
import * as path from 'node:path';
import { getOrAdd } from '../../../../common/collections.ts';
import { UserError } from '../../../../common/errors/user-error.ts';
import { cleanText } from '../../../../common/text/clean-text.ts';
import { isWithin } from '../../../system/files.ts';
import { isInLibraries } from '../../languages/index.ts';
import { findHeader, type Include } from '../../library/c/includes.ts';
import { localSearchFolders } from '../../library/c/index.ts';
import { findLibrary } from '../../library/index.ts';
import { DEBUG_FILE_NAME, type Sources } from '../../library/sources.ts';
import { MAX_SOURCE_BYTES } from '../../library/version.ts';
import { type BundleResult, type BundleSettings, labelOf } from '../bundler.ts';
import { applyEdits, endingInNewline, removal, type TextEdit } from '../edits.ts';
import {
  type CFile,
  type Directive,
  includeGuardOf,
  isPragmaOnce,
  macroOf,
  parseInclude,
  scan,
  truthOf,
} from './directives.ts';

// GCC's limit on nested includes.
const MAX_DEPTH = 200;
const LOCAL_MACRO = /^_*(LOCAL|DEBUG)/;
const HAS_INCLUDE = /\b__has_include\s*\(\s*("[^"]+"|<[^>]+>)\s*\)/g;

/** The guarded headers that are certain to have been inlined. */
type InlinedHeaders = Set<string>;

interface Conditional {
  before: InlinedHeaders;
  outcomes: InlinedHeaders[];
  /** Whether one of the branches so far is always taken. */
  isDecided: boolean;
  isDead: boolean;
}

// Sources are handled as Latin-1, one character for each byte, so that comments in any encoding survive.
const fromBytes = (text: string): string => Buffer.from(text, 'latin1').toString();
const toBytes = (text: string): string => Buffer.from(text).toString('latin1');

function common([first, ...others]: InlinedHeaders[]): InlinedHeaders {
  return new Set([...(first ?? [])].filter((file) => others.every((other) => other.has(file))));
}

function compacted({ text, comments, indents }: CFile): string {
  const edits = comments.map((comment) => {
    const line = removal(text, comment);
    // After a backslash, the line must stay, as its end terminates a macro.
    const isLine = line.end > comment.end && !text.slice(0, line.start).trimEnd().endsWith('\\');
    return isLine ? line : { ...comment, text: ' ' };
  });
  return applyEdits(text, [...edits, ...indents.map((indent) => ({ ...indent, text: '' }))]);
}

class HeaderInliner {
  readonly used = new Set<string>();
  readonly #sources: Sources;
  readonly #isCompact: boolean;
  readonly #files: Map<string, CFile>;
  readonly #macros: Directive[];
  readonly #onceGuards = new Map<string, string>();
  #inlinedBytes = 0;

  constructor(sources: Sources, isCompact: boolean) {
    this.#sources = sources;
    this.#isCompact = isCompact;
    const all = [[sources.file, sources.source] as const, ...findLibrary(sources)];
    this.#files = new Map(
      all.map(([file, bytes]) => {
        const scanned = scan(cleanText(bytes).toString('latin1'));
        return [file, isCompact && file !== sources.file ? scan(compacted(scanned)) : scanned];
      }),
    );
    this.#macros = [...this.#files.values()].flatMap(({ directives }) =>
      directives.filter(({ name }) => name === 'define' || name === 'undef'),
    );
  }

  /** Returns a file's text with its headers inlined, and the headers that are inlined by its end. */
  expand(file: string, given: InlinedHeaders, depth = 0): { text: string; inlined: InlinedHeaders } {
    const scanned = this.#files.get(file) ?? scan('');
    const hasGuard = this.#hasOwnGuard(scanned);
    const guard = hasGuard ? scanned.directives.find(({ name }) => name.startsWith('if')) : undefined;
    const edits: TextEdit[] = [];
    const open: Conditional[] = [];
    let inlined = new Set(given);
    if (includeGuardOf(scanned) !== undefined || scanned.directives.some(isPragmaOnce)) inlined.add(file);

    for (const directive of scanned.directives) {
      const { name } = directive;
      if (name.startsWith('if')) open.push({ before: inlined, outcomes: [], isDecided: false, isDead: true });
      const current = open.at(-1);
      if (current && /^(if|el|endif)/.test(name)) {
        if (!current.isDead) current.outcomes.push(inlined);
        if (name === 'endif') {
          inlined = common(current.isDecided ? current.outcomes : [current.before]);
          open.pop();
          continue;
        }
        const truth = directive === guard || truthOf(directive, (macro) => this.#isUnset(macro));
        current.isDead = current.isDecided || truth === false;
        current.isDecided ||= truth === true;
        inlined = new Set(current.before);
        edits.push(...this.#answerHasInclude(file, directive));
      } else if (isPragmaOnce(directive) && depth > 0) {
        edits.push(removal(scanned.text, directive));
      } else if (name === 'include' && !open.some(({ isDead }) => isDead)) {
        const result = this.#include(file, directive, inlined, depth);
        if (!result) continue;
        edits.push(
          result.text === '' ? removal(scanned.text, directive) : { ...directive, text: result.text },
        );
        inlined = result.inlined;
      }
    }
    // A guard that something else defines or undefines says nothing about the next `#include`.
    if (!hasGuard && !scanned.directives.some(isPragmaOnce)) inlined.delete(file);
    return { text: applyEdits(scanned.text, edits), inlined };
  }

  #hasOwnGuard(scanned: CFile): boolean {
    const guard = includeGuardOf(scanned);
    return this.#macros.filter((directive) => macroOf(directive) === guard).length === 1;
  }

  /** Whether this is a macro such as LOCAL, which an author may set and no judge does. */
  #isUnset(macro: string): boolean {
    return (
      LOCAL_MACRO.test(macro) &&
      !this.#macros.some((other) => other.name === 'define' && macroOf(other) === macro)
    );
  }

  #find(includer: string, { name, inAngles }: Include): string | undefined {
    const { file, source, language, read } = this.#sources;
    const search = {
      source: file,
      folders: localSearchFolders(language),
      read: (wanted: string) => (wanted === file ? source : read(wanted)),
    };
    return findHeader(includer, { name: fromBytes(name), inAngles }, search)?.file;
  }

  #judgeFolderOf(header: string): string | undefined {
    return this.#sources.language.judgeIncludes.find((folder) => isWithin(folder, header));
  }

  #headerOf(includer: string, { argument }: Directive): string | undefined {
    const definitions = this.#macros.filter(
      (other) => other.name === 'define' && macroOf(other) === argument,
    );
    const spellings = [argument, ...definitions.map((other) => other.argument.slice(argument.length).trim())];
    const headers = new Set(
      spellings.flatMap((text) => parseInclude(text) ?? []).map((include) => this.#find(includer, include)),
    );
    if (headers.size <= 1) return [...headers][0];
    throw new UserError(
      'build',
      `${includer}: cannot tell which file "#include ${fromBytes(argument)}" means`,
      'Name each file in an #include of its own.',
    );
  }

  /** Replaces `__has_include` of an inlined header by 1, as the judge will not have that file. */
  #answerHasInclude(includer: string, directive: Directive): TextEdit[] {
    const argument = directive.argument.replace(HAS_INCLUDE, (whole, name: string) => {
      const include = parseInclude(name);
      const header = include && this.#find(includer, include);
      return header === undefined || this.#judgeFolderOf(header) || this.#isOptionalDebugHeader(header)
        ? whole
        : '1';
    });
    return argument === directive.argument ? [] : [{ ...directive, text: `#${directive.name} ${argument}` }];
  }

  #isOptionalDebugHeader(header: string): boolean {
    const name = path.basename(header);
    const asksForIt = ({ argument }: Directive): boolean =>
      [...argument.matchAll(HAS_INCLUDE)].some(
        ([, asked = '']) => path.basename(asked.slice(1, -1)) === name,
      );
    return (
      DEBUG_FILE_NAME.test(name) &&
      [...this.#files.values()].some(({ directives }) => directives.some(asksForIt))
    );
  }

  #onceGuard(header: string): string {
    const name = `BUNDLED_${path.basename(header).toUpperCase().replace(/\W/g, '_')}_${this.#onceGuards.size + 1}`;
    return getOrAdd(this.#onceGuards, header, () => name);
  }

  /** Returns the replacement for an `#include`, or undefined if the line stays. */
  #include(
    includer: string,
    directive: Directive,
    given: InlinedHeaders,
    depth: number,
  ): { text: string; inlined: InlinedHeaders } | undefined {
    const header = this.#headerOf(includer, directive);
    // The spelling decides, as a library that includes its own copy by another path may have changed it.
    const isJudges = isInLibraries(
      this.#sources.language.judgeLibraries,
      parseInclude(directive.argument)?.name ?? '',
    );
    if (header === undefined || isJudges || this.#isOptionalDebugHeader(header)) return undefined;
    if (header === this.#sources.file) return { text: '#include __FILE__', inlined: given };
    const judgeFolder = this.#judgeFolderOf(header);
    if (judgeFolder !== undefined)
      return { text: `#include <${toBytes(path.relative(judgeFolder, header))}>`, inlined: given };
    if (given.has(header)) return { text: '', inlined: given };

    const scanned = this.#files.get(header);
    this.#inlinedBytes += scanned?.text.length ?? 0;
    if (depth >= MAX_DEPTH || this.#inlinedBytes > MAX_SOURCE_BYTES)
      throw new UserError(
        'build',
        `${header} is included without end`,
        'Give it an include guard or #pragma once.',
      );
    this.used.add(header);
    const { text, inlined } = this.expand(header, given, depth + 1);
    // A backslash at the very end would join the next line to it.
    let body = endingInNewline(text).replace(/\\\n$/, '$&\n');
    if (scanned?.directives.some(isPragmaOnce)) {
      const guard = this.#onceGuard(header);
      body = `#ifndef ${guard}\n#define ${guard}\n${body}#endif\n`;
    }
    if (this.#isCompact) return { text: body.replace(/\n$/, ''), inlined };
    const label = toBytes(labelOf(this.#sources.file, header));
    return { text: `// ---- ${label} ----\n${body}// ---- end of ${label} ----`, inlined };
  }
}

export function bundleC(sources: Sources, { isCompact }: BundleSettings): BundleResult {
  const inliner = new HeaderInliner(sources, isCompact);
  const { text } = inliner.expand(sources.file, new Set());
  return { bytes: Buffer.from(text, 'latin1'), files: [...inliner.used] };
}
