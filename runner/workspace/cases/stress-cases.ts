// Where `stress` saves its cases, and which of them later commands judge.
import * as path from 'node:path';
import { uniqueBy } from '../../../common/collections.ts';
import { isWithin } from '../../system/files.ts';
import type { CaseSource } from './case.ts';
import { scanCaseFolder } from './folder.ts';
import type { PairedFiles } from './layout/index.ts';

/** Added to a shrunk case's name, for the input that it was shrunk from. */
export const ORIGINAL = '-original';

/** For a solution whose problem has no folder, or no name either. Not under cases/, where it would be taken for every other file's. */
export function stressFolderOf(root: string, file: string, problem: string | undefined): string {
  if (problem !== undefined) return path.join(root, 'stress', problem);
  const { dir, name } = path.parse(isWithin(root, file) ? path.relative(root, file) : path.basename(file));
  return path.join(root, 'stress', dir, name);
}

/**
 * A folder's cases, with those that `stress` has saved apart from it. A shrunk input that no validator has seen may
 * break the problem's rules, so its original runs in its stead, unless it is `named`.
 */
export function withStressCases(
  cases: PairedFiles[],
  { casesFolder, stressFolders = [] }: Pick<CaseSource, 'casesFolder' | 'stressFolders'>,
  named: string[] = [],
): PairedFiles[] {
  const apart = stressFolders
    .filter((folder) => !isWithin(casesFolder, folder))
    .flatMap((folder) => {
      const placed = (file: string): string => path.relative(casesFolder, path.join(folder, file));
      return scanCaseFolder(folder, () => {})
        .filter(({ name }) => /^stress-[^/]+$/.test(name))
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
