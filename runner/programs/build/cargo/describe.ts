// The two builds that need Cargo: a solution that uses crates, and the organisers' crate of tools.
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { stringify } from 'smol-toml';
import { type Content, hashValue, toContent } from '../../../../model/content.ts';
import { commonFolder, isFile, readFile } from '../../../system/files.ts';
import { rust } from '../../languages/rust.ts';
import {
  type Dependencies,
  type CargoPackage,
  packageOf,
  pathOf,
  readManifest,
  withPaths,
} from '../../library/rust/cargo-manifest.ts';
import { readRustProgram, type RustProgram } from '../../library/rust/index.ts';
import { filesOf } from '../../library/rust/modules.ts';
import type { Sources } from '../../library/sources.ts';
import { readFromDisk } from '../../library/version.ts';
import type { Buildable } from '../result.ts';

// The first build fetches and compiles every crate.
const CARGO_TIME_LIMIT_MS = 900_000;

function crateFiles(crate: string): Map<string, Content> {
  const ignore = ['target', 'in', 'in[A-Z]*', 'out', '*.md', '*.html', '*.txt'];
  const names = fastGlob.sync(['**', '.cargo/config*'], { cwd: crate, ignore }).toSorted();
  return new Map(names.map((name) => [name, toContent(readFile(path.join(crate, name)))]));
}

/** Adds the manifest, with a `[workspace]` that stops Cargo from looking for one in the folders above. */
function toBuildable(
  manifest: object,
  files: Map<string, Content>,
  build: string[],
  run: string[],
): Buildable {
  files.set('Cargo.toml', toContent(Buffer.from(stringify({ workspace: {}, ...manifest }))));
  return {
    spec: {
      language: rust.name,
      install: rust.install.replace('rustc', 'cargo'),
      files: [...files].map(([place, { hash }]) => ({ path: place, hash })),
      build,
      run,
      sanitize: false,
      timeLimitMs: CARGO_TIME_LIMIT_MS,
    },
    contents: new Map([...files.values()].map(({ hash, bytes }) => [hash, bytes])),
  };
}

/** The crate that has this file as one of its `src/bin/` programs. */
export function crateAround(source: string): string | undefined {
  const crate = /^(.*)\/src\/bin\/[^/]+\.rs$/.exec(source)?.[1];
  return crate !== undefined && isFile(path.join(crate, 'Cargo.toml')) ? crate : undefined;
}

/** Describes one build of the whole crate, which all of its programs share. */
export function describeCrateBuild(crate: string, source: string): Buildable {
  const build = ['cargo', 'build', '--release', '--quiet', '--bins', '--target-dir', 'target'];
  const manifest = readManifest(path.join(crate, 'Cargo.toml'));
  const files = crateFiles(crate);
  const sources = [...files.keys()].map((name) => path.join(crate, name));
  return {
    ...toBuildable(manifest, files, build, [`{dir}/target/release/${path.parse(source).name}`]),
    sources,
  };
}

/** Finds the local crates that these dependencies lead to, directly or not. */
function localPackages(
  dependencies: Dependencies,
  found = new Map<string, CargoPackage>(),
): Map<string, CargoPackage> {
  for (const dependency of Object.values(dependencies)) {
    const local = found.has(pathOf(dependency) ?? '') ? undefined : packageOf(dependency);
    if (!local) continue;
    found.set(local.folder, local);
    localPackages({ ...local.manifest['build-dependencies'], ...local.manifest.dependencies }, found);
  }
  return found;
}

