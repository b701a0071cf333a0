// Finds compilers and interpreters. A version manager's shim is resolved to the real program, as it would
// slow every measured run and hide a change of version from the build cache.
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import * as path from 'node:path';
import { inMemory, NO_BYTES } from '../../common/bytes.ts';
import { printable } from '../../common/text/printable.ts';
import { GIB, MIB } from '../../common/text/units.ts';
import { isFile, isPermitted } from '../system/files.ts';
import type { Host, Variables } from '../system/host.ts';
import { SYSTEM_PATH } from './environment.ts';
import type { Launcher } from './launcher.ts';
import { MAX_PROCESSES } from './limits.ts';

const QUERY_OPTIONS = { timeout: 20_000, reject: false, stdin: 'ignore' } as const;
const VERSION_LIMITS = {
  wallMs: 5000,
  memoryBytes: GIB,
  outputBytes: MIB,
  fileBytes: MIB,
  processes: MAX_PROCESSES,
};
const VERSION_ARGUMENTS: Record<string, string[]> = {
  go: ['version'],
  java: ['-version'],
  javac: ['-version'],
  kotlinc: ['-version'],
};

export interface Executable {
  name: string;
  path: string;
  fingerprint: string;
  /** The files and folders that a sandbox must show for the executable to work. */
  reads: string[];
}

function isExecutable(file: string): boolean {
  return isFile(file) && isPermitted(file, fs.constants.X_OK);
}

export function findOnPath(name: string, { cwd, env }: Host): string | undefined {
  const folders = name.includes('/')
    ? [cwd]
    : (env.PATH?.split(path.delimiter).filter(Boolean) ?? SYSTEM_PATH);
  return folders.map((folder) => path.resolve(cwd, folder, name)).find(isExecutable);
}

function bundledEsbuild(): string {
  const esbuild = createRequire(import.meta.url).resolve('esbuild');
  return createRequire(esbuild).resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
}

/** A toolchain's shim is on PATH, but does not lead to a program. */
class ShimError extends Error {}

async function ask(executable: string, args: string[], { cwd, env }: Host): Promise<string> {
  const { execa } = await import('execa');
  const { failed, stdout, stderr, shortMessage } = await execa(executable, args, {
    ...QUERY_OPTIONS,
    cwd,
    env,
    extendEnv: false,
  });
  if (failed)
    throw new ShimError(printable(stderr.trim().replaceAll('\n', ' ').slice(0, 300) || (shortMessage ?? '')));
  return stdout.trim();
}

async function locate(name: string, host: Host): Promise<string | undefined> {
  if (name === 'node') return process.execPath;
  if (name === 'esbuild') return bundledEsbuild();
  const found = findOnPath(name, host);
  if (found === undefined) return undefined;
  if (name === 'rustc' || name === 'cargo') {
    const sysroot = await ask('rustc', ['--print', 'sysroot'], host);
    return findOnPath(path.join(sysroot, 'bin', name), host) ?? found;
  }
  if (/^(python|pypy)[\d.]*$/.test(name) && path.basename(path.dirname(found)) === 'shims') {
    return findOnPath(await ask(found, ['-ISc', 'import sys; print(sys.executable)'], host), host);
  }
  return found;
}

function installFolder(executable: string): string[] {
  const folder = path.dirname(executable);
  const root = path.dirname(folder);
  // ~/.local holds far more than a toolchain.
  return path.basename(folder) === 'bin' && path.basename(root) !== '.local' ? [root] : [];
}

function tryToLocate(name: string, host: Host): Promise<string | ShimError | undefined> {
  return locate(name, host).catch((error: unknown) =>
    error instanceof ShimError ? error : Promise.reject(error),
  );
}

/** Why `findExecutable` finds nothing, in words that follow "which". */
export async function whyNotFound(name: string, host: Host): Promise<string> {
  const found = await tryToLocate(name, host);
  if (found instanceof ShimError) return `fails: ${found.message}`;
  return name.includes('/') ? 'is not executable' : 'is not on PATH';
}

export async function findExecutable(name: string, host: Host): Promise<Executable | undefined> {
  const found = await tryToLocate(name, host);
  if (typeof found !== 'string') return undefined;
  const real = fs.realpathSync(found);
  // The files are listed too, as a sandbox may refuse to show their folders.
  const reads = [...new Set([found, real, ...installFolder(found), ...installFolder(real)])];
  const { size, mtimeMs } = fs.statSync(real);
  return { name, path: found, fingerprint: `${real}:${size}:${mtimeMs}`, reads };
}

/** Returns the line in which an executable states its version, for display. */
export async function executableVersion(
  executable: Executable,
  { launcher, env }: { launcher: Launcher; env: Variables },
  signal: AbortSignal,
): Promise<string> {
  const name = path.basename(executable.name);
  const command = [executable.path, ...(VERSION_ARGUMENTS[name] ?? ['--version'])];
  const launch = { command, env, input: NO_BYTES, limits: VERSION_LIMITS, reads: executable.reads };
  const exit = await launcher.launch(launch, signal).catch(() => undefined);
  const printed = exit?.code === 0 ? `${inMemory(exit.stdout).toString()}\n${exit.stderr.toString()}` : '';
  // PyPy names itself on its second line.
  const line =
    /\[(PyPy [\d.]+)/.exec(printed)?.[1] ?? printed.split('\n').find((text) => /\d\.\d|\d$/.test(text));
  if (line === undefined) return name;
  return printable(/^v?\d/.test(line) ? `${name} ${line}` : line).slice(0, 120);
}
