// Follows a Python solution's imports to the author's own modules.
import * as path from 'node:path';
import { foldersUpFrom, isWithin } from '../../../system/files.ts';
import { judgeFolderOf, judgeFolders } from '../../languages/index.ts';
import { DEBUG_FILE_NAME, firstOf, INSTALLED, type LoadedFile, type Sources, textOf } from '../sources.ts';
import { isStandardModule } from '../standard-names.ts';
import { askForSearchPath } from './search-path.ts';

export const COMMENT_OR_STRING =
  /#.*|("""|''')[^\\]*?(?:\\[^][^\\]*?)*?(?:\1|\\?$)|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?/g;
const importPattern = (): RegExp =>
  /(\btry[ \t]*:\s*)?(?:\bfrom(?=[\s.])[ \t]*([.\p{L}\p{N}_]+)[ \t]*)?\bimport\b[ \t]*(\([^)]*|[^\n;]*)/gu;
const IMPORT_CALL = /\b(?:import_module|__import__)\(\s*['"]([\w.]+)['"]/g;
const EXPORTED_NAMES = /^__all__[^=\n]*=\s*[[(]([^\])]*)/gm;
const PATH_CHANGE = /^[^#\n]*\bsys\.path\.(?:append|insert)\((.*)/gm;
const CHANGES_PATH = /\bsys\.path\b|\baddsitedir\b/;
/** Matches a module that is embedded in a bundle: its name, its path and its text. */
const EMBEDDED = /^_Bundled\.modules\['([^']+)'\] = '([^']+)', r?('''|"{3})([^]*?)\3/gm;

export interface PythonModule extends LoadedFile {
  /** The module's path from the folder on `sys.path` that holds it. */
  place: string;
}

/** Blanks out comments and fills strings with quotes, and keeps the length. */
export function maskPython(text: string): string {
  return text
    .replace(COMMENT_OR_STRING, (token) => (token.startsWith('#') ? ' ' : '"').repeat(token.length))
    .replaceAll('\\\n', '  ');
}

/** Lists every imported name that may be a module, such as `a.b` for `from a import b`. */
export function importedNames(text: string, ownPackage: string[]): string[] {
  const absolute = (name: string): string => {
    const dots = /^\.*/.exec(name)?.[0].length ?? 0;
    if (dots > ownPackage.length) return '';
    const start = dots === 0 ? [] : ownPackage.slice(0, ownPackage.length - dots + 1);
    return [...start, name.slice(dots)].filter(Boolean).join('.');
  };
  const imported = [...maskPython(text).matchAll(importPattern())].flatMap(([, attempt, from, list = '']) => {
    const names = list.split(',').flatMap((item) => /[.\p{L}\p{N}_*]+/u.exec(item) ?? []);
    const base = from === undefined ? undefined : absolute(from);
    if (base === '') return [];
    const modules = base === undefined ? names : names.map((name) => `${base}.${name}`);
    return attempt && DEBUG_FILE_NAME.test(from ?? names[0] ?? '') ? [] : modules;
  });
  const exported = [...text.matchAll(EXPORTED_NAMES)].flatMap(([, list = '']) => list.match(/\w+/g) ?? []);
  return [
    ...imported,
    ...[...text.matchAll(IMPORT_CALL)].map(([, name = '']) => absolute(name)),
    ...exported.map((name) => absolute(`.${name}`)),
  ];
}

/** Reads changes of `sys.path` that use literals, `os.path.join`, `dirname`, or pathlib's parents and `/`. */
function foldersAddedToPath(file: string, text: string): string[] {
  return [...text.matchAll(PATH_CHANGE)].map(([, call = '']) => {
    const literals = [...call.matchAll(/(['"])(.*?)\1|#.*/g)].map(([, , part = '']) => part);
    if (!call.includes('__file__')) return path.resolve(path.dirname(file), path.join(...literals));
    const steps = call.match(/\bdirname\(|\.parent\b/g)?.length ?? 0;
    const ancestor = Number(/\.parents\[(\d)\]/.exec(call)?.[1] ?? -1) + 1;
    return path.resolve(path.join(file, '../'.repeat(steps + ancestor), ...literals));
  });
}

interface Search {
  /** The modules that were found, by dotted name. */
  modules: Map<string, PythonModule>;
  /** The imported names that are neither found nor standard. Most are members of a module. */
  missing: string[];
}

/** `others` are folders that the program may add to `sys.path`, or to a package's `__path__`. */
function search(
  { file, source, language, read }: Sources,
  others: { forProgram: string[]; forPackages: string[] },
): Search {
  const text = textOf(source);
  const roots = [
    path.dirname(file),
    ...foldersAddedToPath(file, text).filter((folder) => !INSTALLED.test(folder)),
    ...(language.libraryFolders ?? []),
    ...judgeFolders(language),
    ...others.forProgram,
  ];
  const embedded = [...text.matchAll(EMBEDDED)];
  const found: Search = { modules: new Map(), missing: [] };
  const { modules } = found;
  const tried = new Set(embedded.map(([, name]) => name));

  const findIn = (folders: string[], parts: string[], parent: string[]): PythonModule | undefined => {
    const places = [path.join(...parts, '__init__.py'), `${path.join(...parts)}.py`];
    for (const folder of folders) {
      const candidates = places.map((place) => path.join(folder, place)).filter((other) => other !== file);
      const module = firstOf(candidates, read);
      if (module) return { ...module, place: path.join(...parent, path.relative(folder, module.file)) };
    }
    return undefined;
  };
  const find = (parts: string[]): PythonModule | undefined => {
    const parent = parts.slice(0, -1);
    const home = modules.get(parent.join('.'));
    if (!home) return findIn(roots, parts, []);
    const folder = path.dirname(home.file);
    const added = home.bytes.includes('__path__')
      ? others.forPackages.filter((other) => !isWithin(other, folder))
      : [];
    return findIn([folder, ...added], parts.slice(-1), parent);
  };
  const follow = (code: string, ownPackage: string[]): void => {
    for (const imported of importedNames(code, ownPackage)) {
      const parts = imported.split('.');
      if (parts.includes('') || isStandardModule(parts[0] ?? '')) continue;
      for (let length = 1; length <= parts.length; length++) {
        const name = parts.slice(0, length).join('.');
        if (!tried.has(name)) {
          tried.add(name);
          const module = find(parts.slice(0, length));
          if (module) {
            modules.set(name, module);
            follow(textOf(module.bytes), module.place.split(path.sep).slice(0, -1));
          } else found.missing.push(name);
        }
        if (modules.get(name)?.place.endsWith('__init__.py') === false) break;
      }
    }
  };
  follow(text, []);
  for (const [, , place = '', , code = ''] of embedded) follow(code, place.split('/').slice(0, -1));
  return found;
}

/** Every folder above these files but the root, the outermost first. */
function foldersAbove(files: string[]): string[] {
  const folders = files.flatMap((file) => foldersUpFrom(file).slice(1, -1));
  return [...new Set(folders)].toSorted((left, right) => left.length - right.length);
}

/** Finds the modules that a solution imports, including the judge's if `read` gives them. */
export function searchPythonModules(sources: Sources): Search {
  const plain = search(sources, { forProgram: [], forPackages: [] });
  const texts = [sources.source, ...[...plain.modules.values()].map(({ bytes }) => bytes)].map(textOf);
  const changesPath = texts.some((text) => CHANGES_PATH.test(text));
  if (plain.missing.length === 0 || !(changesPath || texts.some((text) => text.includes('__path__'))))
    return plain;
  const folders = sources.known ? foldersAbove(sources.known) : askForSearchPath(sources);
  return search(sources, { forProgram: changesPath ? folders : [], forPackages: folders });
}

/** Hides the modules that the judge has too. */
export function withoutJudge(sources: Sources): Sources {
  const { language, read } = sources;

  return { ...sources, read: (file) => (judgeFolderOf(language, file) ? undefined : read(file)) };
}

export function pythonLibrary(sources: Sources): Map<string, Buffer> {
  return new Map(
    [...searchPythonModules(withoutJudge(sources)).modules.values()].map(({ file, bytes }) => [file, bytes]),
  );
}
