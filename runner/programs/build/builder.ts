import * as fs from 'node:fs';
import * as path from 'node:path';
import { NO_BYTES } from '../../../common/bytes.ts';
import { getOrAdd } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { GIB, MIB } from '../../../common/text/units.ts';
import type { BuildSpec } from '../../../model/build-spec.ts';
import { bytesOf, type Contents, hashValue } from '../../../model/content.ts';
import { baseEnvironment } from '../../process/environment.ts';
import {
  type Executable,
  executableVersion,
  findExecutable,
  whyNotFound,
} from '../../process/find-executable.ts';
import { forThisSystem } from '../../process/install-hint.ts';
import { type Launcher, LaunchError } from '../../process/launcher.ts';
import { MAX_PROCESSES } from '../../process/limits.ts';
import { isFile, isWithin, listPaths, statOf, writeFile } from '../../system/files.ts';
import type { Host, Variables } from '../../system/host.ts';
import { supplyFallbackHeader } from './c/fallback-header.ts';
import { describePrecompiled } from './c/precompiled-header.ts';
import type { LocalSpec } from './c/static-link.ts';
import { BuildCache, type CachedBuild, cacheKey } from './cache.ts';
import { needsCargo } from './cargo/prebuilt.ts';
import { isCrateBuild, reuseCargoTarget } from './cargo/reuse-target.ts';
import { BINARY } from './describe.ts';
import { inputsOfBuild } from './inputs.ts';
import { describeOutsideReads, isolatedVariables, withoutHeaderList } from './isolation.ts';
import { compilerLog, withHints } from './log.ts';
import type { BuildResult } from './result.ts';

const COMPILER_LIMITS = {
  memoryBytes: 4 * GIB,
  outputBytes: 16 * MIB,
  fileBytes: GIB,
  processes: MAX_PROCESSES,
};
const DISK_FULL = /No space left on device|Disk quota exceeded/;

export interface BuiltProgram {
  command: string[];
  reads: string[];
  folder?: string;
  /** The build's files, which the program needs in order to run. */
  files: string[];
}

export interface Build {
  result: BuildResult;
  program?: BuiltProgram;
  cacheEntry?: CachedBuild & { folder: string };
}

export interface BuilderOptions {
  host: Host;
  folder: string;
  launcher: Launcher;
  sandboxed: boolean;
  env: Variables;
  /** The builder of precompiled headers, which are large and shared by all workspaces. */
  headers?: Builder | undefined;
  /** Lets a sandbox build a crate of tools: `fetcher` first downloads its dependencies into `folders`. */
  crates?: { fetcher: Launcher; folders: string[] };
}

export function executableNames({ build, run }: Pick<BuildSpec, 'build' | 'run'>): string[] {
  const names = [build[0], run[0]].filter((name) => name !== undefined);
  return [...new Set(names.filter((name) => !name.startsWith('{')))];
}

function withAbsoluteProgram([first = '', ...rest]: string[], executables: Executable[]): string[] {
  return [executables.find(({ name }) => name === first)?.path ?? first, ...rest];
}

/** Pins Cargo's rustc. Through rustup's shim, a crate's rust-toolchain file could pick another. */
function ownCompilerOf([executable]: Executable[]): Variables {
  const rustc = executable?.name === 'cargo' ? path.join(path.dirname(executable.path), 'rustc') : '';
  return isFile(rustc) ? { RUSTC: rustc } : {};
}

function layOutFiles(folder: string, sources: Map<string, Buffer>): void {
  for (const [name, bytes] of sources) {
    const place = path.join(folder, name);
    if (!isWithin(folder, place)) throw new UserError('build', `${name} lies outside the build's folder`);
    writeFile(place, bytes);
    // A build script may start other scripts, and a program may come ready-made.
    if (name === BINARY || bytes.toString('latin1', 0, 2) === '#!') fs.chmodSync(place, 0o755);
  }
}

/** Throws if the program's files have been removed, as its failure is then not its own fault. */
export function checkIntact({ files }: BuiltProgram): void {
  const missing = files.find((file) => !statOf(file));
  if (missing !== undefined) throw new LaunchError(`${missing} was removed while arbiter ran`);
}

