import * as path from 'node:path';
import type { Content } from '../../../model/content.ts';
import { isWithin } from '../../system/files.ts';
import { c, cpp } from './c-family.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { kotlin } from './kotlin.ts';
import type { Language } from './language.ts';
import { javascript, typescript } from './node.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';

const BUILD_TIME_LIMIT_MS = 60_000;

export const LANGUAGES: Language[] = [c, cpp, java, python, rust, go, javascript, typescript, kotlin, csharp];

/** A language as a workspace has set it up. */
export interface ConfiguredLanguage extends Language {
  /** Absolute folders of libraries that the contest's judge has too. */
  judgeIncludes: string[];
  /** The names of the libraries that the judge has installed. */
  judgeLibraries: string[];
  /** Absolute folders that may hold copies of `judgeLibraries`, among other things. */
  judgeLibraryFolders?: string[];
  /** Absolute folders of the author's own library, besides those that `flags` name. */
  libraryFolders?: string[];
  buildTimeLimitMs: number;
  /** The organisers' files that are built with every solution. */
  grader?: Grader;
  /** The Cargo.toml that lists the crates a Rust solution may use, or false if it may use none. */
  cargoManifest?: string | false;
}

export interface Grader {
  /** The files, by path from the solution's folder. They replace the solution's own of the same name. */
  files: Map<string, Content>;
  /** The name under which the grader looks for the solution. */
  solutionName?: string | undefined;
}

export function withDefaults(language: Language): ConfiguredLanguage {
  return { ...language, judgeIncludes: [], judgeLibraries: [], buildTimeLimitMs: BUILD_TIME_LIMIT_MS };
}

export function languageOf<T extends Language>(file: string, languages: T[]): T | undefined {
  const withExtension = (extension: string): T | undefined =>
    languages.findLast(({ extensions }) => extensions.includes(extension));
  // The exact case is tried first, as .C is C++ and .c is C.
  return withExtension(path.extname(file)) ?? withExtension(path.extname(file).toLowerCase());
}

/** Whether a path such as boost/any.hpp or gmp.h belongs to one of the named libraries. */
export function isInLibraries(libraries: string[], place: string): boolean {
  return libraries.some((name) => place.startsWith(`${name}/`) || place.replace(/\.h(pp)?$/, '') === name);
}

/** Returns the library folder that holds `file`, if the judge has that file too. */
export function judgeFolderOf(language: ConfiguredLanguage, file: string): string | undefined {
  const { judgeIncludes, judgeLibraries, judgeLibraryFolders = [] } = language;
  return (
    judgeIncludes.find((folder) => isWithin(folder, file)) ??
    judgeLibraryFolders.find((folder) => isInLibraries(judgeLibraries, path.relative(folder, file)))
  );
}

export function judgeFolders({ judgeIncludes, judgeLibraryFolders = [] }: ConfiguredLanguage): string[] {
  return [...judgeIncludes, ...judgeLibraryFolders];
}

export function builtInOf({ id }: Pick<Language, 'id'>): Language | undefined {
  return LANGUAGES.find((language) => language.id === id);
}
