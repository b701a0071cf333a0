// Tells solutions from the other programs that lie among them. A file that the user names is always a solution.
import * as path from 'node:path';
import { getOrAdd, groupBy } from '../../../common/collections.ts';
import { attempt, UserError } from '../../../common/errors/user-error.ts';
import { cleanInput } from '../../../common/text/clean-text.ts';
import { isUneditedBundle } from '../../programs/bundle/banner.ts';
import { languageOf } from '../../programs/languages/index.ts';
import { isModuleOfAnother } from '../../programs/library/index.ts';
import { MAX_SOURCE_BYTES, readFromDisk, readVersion } from '../../programs/library/version.ts';
import { isWithin, readFile } from '../../system/files.ts';
import { loadProblem } from '../problems.ts';
import type { Workspace } from '../workspace.ts';
import { isNamedLikeATool, isNamedOnlyAsATool } from './file-names.ts';
import { findTemplates } from './source-templates.ts';

const READS_INPUT =
  /std_?in|cin\s*>>|scan|getline|getc|input\s*\(|System\.in\b|Console\.In\b|read(?!y)|open\s*\(|ifstream/i;
const TAKES_SEED = /\barg[sv]\s*[[(.]|os\.Args|registerGen|rand|mt19937/i;

/** Whether a source uses a seed or randomness, and reads no input. */
function looksLikeAGenerator(source: Buffer): boolean {
  const text = source.toString();
  return TAKES_SEED.test(text) && !READS_INPUT.test(text);
}

/** Whether a file came from a package, whose submissions may have any name. */
function isImported(casesFolder: string, name: string): boolean {
  return readFromDisk(path.join(casesFolder, '.import.json'))?.includes(`${JSON.stringify(name)}:`) ?? false;
}

/** Returns a test for a generator or another tool, a template or an unedited copy of one, and a bundle. */
export function nonSolutionTest(
  workspace: Workspace,
): (file: string, problem: string | undefined) => boolean {
  let templates: Buffer[] | undefined;
  return (file, problem) => {
    const isPlaced = isWithin(workspace.solutionsFolder, file);
    const isNamed = isNamedLikeATool(file, problem);
    if (isNamed && !isPlaced) return true;
    const source = cleanInput(readFile(file, MAX_SOURCE_BYTES));
    // A file under solutions/ is most likely meant as a solution, so its name alone does not rule it out.
    if (isPlaced) {
      if (!isNamed || problem === undefined) return false;
      const { solutions, toolSources, casesFolder } = loadProblem(workspace, problem);
      const name = path.basename(file);
      if (Object.hasOwn(solutions, name) || isImported(casesFolder, name)) return false;
      return looksLikeAGenerator(source) || isNamedOnlyAsATool(file, problem) || toolSources.includes(file);
    }
    templates ??= findTemplates(workspace)
      .flatMap((template) => readFromDisk(template) ?? [])
      .map(cleanInput);
    if (templates.some((template) => template.equals(source)) || isUneditedBundle(readFile(file)))
      return true;
    const hasProblemsName = path.parse(file).name.toLowerCase() === problem?.toLowerCase();
    if (!hasProblemsName && looksLikeAGenerator(source)) return true;
    return problem !== undefined && loadProblem(workspace, problem).toolSources.includes(file);
  };
}

/** Returns a test for a file that another of `files` imports, and that has no entry point of its own. */
export function libraryTest({ languages }: Workspace, files: string[]): (file: string) => boolean {
  type Versions = Parameters<typeof isModuleOfAnother>[1];
  const known = new Map<string, Versions>();
  const read = (source: string): Versions => {
    const language = languageOf(source, languages);
    if (!language) return [];
    const version = attempt(() =>
      readVersion(source, readFile(source, MAX_SOURCE_BYTES), language, readFromDisk),
    );
    // A broken source is reported only if it is the one that is run.
    return version instanceof UserError ? [] : [{ file: source, version }];
  };
  const readOnce = (source: string): Versions => getOrAdd(known, source, () => read(source));
  const byLanguage = groupBy(files, (file) => languageOf(file, languages));
  return (file) => {
    const alike = byLanguage.get(languageOf(file, languages))?.filter((other) => other !== file) ?? [];
    return alike.length > 0 && readOnce(file).some((own) => isModuleOfAnother(own, alike.flatMap(readOnce)));
  };
}
