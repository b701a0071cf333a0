// Programs of several source files: a folder, or a solution together with the organisers' grader.
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { UserError } from '../../../common/errors/user-error.ts';
import { type Content, toContent } from '../../../model/content.ts';
import { makeVersion, type Version } from '../../../model/version.ts';
import { readFile } from '../../system/files.ts';
import { type ConfiguredLanguage, type Grader, languageOf, withDefaults } from '../languages/index.ts';
import { SCRIPT_NAMES, scripts } from '../languages/scripts.ts';
import { includesIn } from '../library/c/includes.ts';
import { importedNames } from '../library/python/index.ts';
import { textOf } from '../library/sources.ts';
import { MAX_SOURCE_BYTES } from '../library/version.ts';
import { describeBuild } from './describe.ts';
import type { Buildable } from './result.ts';

const HAS_MAIN = /\b[mM]ain\s*\(|__main__/;

export function pythonImportsOf(source: string): string[] {
  return importedNames(source, []).flatMap((name) => name.split('.')[0] || []);
}

export function readFolderFiles(folder: string, followSymbolicLinks = true): Map<string, Content> {
  const names = fastGlob
    .sync('**', { cwd: folder, followSymbolicLinks, ignore: ['**/__pycache__'] })
    .toSorted();
  return new Map(names.map((name) => [name, toContent(readFile(path.join(folder, name), MAX_SOURCE_BYTES))]));
}

/** In a sandbox, links are not followed, as they could expose hidden files. */
export function versionOfFolder(main: string, source: Buffer, isSandboxed = false): Version {
  const others = readFolderFiles(path.dirname(main), !isSandboxed);
  others.delete(path.basename(main));
  return makeVersion(toContent(source), others);
}

function declaredMain(sources: string[], files: Map<string, Pick<Content, 'bytes'>>): string | undefined {
  return [
    sources.filter((name) => /^(__main__|main)\./i.test(name)),
    sources.filter((name) => HAS_MAIN.test(files.get(name)?.bytes.toString() ?? '')),
  ].find(({ length }) => length === 1)?.[0];
}

/** The file that a folder's program starts from: its script, its `main`, or its only source. */
export function mainOf(
  files: Map<string, Pick<Content, 'bytes'>>,
  languages: ConfiguredLanguage[],
): string | undefined {
  const sources = [...files.keys()].filter((name) => !name.includes('/') && languageOf(name, languages));
  const script = SCRIPT_NAMES.find((name) => files.has(name));
  return script ?? declaredMain(sources, files) ?? (sources.length === 1 ? sources[0] : undefined);
}

export function languageOfMain(
  file: string,
  languages: ConfiguredLanguage[],
): ConfiguredLanguage | undefined {
  return SCRIPT_NAMES.includes(path.basename(file)) ? withDefaults(scripts) : languageOf(file, languages);
}

/** Describes a build that also compiles the version's other sources, except those that are included. */
export function describeTogether(
  file: string,
  version: Version,
  language: ConfiguredLanguage,
  sanitize: boolean,
): Buildable {
  const searching = language.hasIncludes
    ? { ...language, flags: [...language.flags, `-I${path.dirname(file)}`] }
    : language;
  const buildable = describeBuild(file, version, searching, sanitize);
  if (!language.compilesTogether) return buildable;
  const includes = [version.source, ...version.includes.values()].flatMap(({ bytes }) => includesIn(bytes));
  const included = new Set(includes.map(({ name }) => path.basename(name)));
  const { spec } = buildable;
  const others = spec.files
    .slice(1)
    .filter(
      (other) =>
        languageOf(other.path, [language]) &&
        !included.has(path.basename(other.path)) &&
        !other.path.startsWith('.judge/'),
    );
  return {
    ...buildable,
    spec: { ...spec, build: [...spec.build, ...others.map((other) => `./${other.path}`)] },
  };
}

export function describeFolder(folder: string, languages: ConfiguredLanguage[]): Buildable {
  const files = readFolderFiles(folder);
  const main = mainOf(files, languages) ?? '';
  const [source, language] = [files.get(main), languageOfMain(main, languages)];
  if (!source || !language)
    throw new UserError('config', `cannot tell which file in ${folder} is the program`);
  files.delete(main);
  return describeTogether(path.join(folder, main), makeVersion(source, files), language, false);
}

function nameBesideGrader(
  file: string,
  { source }: Version,
  language: ConfiguredLanguage,
  { files }: Grader,
): string {
  const own = path.basename(file);
  // Java's files are named after their classes.
  if (language.id === 'java') return language.inspect?.(textOf(source.bytes), own).fileName ?? own;
  return language.hasIncludes && !files.has(own) ? own : `solution${path.extname(own)}`;
}

/** Finds the Python grader that imports the solution. It is the entry point, although it has no `main`. */
function importerOfSolution(sources: string[], { files, solutionName }: Grader): string | undefined {
  const module = path.parse(solutionName ?? 'solution').name;
  return sources.find((name) => pythonImportsOf(files.get(name)?.bytes.toString() ?? '').includes(module));
}

/** The program starts in the grader if that has a `main`, and otherwise in the solution. */
export function describeWithGrader(
  file: string,
  version: Version,
  language: ConfiguredLanguage,
  grader: Grader,
  sanitize: boolean,
): Buildable {
  const sources = [...grader.files.keys()].filter((name) => languageOf(name, [language]));
  const main = declaredMain(sources, grader.files) ?? importerOfSolution(sources, grader);
  const name =
    grader.solutionName ??
    (main === undefined ? path.basename(file) : nameBesideGrader(file, version, language, grader));
  const files = new Map([...version.includes, [name, version.source], ...grader.files]);
  const start = main ?? name;
  const source = files.get(start) ?? version.source;
  files.delete(start);
  return describeTogether(
    path.join(path.dirname(file), start),
    makeVersion(source, files),
    language,
    sanitize,
  );
}
