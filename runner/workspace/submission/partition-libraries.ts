// Partitions what a solution uses into what the judge has, what goes into the bundle, and what it must do without.
import { createRequire } from 'node:module';
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { makeVersion } from '../../../model/version.ts';
import { isInLibraries } from '../../programs/languages/index.ts';
import { localSearchFolders } from '../../programs/library/c/index.ts';
import { goImportsOf, isFromRegistry } from '../../programs/library/go.ts';
import { type LanguageFamily, familyOf, findLibrary } from '../../programs/library/index.ts';
import { packagesImportedBy } from '../../programs/library/node.ts';
import { isCrateAtJudge, isDependencyAtJudge, readRustProgram } from '../../programs/library/rust/index.ts';
import { INSTALLED, type Sources, sourcesOf } from '../../programs/library/sources.ts';
import { foldersInVariables } from '../../programs/library/toolchain.ts';
import { type LibraryAccess, versionOf, withFolders } from '../../programs/library/version.ts';
import { isFile, isFolder, isWithin } from '../../system/files.ts';
import type { Solution } from '../solutions/entry.ts';
import type { LibraryPartition, Partitioner } from './partitioner.ts';
import { partitionModules } from './python-packages.ts';

const partitionHeaders: Partitioner = (sources) => {
  const { file, language, read, host } = sources;
  // A folder that holds the standard library itself belongs to the toolchain.
  const byVariable = (host ? foldersInVariables(language, host) : []).filter(
    (folder) =>
      INSTALLED.test(folder) && !['stdio.h', 'vector'].some((name) => isFile(path.join(folder, name))),
  );
  const own = { ...language, libraryFolders: [...(language.libraryFolders ?? []), ...byVariable] };
  const judgeLibraryFolders =
    language.judgeLibraries.length > 0 ? [...localSearchFolders(own), path.dirname(file)] : [];
  const searching = { ...sources, language: { ...own, judgeLibraryFolders } };
  return { sources: { ...searching, read: withFolders(read, byVariable), host: undefined } };
};

/** A local crate counts as the author's, even with a name such as `num`, unless it is clearly the judge's. */
function partitionCrates(sources: Sources, declared: string[]): ReturnType<Partitioner> {
  const { language } = sources;
  const copies = readRustProgram(sources).crates.filter(
    ({ package: { name = '', folder } }) =>
      isCrateAtJudge(language, name) &&
      (name === 'ac-library-rs' || declared.some((other) => isWithin(other, folder))),
  );
  const judgeIncludes = [...language.judgeIncludes, ...copies.map((crate) => crate.package.folder)];
  const sorted = { ...sources, language: { ...language, judgeIncludes } };
  const lacking = [...readRustProgram(sorted).external]
    .filter(([key, dependency]) => !isDependencyAtJudge(sorted.language, key, dependency))
    .map(([key]) => key);
  return { sources: sorted, lacking };
}

const partitionGoModules: Partitioner = (sources) => {
  const { judgeLibraries } = sources.language;
  const lacking = goImportsOf(sources.source).filter(
    (name) => isFromRegistry(name) && !isInLibraries(judgeLibraries, name),
  );
  return { sources, lacking };
};

const partitionPackages: Partitioner = (sources) => {
  const { file, source, language } = sources;
  const homes = createRequire(file).resolve.paths('any') ?? [];
  const homeOf = (name: string): string | undefined => homes.find((home) => isFolder(path.join(home, name)));
  const named = [source, ...findLibrary(sources).values()].flatMap(packagesImportedBy).filter(homeOf);
  const foreign = named.find((name) => !language.judgeLibraries.includes(name));
  if (foreign !== undefined)
    throw new UserError(
      'build',
      `it imports the package ${foreign}, which the judge is not known to have`,
      'To bundle it, import its file by path. If the judge has it, name it in judge_libraries.',
    );
  return { sources, installed: [...new Set(named.flatMap((name) => homeOf(name) ?? []))] };
};

/** A known site's list of libraries decides what the judge has. With no site known, it has all of `judge_includes`. */
export function partitionLibraries(solution: Solution, { host }: LibraryAccess): LibraryPartition {
  const { file, version, language, problem } = solution;
  const doubted = problem.judge.name === undefined ? [] : language.judgeIncludes;
  const stored = sourcesOf(file, version, {
    ...language,
    judgeIncludes: doubted.length > 0 ? [] : language.judgeIncludes,
    libraryFolders: [...(language.libraryFolders ?? []), ...doubted],
  });
  const partitioners: Record<LanguageFamily, Partitioner> = {
    c: partitionHeaders,
    python: (own) => partitionModules(own, doubted),
    rust: (own) => partitionCrates(own, doubted),
    node: partitionPackages,
    go: partitionGoModules,
    java: (own) => ({ sources: own }),
  };
  const family = familyOf(language);
  if (!family) return { solution, lacking: [], installed: [] };
  const given = { ...stored, read: withFolders(stored.read, doubted), host };
  const { sources, lacking = [], installed = [] } = partitioners[family](given);
  const added = versionOf(file, version.source.bytes, findLibrary(sources)).includes;
  const whole = makeVersion(version.source, new Map([...version.includes, ...added]));
  return { lacking, installed, solution: { ...solution, version: whole, language: sources.language } };
}
