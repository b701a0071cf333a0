// Asks a language's own toolchain what a solution uses.
import { spawnSync } from 'node:child_process';
import * as path from 'node:path';
import { MIB } from '../../../common/text/units.ts';
import { baseEnvironment } from '../../process/environment.ts';
import { findOnPath } from '../../process/find-executable.ts';
import { isFolder } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import type { ConfiguredLanguage } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import { INSTALLED, type Sources } from './sources.ts';

const TIME_LIMIT_MS = 20_000;

/** Runs the compiler in the source's folder. If it cannot, the output is empty and the build says why. */
export function askToolchain(
  { file, language, host }: Sources,
  words: string[],
  input: Buffer | string = '',
): { stdout: string; stderr: string } {
  const tool = host && findOnPath(language.build[0] ?? '', host);
  if (tool === undefined || !host) return { stdout: '', stderr: '' };
  const answer = spawnSync(tool, words, {
    cwd: path.dirname(file),
    env: baseEnvironment('inherited', host),
    input,
    encoding: 'utf8',
    timeout: TIME_LIMIT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: 64 * MIB,
  });
  return { stdout: answer.stdout ?? '', stderr: answer.stderr ?? '' };
}

/** The folders that variables such as PYTHONPATH give the toolchain. */
export function foldersInVariables({ searchVariables = [] }: Language, { cwd, env }: Host): string[] {
  return searchVariables
    .flatMap((name) => env[name]?.split(path.delimiter) ?? [])
    .filter(Boolean)
    .map((folder) => path.resolve(cwd, folder))
    .filter(isFolder);
}

/** Adds the author's folders in variables such as PYTHONPATH to the language's library folders. */
export function withSearchVariables(language: ConfiguredLanguage, host: Host): ConfiguredLanguage {
  const folders = foldersInVariables(language, host).filter(
    (folder) => !INSTALLED.test(folder) && !language.judgeIncludes.includes(folder),
  );
  // javac reads CLASSPATH, but our `-cp` overrides it at run time, so its jars are added there.
  const jars =
    language.id === 'java'
      ? (host.env.CLASSPATH?.split(path.delimiter).filter((entry) => /^\/.*(\.jar|\*)$/.test(entry)) ?? [])
      : [];
  const run =
    jars.length === 0
      ? language.run
      : language.run.map((word) => (word === '{dir}' ? [word, ...jars].join(path.delimiter) : word));
  return { ...language, run, libraryFolders: [...(language.libraryFolders ?? []), ...folders] };
}
