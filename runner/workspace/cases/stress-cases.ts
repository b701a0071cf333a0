// Where `stress` saves its cases, and which of them later commands judge.
import * as path from 'node:path';
import { uniqueBy } from '../../../common/collections.ts';
import { isWithin } from '../../system/files.ts';
import type { CaseSource } from './case.ts';
import { scanCaseFolder } from './folder.ts';
import type { PairedFiles } from './layout/index.ts';

/** The suffix of the case that holds the input from which a shrunk case was made. */
export const ORIGINAL = '-original';

/** Where `stress` saves cases for a problem with no folder. Under cases/ they would be taken for every other file's. */
export function stressFolderOf(root: string, file: string, problem: string | undefined): string {
  if (problem !== undefined) return path.join(root, 'stress', problem);
  const { dir, name } = path.parse(isWithin(root, file) ? path.relative(root, file) : path.basename(file));
  return path.join(root, 'stress', dir, name);
}

/**
 * Adds the cases that `stress` has saved elsewhere to a folder's own. A shrunk input that no validator has seen may
 * break the problem's rules, so its original runs instead, unless the shrunk one is `named`.
 */
export function withStressCases(
  cases: PairedFiles[],
  { casesFolder, stressFolders = [], folderApart }: Omit<CaseSource, 'rules' | 'contents'>,
  named: string[] = [],
): PairedFiles[] {
  const apart = stressFolders
    .filter((folder) => folder === folderApart || !isWithin(casesFolder, folder))
    .flatMap((folder) => {
      const placed = (file: string): string => path.relative(casesFolder, path.join(folder, file));
      return scanCaseFolder(folder, () => {})
        .filter(({ name }) => (folder === folderApart ? /^[^/]+$/ : /^stress-[^/]+$/).test(name))
        .map(({ name, input, answers }) => ({
          name: `stress/${path.basename(folder)}/${name}`,
          input: placed(input),
          answers: answers.map(placed),
        }));
    });
  const all = apart.length > 0 ? uniqueBy([...cases, ...apart], ({ name }) => name) : cases;
  const originals = new Set(all.flatMap(({ name }) => (/stress-\d+-original$/.test(name) ? name : [])));
  return originals.size === 0
    ? all
    : all.filter(({ name }) => named.includes(name) || !originals.has(name + ORIGINAL));
}
