// Finds a Rust solution's modules, and the local crates that it uses. Manifests are settings, like compiler
// flags: they are read from the disk, and are no part of a version.
import * as path from 'node:path';
import { filesAbove, isFile, isWithin } from '../../../system/files.ts';
import { type ConfiguredLanguage, judgeFolderOf } from '../../languages/index.ts';
import { firstOf, type Sources } from '../sources.ts';
import { type Dependency, type CargoPackage, packageOf, pathOf, readPackage } from './cargo-manifest.ts';
import { codeFilesOf, filesOf, readRustFile, type RustFile } from './modules.ts';
import { crateMentions } from './tokens.ts';

export interface Crate {
  root: RustFile;
  /** The local crates that this crate's code uses, by the names that it uses. */
  uses: Map<string, CrateUse>;
}

export interface LocalCrate extends Crate {
  package: CargoPackage;
}

export interface CrateUse {
  /** The key in `[dependencies]`. */
  key: string;
  dependency: Dependency;
  crate: LocalCrate;
}

export interface RustProgram extends Crate {
  /** The Cargo package to build with. Undefined if rustc alone builds the program. */
  package: CargoPackage | undefined;
  /** Whether the program uses that package's `lib.rs`. */
  usesOwnLibrary: boolean;
  crates: LocalCrate[];
  /** The crates in use that come from a registry or from the judge, by key. */
  external: Map<string, Dependency>;
}

function namesIn(root: RustFile): Set<string | undefined> {
  return new Set(
    codeFilesOf(root).flatMap(({ tokens }) => crateMentions(tokens).map((at) => tokens[at]?.text)),
  );
}

function namedAmong(
  dependencies: [string, Dependency][],
  names: Set<string | undefined>,
): { name: string; key: string; dependency: Dependency; local: CargoPackage | undefined }[] {
  return (
    dependencies
      .map(([key, dependency]) => {
        const local = packageOf(dependency);
        const name = local?.name === key ? local.library.name : key.replaceAll('-', '_');
        return { name, key, dependency, local };
      })
      // A crate from a registry may call its library otherwise: ac-library-rs is ac_library.
      .filter(({ name, local }) => names.has(name) || (!local && names.has(name.replace(/_rs$/, ''))))
  );
}

function availableTo({ manifest, name, folder, library }: CargoPackage): [string, Dependency][] {
  const own: [string, Dependency][] =
    name !== undefined && isFile(library.file) ? [[name, { path: folder }]] : [];
  return [...Object.entries(manifest.dependencies), ...own];
}

/** Chooses the package of `cargo_toml`, or else the one around the source, if the source needs it. */
function choosePackage(
  { file, language }: Sources,
  names: Set<string | undefined>,
): CargoPackage | undefined {
  if (language.cargoManifest === false) return undefined;
  const configured = language.cargoManifest === undefined ? undefined : readPackage(language.cargoManifest);
  if (configured?.name !== undefined) return configured;
  const nearest = filesAbove(path.dirname(file), 'Cargo.toml').slice(0, 1).map(readPackage)[0];
  return nearest && namedAmong(availableTo(nearest), names).length > 0 ? nearest : configured;
}

export function readRustProgram(sources: Sources): RustProgram {
  const { file, source, language, read } = sources;
  const crates = new Map<string, LocalCrate>();
  const external = new Map<string, Dependency>();
  const link = (user: Crate, dependencies: [string, Dependency][]): void => {
    for (const { name, key, dependency, local } of namedAmong(dependencies, namesIn(user.root))) {
      if (!local || language.judgeIncludes.some((folder) => isWithin(folder, local.folder))) {
        external.set(key, dependency);
        continue;
      }
      let crate = crates.get(local.folder);
      const found = crate ? undefined : firstOf([local.library.file], read);
      if (found) {
        crate = { package: local, root: readRustFile(found, read), uses: new Map() };
        crates.set(local.folder, crate);
        link(crate, Object.entries(local.manifest.dependencies));
      }
      if (crate) user.uses.set(name, { key, dependency, crate });
    }
  };

  const main: Crate = { root: readRustFile({ file, bytes: source }, read), uses: new Map() };
  const chosen = choosePackage(sources, namesIn(main.root));
  if (chosen) link(main, availableTo(chosen));
  const usesOwnLibrary = chosen !== undefined && crates.has(chosen.folder);
  return { ...main, package: chosen, usesOwnLibrary, crates: [...crates.values()], external };
}

export function rustLibrary(sources: Sources): Map<string, Buffer> {
  const program = readRustProgram(sources);
  return new Map([program, ...program.crates].flatMap(({ root }) => filesOf(root)));
}

export function isCrateAtJudge({ judgeLibraries }: ConfiguredLanguage, name: string): boolean {
  return judgeLibraries.some((other) => other.replaceAll('-', '_') === name.replaceAll('-', '_'));
}

export function isDependencyAtJudge(
  language: ConfiguredLanguage,
  key: string,
  dependency: Dependency,
): boolean {
  const folder = pathOf(dependency);
  return folder === undefined ? isCrateAtJudge(language, key) : judgeFolderOf(language, folder) !== undefined;
}
