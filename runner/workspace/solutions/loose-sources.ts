// Sources that lie outside solutions/, as they do during a round: a.cpp, b_brute.py, C/main.py.
import * as path from 'node:path';
import { languageOf } from '../../programs/languages/index.ts';
import type { Language } from '../../programs/languages/language.ts';
import { isFile, isFolder, isWithin, listPaths } from '../../system/files.ts';
import { problemNames } from '../problems.ts';
import type { Workspace } from '../workspace.ts';
import { problemInName, problemOfFile } from './file-names.ts';

export interface LooseSource {
  file: string;
  /** The problem that the file or its folder is named after, if any. */
  problem: string | undefined;
}

export function sourcesIn(folder: string, languages: Language[]): string[] {
  return listPaths(folder, (file) => languageOf(file, languages) !== undefined && isFile(file));
}

/** The sources in the current folder, in the root, and in their subfolders that are named after a problem. */
export function looseSources(workspace: Workspace): LooseSource[] {
  const { root, cwd, casesFolder, solutionsFolder, languages } = workspace;
  const problems = problemNames(workspace);

  const isNamedFolder = (file: string): boolean =>
    problemInName(path.basename(file), problems) !== undefined && isFolder(file);
  const folders = [root, cwd].flatMap((folder) => [folder, ...listPaths(folder, isNamedFolder)]);
  return [...new Set(folders)]
    .filter(
      (folder) => !isWithin(solutionsFolder, folder) && (folder === cwd || !isWithin(casesFolder, folder)),
    )
    .flatMap((folder) => sourcesIn(folder, languages))
    .map((file) => ({ file, problem: problemOfFile(root, file, problems) }));
}