/** Builds each `BuildSpec` once. Compilers run under limits, like solutions. */
export class Builder {
  readonly #options: BuilderOptions;
  readonly #cache: BuildCache;
  readonly #executables = new Map<string, Promise<Executable | undefined>>();
  readonly #builds = new Map<string, Promise<Build>>();
  /** Finished builds by object identity, which avoids hashing a spec again for every case. */
  readonly #known = new WeakMap<BuildSpec, Build>();

  constructor(options: BuilderOptions) {
    this.#options = options;
    this.#cache = new BuildCache(options.folder);
  }

  async build(spec: LocalSpec, contents: Contents, signal: AbortSignal): Promise<Build> {
    const known = this.#known.get(spec);
    if (known) return known;
    const identity = hashValue(spec);
    const pending = getOrAdd(this.#builds, identity, () => this.#build(spec, contents, signal));
    try {
      const build = await pending;
      this.#known.set(spec, build);
      return build;
    } catch (error) {
      this.#builds.delete(identity);
      throw error instanceof LaunchError ? new UserError('build', error.message) : error;
    }
  }

  findExecutable(name: string): Promise<Executable | undefined> {
    return getOrAdd(this.#executables, name, () => findExecutable(name, this.#options.host));
  }

  whyNotFound(name: string): Promise<string> {
    return whyNotFound(name, this.#options.host);
  }

  async #build(spec: LocalSpec, contents: Contents, signal: AbortSignal): Promise<Build> {
    const { host, sandboxed } = this.#options;
    const executables: Executable[] = [];
    for (const name of executableNames(spec)) {
      const executable = await this.findExecutable(name);
      if (!executable) {
        const reason = `${spec.language} needs ${name}, which ${await this.whyNotFound(name)}`;
        const hint = `Install it: ${forThisSystem(spec.install, host)}`;
        return { result: { status: 'unavailable', reason, hint } };
      }
      executables.push(executable);
    }
    const { listingArguments, variables, paths } = inputsOfBuild(spec, this.#variablesFor(spec));
    const key = cacheKey(spec, executables, variables, sandboxed);
    // A sandboxed build may be reused outside the sandbox, but not the other way round.
    const cached =
      paths && (this.#cache.find(key) ?? this.#cache.find(cacheKey(spec, executables, variables, true)));
    if (cached) return this.#ready(spec, executables, cached, true);

    const folder = this.#cache.newFolder();
    try {
      const sources = new Map(spec.files.map((file) => [file.path, cleanText(bytesOf(contents, file.hash))]));
      reuseCargoTarget(spec, sources, folder, this.#options.folder);
      layOutFiles(folder, sources);
      const header = await this.#precompiledHeader(spec, signal);
      const headerArguments = header ? [`-I${header.folder}`] : supplyFallbackHeader(spec, folder);
      const build = [...spec.build, ...listingArguments, ...headerArguments];
      const [versions, { succeeded, log }] = await Promise.all([
        // The runtime's version is listed before the compiler's.
        Promise.all(
          executables.toReversed().map((executable) => executableVersion(executable, this.#options, signal)),
        ),
        this.#compile({ ...spec, build }, folder, executables, signal),
      ]);
      const toolchain = versions.join('; ');
      if (!succeeded)
        return {
          result: { status: 'failed', id: key, toolchain, log: withHints(log, sources), cached: false },
        };
      const facts = { toolchain, log, outsideFiles: header?.outsideFiles ?? {} };
      return this.#ready(spec, executables, this.#cache.keep(key, folder, facts, paths), false);
    } finally {
      fs.rmSync(folder, { recursive: true, force: true });
    }
  }

  #ready(spec: BuildSpec, executables: Executable[], build: CachedBuild, cached: boolean): Build {
    const folder = this.#cache.folderOf(build);
    const command = withAbsoluteProgram(spec.run, executables).map((word) =>
      word.replaceAll('{dir}', () => folder),
    );
    return {
      result: { status: 'built', id: build.id, toolchain: build.toolchain, log: build.log, cached },
      cacheEntry: { ...build, folder },
      program: {
        command,

        reads: [...executables.flatMap(({ reads }) => reads), folder, ...(spec.isolation?.reads ?? [])],
        folder,
        files: listPaths(folder, () => true),
      },
    };
  }

  #variablesFor(spec: BuildSpec): Variables {
    return spec.isolation ? isolatedVariables(spec, this.#options.env) : this.#options.env;
  }

  /** Returns undefined if the header cannot be built. The solution then compiles without it. */
  async #precompiledHeader(spec: BuildSpec, signal: AbortSignal): Promise<Build['cacheEntry']> {
    if (!spec.headerFlags || !this.#options.headers) return undefined;
    // The header would be built with compiler variables that an isolated build must not get.
    if (spec.isolation && Object.keys(inputsOfBuild(spec, this.#options.env).variables).length > 0)
      return undefined;
    const header = describePrecompiled(spec, spec.headerFlags);
    const { cacheEntry } = await this.#options.headers.build(header.spec, header.contents, signal);
    // The folder's time tells `clean` that the header is in use.
    if (cacheEntry) fs.utimes(cacheEntry.folder, new Date(), new Date(), () => {});
    return cacheEntry;
  }

  /** Downloads a crate's dependencies, which runs none of its code. Returns the folders that hold them. */
  async #fetchCrates(
    spec: BuildSpec,
    folder: string,
    executables: Executable[],
    signal: AbortSignal,
  ): Promise<string[]> {
    const { crates, sandboxed, host } = this.#options;
    if (!needsCargo(spec)) return [];
    if (sandboxed && !(crates && isCrateBuild(spec)))
      throw new UserError('build', '--sandbox cannot build with Cargo, as crates come from the network');
    // The fetch runs in another folder, where the crate's settings do not apply. The build reports any
    // failure.
    const fetch = ['cargo', 'fetch', '--manifest-path', path.join(folder, 'Cargo.toml')];
    await crates?.fetcher.launch(
      {
        command: withAbsoluteProgram(fetch, executables),
        env: { ...ownCompilerOf(executables), ...baseEnvironment('inherited', host) },
        input: NO_BYTES,
        limits: { ...COMPILER_LIMITS, wallMs: spec.timeLimitMs },
        reads: [],
      },
      signal,
    );
    return crates?.folders.filter((file) => statOf(file)) ?? [];
  }

  async #compile(
    { optionalFlags, ...spec }: LocalSpec,
    folder: string,
    executables: Executable[],
    signal: AbortSignal,
  ): Promise<{ succeeded: boolean; log: string }> {
    if (spec.build.length === 0) return { succeeded: true, log: '' };
    if (optionalFlags) {
      const build = [...spec.build, ...optionalFlags];
      const tried = await this.#compile({ ...spec, build }, folder, executables, signal);
      if (tried.succeeded) return tried;
    }
    const limits = { ...COMPILER_LIMITS, wallMs: spec.timeLimitMs };
    const { launcher } = this.#options;
    const env = { ...ownCompilerOf(executables), ...this.#variablesFor(spec) };
    const reads = [
      ...executables.flatMap((executable) => executable.reads),
      ...(await this.#fetchCrates(spec, folder, executables, signal)),
    ];
    const command = withAbsoluteProgram(spec.build, executables).map((word) =>
      word.replace('{shared}', () => this.#options.folder),
    );

    const launch = { command, env, input: NO_BYTES, limits, folder, reads };
    const exit = await launcher.launch(launch, signal);
    const stderr = spec.isolation ? withoutHeaderList(exit.stderr) : exit.stderr;
    const log = compilerLog({ ...exit, stderr }, limits);
    if (exit.code !== 0 && DISK_FULL.test(log))
      throw new UserError('build', 'cannot build: the disk is full');
    if (exit.code !== 0 || exit.stoppedFor) return { succeeded: false, log };
    const outside = spec.isolation && describeOutsideReads(spec, folder, exit.stderr);
    if (outside) return { succeeded: false, log: outside };
    if (spec.run[0] === `{dir}/${BINARY}` && !isFile(path.join(folder, BINARY))) {
      return {
        succeeded: false,
        log: `error: the build command wrote nothing to {binary}\n${log}`.trimEnd(),
      };
    }
    return { succeeded: true, log };
  }
}
