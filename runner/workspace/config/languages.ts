// Lays a config file's `[languages.*]` tables over the built-in definitions.
import * as path from 'node:path';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { suggest } from '../../../common/text/suggest.ts';
import { type Content, toContent } from '../../../model/content.ts';
import { readFolderFiles } from '../../programs/build/several-files.ts';
import {
  type ConfiguredLanguage,
  type Grader,
  LANGUAGES,
  withDefaults,
} from '../../programs/languages/index.ts';
import type { Language } from '../../programs/languages/language.ts';
import { anchorPathFlags } from '../../programs/library/c/includes.ts';
import { MAX_SOURCE_BYTES } from '../../programs/library/version.ts';
import { checkPlaceholders } from '../../programs/tools/describe.ts';
import { isFile, isFolder, readFile } from '../../system/files.ts';
import type { LanguageConfig } from './schema.ts';

const BUILD_PLACEHOLDERS = ['source', 'binary', 'dir', 'flags', 'main'];

export const DEFAULT_LANGUAGES = LANGUAGES.map(withDefaults);

function newLanguage(id: string, { extensions, run }: LanguageConfig): ConfiguredLanguage {
  if (extensions && run) {
    const install = `see [languages.${id}] in your config`;
    return withDefaults({ id, name: id, extensions, install, flags: [], build: [], run });
  }
  const ids = LANGUAGES.map((language) => language.id);
  throw new UserError(
    'config',
    'a language that is not built in needs `extensions` and `run`',
    suggest(id, ids, 'built-in ones'),
  );
}

/** Checks the placeholders, and anchors a program that is named by a relative path. */
function readCommand(command: string[], placeholders: string[], folder: string): string[] {
  checkPlaceholders(command, placeholders);
  return command.map((word, index) =>
    index === 0 && /^[^{]+\//.test(word) ? path.resolve(folder, word) : word,
  );
}

function libraryFolder(key: string, folder: string, name: string): string {
  const library = path.resolve(folder, name);
  if (!isFolder(library)) throw new UserError('config', `${key}: there is no folder ${library}`);
  return library;
}

function ownFolders({ id }: Language, folder: string, names: string[]): string[] {
  if (id !== 'python' && id !== 'java')
    throw new UserError('config', 'library is for Python and Java', 'For C and C++, add -I to flags.');
  return names.map((name) => libraryFolder('library', folder, name));
}

/** Reads the files that `grader` names. A folder stands for the files in it. */
function readGrader({ grader = [], grader_expects: solutionName }: LanguageConfig, folder: string): Grader {
  const files = grader.flatMap((name): [string, Content][] => {
    const place = path.resolve(folder, name);
    return isFolder(place)
      ? [...readFolderFiles(place)]
      : [[path.basename(place), toContent(readFile(place, MAX_SOURCE_BYTES))]];
  });
  return { files: new Map(files), solutionName };
}

function manifestFile({ id }: Language, folder: string, name: string): string {
  if (id !== 'rust') throw new UserError('config', 'cargo_toml is for [languages.rust]');
  const file = path.resolve(folder, name);
  if (!isFile(file)) throw new UserError('config', `cargo_toml: there is no file ${file}`);
  return file;
}

/** The configured compiler. Python's build is a syntax check, so an interpreter named in `run` does that too. */
function compilerOf({ id }: Language, { compiler, run }: LanguageConfig): string | undefined {
  const [runner = ''] = run ?? [];
  return compiler ?? (id === 'python' && /(^|\/)(python|pypy)[\d.]*$/.test(runner) ? runner : undefined);
}

function withCompiler(
  language: ConfiguredLanguage,
  compiler: string | undefined,
  folder: string,
): ConfiguredLanguage {
  if (compiler === undefined) return language;
  const [usual] = language.build;
  if (usual === undefined) throw new UserError('config', '`compiler` needs a `build` command to start');
  const replace = ([first = '', ...rest]: string[]): string[] => [
    ...(first === usual ? readCommand([compiler], [], folder) : [first]),
    ...rest,
  ];
  const install = `see [languages.${language.id}] in your config`;
  return { ...language, build: replace(language.build), run: replace(language.run), install };
}

function override(base: ConfiguredLanguage, config: LanguageConfig, folder: string): ConfiguredLanguage {
  const { flags, build, run, extensions, judge_includes: libraries } = config;
  if (config.compiler !== undefined && build)
    throw new UserError('config', 'give either `compiler` or `build`');
  return {
    ...withCompiler(base, compilerOf(base, config), folder),
    ...(flags && { flags: anchorPathFlags(flags, (file) => path.resolve(folder, file)) }),
    ...(build && {
      build: readCommand(build, BUILD_PLACEHOLDERS, folder),
      buildInputs: base.buildInputs?.length ? base.buildInputs : undefined,
    }),
    ...(config.build_inputs && {
      buildInputs: config.build_inputs.map((name) => path.resolve(folder, name)),
    }),
    ...(run && { run: readCommand(run, [...BUILD_PLACEHOLDERS, 'memory_mib', 'heap_mib'], folder) }),
    ...(extensions && { extensions: extensions.map((text) => text.toLowerCase().replace(/^\.?/, '.')) }),
    ...(libraries && {
      judgeIncludes: libraries.map((name) => libraryFolder('judge_includes', folder, name)),
    }),
    ...(config.judge_libraries && { judgeLibraries: config.judge_libraries }),
    ...(config.library && { libraryFolders: ownFolders(base, folder, config.library) }),
    ...(config.cargo_toml !== undefined && { cargoManifest: manifestFile(base, folder, config.cargo_toml) }),
    ...(config.grader && { grader: inContext('grader', () => readGrader(config, folder)) }),
    buildTimeLimitMs: config.build_time_limit ?? base.buildTimeLimitMs,
  };
}

/** Paths in `configs` are relative to `folder`. */
export function configureLanguages(
  base: ConfiguredLanguage[],
  configs: Record<string, LanguageConfig> | undefined,
  folder: string,
): ConfiguredLanguage[] {
  const languages = new Map(base.map((language) => [language.id, language]));
  for (const [id, config] of Object.entries(configs ?? {})) {
    inContext(`languages.${id}`, () =>
      languages.set(id, override(languages.get(id) ?? newLanguage(id, config), config, folder)),
    );
  }
  return [...languages.values()];
}