/** Copies the version's crates into a folder named by their contents, as Cargo reuses builds by path. */
function layOutCrates(
  dependencies: Dependencies,
  stored: [string, Buffer][],
  files: Map<string, Content>,
): Dependencies {
  const packages = [...localPackages(dependencies).values()];
  const sources = new Map([
    ...packages.flatMap(({ folder }) =>
      [...crateFiles(folder)].map(([name, content]) => [path.join(folder, name), content] as const),
    ),
    ...stored.map(([file, bytes]) => [file, toContent(bytes)] as const),
  ]);
  const root = commonFolder(packages[0]?.folder ?? '/', [...sources.keys()]);
  const copies = `crates/${hashValue([...sources.values()].map(({ hash }) => hash)).slice(0, 16)}`;
  const placeOf = (file: string): string => path.join(copies, path.relative(root, file));
  for (const [file, content] of sources) files.set(placeOf(file), content);
  for (const { folder, manifest } of packages) {
    const {
      profile: _profile,
      patch: _patch,
      package: { workspace: _workspace, ...about } = {},
      ...rest
    } = manifest;
    const moved = (table: Dependencies = {}): Dependencies =>
      withPaths(table, (other) => path.relative(folder, other));
    const copy = {
      ...rest,
      package: about,
      dependencies: moved(manifest.dependencies),
      'build-dependencies': moved(manifest['build-dependencies']),
    };
    files.set(path.join(placeOf(folder), 'Cargo.toml'), toContent(Buffer.from(stringify(copy))));
  }
  return withPaths(dependencies, placeOf);
}

/** Lays out the source, which comes first, and its modules. With modules, it keeps its name and position. */
function layOutProgram({ root }: RustProgram): Map<string, Content> {
  const own = filesOf(root);
  if (own.length === 1) return new Map([['src/main.rs', toContent(root.bytes)]]);
  const folder = commonFolder(
    path.dirname(root.file),
    own.map(([file]) => file),
  );
  return new Map(
    own.map(([file, bytes]) => [path.join('solution', path.relative(folder, file)), toContent(bytes)]),
  );
}

/** Uses the edition, dependencies and profile of the user's manifest, but not its programs. */
export function describeCargoSolution(
  program: RustProgram,
  home: CargoPackage,
  binary: string,
  flags: string[],
): Buildable {
  const { package: about, profile, patch } = home.manifest;
  const files = layOutProgram(program);
  const [source = ''] = files.keys();
  const ownName = home.name ?? 'solution';
  const name = program.usesOwnLibrary ? `${ownName}-solution` : ownName;
  const onDisk = {
    ...home.manifest.dependencies,
    ...(program.usesOwnLibrary && { [ownName]: { path: home.folder } }),
  };
  // Unchanged crates are built in place, so they are compiled once for all solutions.
  const stored = program.crates.flatMap(({ root }) => filesOf(root));
  const isCurrent = stored.every(([file, bytes]) => readFromDisk(file)?.equals(bytes));
  const dependencies = isCurrent ? onDisk : layOutCrates(onDisk, stored, files);
  // The manifest gets a hash of the local crates, so that a change in one causes a new build.
  const localSources = [...localPackages(onDisk).keys()].flatMap((folder) =>
    [...crateFiles(folder).values()].map(({ hash }) => hash),
  );
  const outsideCrates = stored
    .map(([, bytes]) => toContent(bytes).hash)
    .filter((hash) => !localSources.includes(hash));
  const edition = typeof about?.edition === 'string' ? about.edition : '2021';
  const metadata = { localSources: hashValue([...localSources, ...outsideCrates]) };
  if (isFile(home.lockFile)) files.set('Cargo.lock', toContent(readFile(home.lockFile)));
  // Crates are compiled in the shared folder; only the program itself is written to the build's own.
  // prettier-ignore
  const build = [
    'cargo', 'rustc', '--release', '--quiet', '--target-dir', '{shared}/cargo', '--', `--emit=link=${binary}`,
    ...flags.filter((flag) => flag.startsWith('--cfg=')),
  ];
  return toBuildable(
    {
      package: { name, version: '0.0.0', edition, metadata },
      dependencies,
      ...(profile && { profile }),
      ...(patch && { patch }),
      ...(source !== 'src/main.rs' && { bin: [{ name, path: source }] }),
    },
    files,
    build,
    [`{dir}/${binary}`],
  );
}

/** Returns undefined for a source that needs no Cargo. */
export function describeWithCargo(sources: Sources, binary: string): Buildable | undefined {
  const program = sources.language.id === rust.id ? readRustProgram(sources) : undefined;
  return program?.package && describeCargoSolution(program, program.package, binary, sources.language.flags);
}
