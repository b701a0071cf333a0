// Finds a C or C++ solution's headers, on every branch of an `#if`, as the judge may take another.
import * as path from 'node:path';
import { cleanText } from '../../../../common/text/clean-text.ts';
import { type ConfiguredLanguage, judgeFolderOf } from '../../languages/index.ts';
import { readAll, type Sources } from '../sources.ts';
import { askToolchain } from '../toolchain.ts';
import { includesByMacro, prerequisitesOf, searchFolderOf, withIncludes } from './includes.ts';

export function localSearchFolders(language: ConfiguredLanguage): string[] {
  const { flags, hasIncludes, libraryFolders = [] } = language;
  return [...flags.flatMap((flag) => searchFolderOf(flag) ?? []), ...(hasIncludes ? libraryFolders : [])];
}

/** Lists the headers by running the compiler, which alone can tell which file a macro names. */
function askCompiler(sources: Sources): string[] {
  const { file, source, language } = sources;
  const words = [...language.flags, '-MM', '-MG', '-x', language.id === 'c' ? 'c' : 'c++', '-'];
  const folders = (language.libraryFolders ?? []).map((folder) => `-I${folder}`);
  const { stdout } = askToolchain(sources, [...folders, ...words], cleanText(source));
  return prerequisitesOf(stdout)
    .map((name) => path.resolve(path.dirname(file), name))
    .filter((header) => !judgeFolderOf(language, header));
}

export function cLibrary(sources: Sources): Map<string, Buffer> {
  const { file, source, language, read } = sources;
  const folders = localSearchFolders(language);
  const named = withIncludes(new Map([[file, source]]), folders, read);
  if (![...named.values()].some(includesByMacro)) return named;
  return withIncludes(new Map([...named, ...readAll(askCompiler(sources), read)]), folders, read);
}
