// From a config's `source` or `command` to a tool that can be built and run.
import * as path from 'node:path';
import type { Bytes } from '../../../common/bytes.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { suggest } from '../../../common/text/suggest.ts';
import { toContent } from '../../../model/content.ts';
import type { ToolSpec } from '../../../model/problem/tool-spec.ts';
import { makeVersion } from '../../../model/version.ts';
import { isFile, isFolder, readFile } from '../../system/files.ts';
import { crateAround, describeCrateBuild } from '../build/cargo/describe.ts';
import { describeBuild } from '../build/describe.ts';
import type { Buildable } from '../build/result.ts';
import { describeFolder } from '../build/several-files.ts';
import { type ConfiguredLanguage, languageOf } from '../languages/index.ts';
import { MAX_SOURCE_BYTES, readFromDisk, readVersion } from '../library/version.ts';
import { isScript, importedFilesOf } from './script-imports.ts';
import { inputsOfTool } from './tool-inputs.ts';

const DEFAULT_TIME_LIMIT_MS = 20_000;
const PLACEHOLDER = /(?<!\$)\{(\w+)\}/g;
/** Doubled braces around a word that is no placeholder stand for single ones. */
const ESCAPED = /\{\{(\w+)\}\}/g;

export interface ToolConfig {
  source?: string | undefined;
  args?: string[] | undefined;
  command?: string[] | undefined;
  time_limit?: number | undefined;
}

export interface ToolRole {
  name: string;
  /** The arguments that the tool gets first, unless the config uses a placeholder itself. */
  standardArguments: string[];
  placeholders: string[];
}

/** The folder of a tool's config, and the collections to which describing a tool adds its sources. */
export interface ToolHome {
  folder: string;
  languages: ConfiguredLanguage[];
  contents: Map<string, Bytes>;
  /** The paths from which `contents` were read. */
  sources: string[];
}

function describeSourceBuild(source: string, languages: ConfiguredLanguage[]): Buildable {
  if (isFolder(source)) return describeFolder(source, languages);
  const bytes = readFile(source, MAX_SOURCE_BYTES);
  const crate = crateAround(source);
  if (crate !== undefined) return describeCrateBuild(crate, source);
  const language = languageOf(source, languages);
  if (!language)
    throw new UserError(
      'config',
      `${source} is in no language that arbiter knows`,
      'To run a program as it is, use `command`.',
    );
  if (isScript(source)) {
    const imported = new Map([...importedFilesOf(source)].map(([name, text]) => [name, toContent(text)]));
    return describeBuild(source, makeVersion(toContent(bytes), imported), language, false);
  }
  // testlib.h lies beside the source, and is as often included with <> as with "".
  const withOwnFolder = language.hasIncludes
    ? { ...language, flags: [...language.flags, `-I${path.dirname(source)}`] }
    : language;
  return describeBuild(source, readVersion(source, bytes, withOwnFolder, readFromDisk), withOwnFolder, false);
}

/** Prefixes `{home}` to each word that names a file beside the config, because a tool runs in a folder of its own. */
function anchorWords(words: string[], folder: string, isCommand: boolean): string[] {
  return words.map((word, index) => {
    const file = path.resolve(folder, word);
    // An interpreter would report a missing script by an exit code, and that would read as a verdict.
    const isProgram =
      index === 0
        ? word.includes('/')
        : /^[^-{\s][^{\s]*$/.test(word) && (isScript(word) || word.endsWith('.jar'));
    if (isCommand && isProgram && !isFile(file)) throw new UserError('config', `there is no program ${file}`);
    const isPath =
      isFile(file) ||
      (isFolder(file) && (/[/.]/.test(word) || /^-(cp|classpath)$/.test(words[index - 1] ?? '')));
    return isPath && !path.isAbsolute(word) ? `{home}/${word}` : word;
  });
}

/** Returns the placeholders that a command uses, and refuses an unknown one. */
export function checkPlaceholders(command: string[], known: string[]): string[] {
  const used = [...command.join(' ').matchAll(PLACEHOLDER)].map(([, name = '']) => name);
  const unknown = used.find((name) => !known.includes(name));
  if (unknown === undefined) return used;
  throw new UserError('config', `unknown placeholder {${unknown}}`, suggest(unknown, known, 'placeholders'));
}

export function describeTool(
  { source, args, command, time_limit: timeLimitMs }: ToolConfig,
  role: ToolRole,
  home: ToolHome,
): ToolSpec {
  if ((source === undefined) === (command === undefined))
    throw new UserError('config', 'give either `source` or `command`');
  const given = [...(command ?? []), ...(args ?? [])];
  const isText = (name: string): boolean => !role.placeholders.includes(name);
  const withEscapes = (words: string[], replace: (name: string) => string): string[] =>
    words.map((word) =>
      word.replace(ESCAPED, (whole, name: string) => (isText(name) ? replace(name) : whole)),
    );
  const used = checkPlaceholders(
    withEscapes(given, () => ''),
    role.placeholders,
  );

  const arranged = withEscapes(
    used.length > 0 ? given : [...(command ?? []), ...role.standardArguments, ...(args ?? [])],
    (name) => `{${name}}`,
  );
  const buildable =
    source === undefined ? undefined : describeSourceBuild(path.resolve(home.folder, source), home.languages);
  for (const [hash, bytes] of buildable?.contents ?? []) home.contents.set(hash, bytes);
  home.sources.push(...(buildable?.sources ?? []));
  const words = anchorWords(arranged, home.folder, command !== undefined);
  return {
    name: role.name,
    build: buildable?.spec ?? null,
    words,
    ...inputsOfTool(words, buildable?.spec, home),
    home: home.folder,
    timeLimitMs: timeLimitMs ?? DEFAULT_TIME_LIMIT_MS,
  };
}
