// Reads a Cargo.toml, fills in what it inherits from its workspace, and makes its paths absolute. `cargo
// metadata` omits the profiles and patches, and refuses a manifest without targets.
import * as path from 'node:path';
import { parse, type TomlTable } from 'smol-toml';
import { messageOf, UserError } from '../../../../common/errors/user-error.ts';
import { filesAbove, isFile, isWithin, readFile } from '../../../system/files.ts';
import { textOf } from '../sources.ts';

export type Dependency =
  | string
  | (TomlTable & { path?: string; workspace?: boolean; features?: string[]; 'default-features'?: boolean });
export type Dependencies = Record<string, Dependency>;

interface Manifest {
  package?: TomlTable;
  lib?: TomlTable;
  features?: Record<string, string[]>;
  dependencies?: Dependencies;
  'build-dependencies'?: Dependencies;
  target?: Record<string, { dependencies?: Dependencies }>;
  profile?: TomlTable;
  patch?: Record<string, Dependencies>;
  workspace?: { package?: TomlTable; dependencies?: Dependencies; exclude?: string[] };
}

export interface CargoPackage {
  folder: string;
  /** The package's name. Undefined if the manifest only defines a workspace. */
  name: string | undefined;
  manifest: Omit<Manifest, 'workspace'> & { dependencies: Dependencies };
  lockFile: string;
  /** The library target, whose file may not exist. */
  library: { name: string; file: string; isProcMacro: boolean };
}

export function readManifest(file: string): TomlTable {
  const text = textOf(readFile(file));
  try {
    return parse(text);
  } catch (error) {
    throw new UserError('build', `${file}: ${messageOf(error).split('\n')[0]}`);
  }
}

export function pathOf(dependency: Dependency): string | undefined {
  return typeof dependency === 'object' && typeof dependency.path === 'string' ? dependency.path : undefined;
}

function mapValues<T, U>(table: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));
}

export function withPaths(dependencies: Dependencies, change: (folder: string) => string): Dependencies {
  return mapValues(dependencies, (dependency) => {
    const folder = pathOf(dependency);
    return folder === undefined || typeof dependency === 'string'
      ? dependency
      : { ...dependency, path: change(folder) };
  });
}

function workspaceOf(own: Manifest, folder: string): { root: Manifest; rootFolder: string } {
  const named = own.package?.workspace;
  const above = own.workspace ? [] : filesAbove(path.dirname(folder), 'Cargo.toml');
  for (const file of typeof named === 'string' ? [path.resolve(folder, named, 'Cargo.toml')] : above) {
    const [root, rootFolder] = [readManifest(file) as Manifest, path.dirname(file)];
    const excluded = [root.workspace?.exclude ?? []].flat().map((name) => path.resolve(rootFolder, name));
    if (root.workspace && !excluded.some((other) => isWithin(other, folder))) return { root, rootFolder };
  }
  return { root: own, rootFolder: folder };
}

function dependenciesForUnix({ target = {} }: Manifest): Dependencies {
  const tables = Object.entries(target).filter(([condition]) =>
    /^(?!.*not\(unix).*(unix|linux|not\(windows)/.test(condition),
  );
  return Object.fromEntries(tables.flatMap(([, { dependencies = {} }]) => Object.entries(dependencies)));
}

export function readPackage(file: string): CargoPackage {
  const folder = path.dirname(file);
  const own = readManifest(file) as Manifest;
  const { root, rootFolder } = workspaceOf(own, folder);
  const fromRoot = (dependencies: Dependencies = {}): Dependencies =>
    withPaths(dependencies, (name) => path.resolve(rootFolder, name));
  const inherited = <T>(table: Record<string, T> | undefined, key: string): T => {
    if (table?.[key] !== undefined) return table[key];
    throw new UserError('build', `${file}: ${key} is inherited, but no workspace above it defines that`);
  };
  const resolve = (dependencies: Dependencies = {}): Dependencies =>
    mapValues(
      withPaths(dependencies, (name) => path.resolve(folder, name)),
      (dependency, key) => {
        if (typeof dependency !== 'object' || !dependency.workspace) return dependency;
        const { workspace: _workspace, features = [], ...rest } = dependency;
        const shared = inherited(fromRoot(root.workspace?.dependencies), key);
        const base = typeof shared === 'string' ? { version: shared, features: [] } : shared;
        return { ...base, ...rest, features: [base.features ?? [], features].flat() };
      },
    );
  const about = mapValues(own.package ?? {}, (value, key) =>
    typeof value === 'object' && key !== 'metadata' && 'workspace' in value
      ? inherited(root.workspace?.package, key)
      : value,
  );
  const name = typeof about.name === 'string' ? about.name : undefined;
  const { lib, features } = own;
  const profile = own.profile ?? root.profile;
  const patch = root.patch && mapValues(root.patch, fromRoot);
  return {
    folder,
    name,
    manifest: {
      package: about,
      dependencies: resolve({ ...dependenciesForUnix(own), ...own.dependencies }),
      'build-dependencies': resolve(own['build-dependencies']),
      ...(lib && { lib }),
      ...(features && { features }),
      ...(profile && { profile }),
      ...(patch && { patch }),
    },
    lockFile: path.join(rootFolder, 'Cargo.lock'),
    library: {
      name: typeof lib?.name === 'string' ? lib.name : (name ?? '').replaceAll('-', '_'),
      file: path.resolve(folder, typeof lib?.path === 'string' ? lib.path : 'src/lib.rs'),
      isProcMacro: lib?.['proc-macro'] === true,
    },
  };
}

/** Reads a path dependency. Returns undefined for any other, and for a missing crate, which Cargo reports. */
export function packageOf(dependency: Dependency): CargoPackage | undefined {
  const folder = pathOf(dependency);
  const file = folder === undefined ? undefined : path.join(folder, 'Cargo.toml');
  return file !== undefined && isFile(file) ? readPackage(file) : undefined;
}
