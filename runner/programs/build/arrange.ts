// Adapts a solution's library files and language for the build, where the toolchain needs that.
import * as path from 'node:path';
import type { Version } from '../../../model/version.ts';
import { commonFolder } from '../../system/files.ts';
import { type ConfiguredLanguage, judgeFolderOf } from '../languages/index.ts';
import { javascript, typescript } from '../languages/node.ts';
import { goWorkspaceOf } from '../library/go.ts';
import { familyOf } from '../library/index.ts';
import { GLOBAL_REQUIRE } from '../library/node.ts';
import { searchPythonModules } from '../library/python/index.ts';
import { type SourceReader, type Sources, sourcesOf, textOf } from '../library/sources.ts';
import { readFromDisk, versionOf } from '../library/version.ts';

interface BuildSource {
  version: Version;
  language: ConfiguredLanguage;
}

const BUNDLING = ['--bundle', '--platform=node', '--packages=external'];

/** Moves every module, the judge's included, beside the program, which is where Python looks. */
function withModulesBeside(sources: Sources): Version {
  const { file, source, language } = sources;
  const read: SourceReader = (wanted) =>
    judgeFolderOf(language, wanted) ? readFromDisk(wanted) : sources.read(wanted);
  const modules = [...searchPythonModules({ ...sources, read }).modules.values()];
  return versionOf(
    file,
    source,
    modules.map(({ place, bytes }) => [path.join(path.dirname(file), place), bytes]),
  );
}

/** Builds with esbuild's bundler, so that modules and scripts mix on any Node, as in the file to submit. */
function joinedByEsbuild(language: ConfiguredLanguage, { includes }: Version): ConfiguredLanguage {
  if (language.build === typescript.build) {
    const library = [...includes.values()].map(({ bytes }) => textOf(bytes));
    return {
      ...language,
      build: [...language.build, ...BUNDLING],
      inspect: (source, fileName) =>
        typescript.inspect?.([source, ...library].join('\n'), fileName) ?? { fileName },
    };
  }
  if (language.build !== javascript.build) return language;
  const run = language.run.flatMap((word) =>
    word === '{flags}' ? language.flags : word.replace('{source}', '{dir}/{main}'),
  );
  return {
    ...language,
    flags: [],
    build: [...typescript.build, ...BUNDLING],
    run,
    inspect: (source, fileName) =>
      javascript.inspect?.(source, fileName).fileName.endsWith('.mjs')
        ? { fileName, main: '.program.mjs', flags: ['--format=esm', `--banner:js=${GLOBAL_REQUIRE}`] }
        : { fileName, main: '.program.cjs', flags: ['--format=cjs'] },
  };
}

/** Adds a file to the innermost folder that contains all of the version's files. */
function withFileAtRoot(
  file: string,
  { source, includes }: Version,
  name: string,
  make: (root: string, files: [string, Buffer][]) => Buffer,
): Version {
  const folder = path.dirname(file);
  const files = new Map([...includes].map(([place, { bytes }]) => [path.resolve(folder, place), bytes]));
  const root = commonFolder(folder, [...files.keys()]);
  return versionOf(file, source.bytes, [[path.join(root, name), make(root, [...files])], ...files]);
}

export function arrangeLibrary(solution: BuildSource & { file: string }): BuildSource {
  const { file, version, language } = solution;
  const family = familyOf(language);
  if (family === 'python')
    return { version: withModulesBeside(sourcesOf(file, version, language)), language };
  if (version.includes.size === 0) return solution;
  if (family === 'go') return { version: withFileAtRoot(file, version, 'go.work', goWorkspaceOf), language };
  if (family !== 'node') return solution;
  // An empty package.json keeps the workspace's own from saying what kind of module a file is.
  return {
    version: withFileAtRoot(file, version, 'package.json', () => Buffer.from('{}')),
    language: joinedByEsbuild(language, version),
  };
}
