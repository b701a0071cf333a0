// In a package, a program is one file or one folder.
import * as path from 'node:path';
import { toContent } from '../../../model/content.ts';
import { mainOf } from '../../../runner/programs/build/several-files.ts';
import { type ConfiguredLanguage, languageOf } from '../../../runner/programs/languages/index.ts';
import { SCRIPT_NAMES } from '../../../runner/programs/languages/scripts.ts';
import { readText, subtree, topNames, type Tree } from '../../sources/tree.ts';
import { NO_LANGUAGE, type PackageLanguages } from '../languages.ts';
import type { Rule } from './expectations.ts';
import { idOfCode } from './languages.ts';

const NO_PROGRAM = /\.(h|hh|hpp|md|txt|ya?ml|o|out|bin|class|pyc|exe)$|^(readme|license|makefile$)/i;
const SET_ASIDE = /\.(disabled|template|bak|orig)$|~$|^__pycache__$/;

export interface PackageProgram {
  files: Tree;
  /** The file that the program starts from. */
  main: string;
  /** The program's language. Undefined for `build` and `run` scripts. */
  language: ConfiguredLanguage | undefined;
}

export function programNames(folder: Tree): string[] {
  return topNames(folder).filter(
    (name) => !SET_ASIDE.test(name) && !(folder.has(name) && NO_PROGRAM.test(name)),
  );
}

/** The file of an entry point: Java's `a.Main` lies in a/Main.java, and Kotlin's `MainKt` in main.kt. */
function fileOfEntry(entrypoint: string, files: Tree): string | undefined {
  const asPath = entrypoint.replaceAll('.', '/').toLowerCase();
  const stems = [asPath, path.basename(asPath)].flatMap((stem) => [stem, stem.replace(/kt$/, '')]);
  if (files.has(entrypoint)) return entrypoint;
  return [...files.keys()].find((name) => stems.includes(name.replace(/\.\w+$/, '').toLowerCase()));
}

/** The texts of a program's sources, in the order of their names. */
async function textsOf(
  files: Tree,
  languages: ConfiguredLanguage[],
): Promise<Map<string, { bytes: Buffer }>> {
  const sources = [...files.keys()].filter((name) => languageOf(name, languages)).toSorted();
  const texts = new Map<string, { bytes: Buffer }>();
  for (const name of sources) texts.set(name, toContent(Buffer.from(await readText(files, name))));
  return texts;
}

/** A program's main file. If nothing marks one, it is the first source, as in problemtools. */
async function findMain(files: Tree, languages: ConfiguredLanguage[]): Promise<string | undefined> {
  const texts = await textsOf(files, languages);
  return mainOf(texts, languages) ?? [...texts.keys()].find((name) => !name.includes('/'));
}

/** The program `name` of `folder`, or why arbiter cannot build it. */
export async function readProgram(
  folder: Tree,
  name: string,
  languages: PackageLanguages,
  { language: code, entrypoint }: Pick<Rule, 'language' | 'entrypoint'> = {},
): Promise<PackageProgram | string> {
  const single = folder.get(name);
  const files: Tree = single ? new Map([[path.basename(name), single]]) : subtree(folder, name);
  const script = SCRIPT_NAMES.find((own) => files.has(own));
  if (script !== undefined && !single) return { files, main: script, language: undefined };

  const stated = code === undefined ? undefined : languages.withId(idOfCode(code));
  if (code !== undefined && !stated) return `${NO_LANGUAGE} (${code})`;
  const main =
    (files.size === 1 ? [...files.keys()][0] : undefined) ??
    (entrypoint === undefined ? undefined : fileOfEntry(entrypoint, files)) ??
    (stated && (await findMain(files, [stated]))) ??
    (await findMain(files, languages.all));
  const language = main === undefined ? undefined : (stated ?? (await languages.ofFile(files, main)));
  if (main === undefined || !language) return NO_LANGUAGE;
  if (main.includes('/') && files.size > 1) return 'a main file in a subfolder';
  return (await languages.obstacleTo(language)) ?? { files, main, language };
}

/** The config that names the program at `source` once it lies under tools/, or the reason why it cannot be used. */
export async function readTool(
  tree: Tree,
  source: string,
  languages: PackageLanguages,
  { entrypoint, isSolution }: { entrypoint?: string | undefined; isSolution?: boolean } = {},
): Promise<{ source: string } | { command: [string, string] } | string> {
  const program = await readProgram(tree, source, languages, { entrypoint });
  if (typeof program === 'string') return program;
  const { files, main, language } = program;
  const file = path.join('tools', source, tree.has(source) ? '' : main);
  const interpreter = language && languages.interpreterOfTool(language, isSolution);
  if (interpreter !== undefined) return { command: [interpreter, file] };
  // A folder is built whole only if it shows by itself where the program starts.
  const isWhole = tree.has(source) || mainOf(await textsOf(files, languages.all), languages.all) === main;
  return { source: isWhole || !language ? `tools/${source}` : file };
}
