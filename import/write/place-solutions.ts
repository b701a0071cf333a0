// Finds the file of a package that each of a draft's solutions came from, and whether it can be run from there.
import * as path from 'node:path';
import { isFile, readFile } from '../../runner/system/files.ts';
import type { PackageSolution } from '../../runner/workspace/packages.ts';
import { type Draft, solutionsOf } from '../draft.ts';
import type { Tree } from '../sources/tree.ts';

/** The package's only file with this name. It identifies a solution that an importer has rewritten. */
function namesakeOf(name: string, packageFiles: string[]): string | undefined {
  const namesakes = packageFiles.filter((file) => path.basename(file) === path.basename(name));
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** A solution's files: those of its own folder, or for a single file the headers that it names. */
async function filesOfSolution(name: string, all: Tree, solutions: string[]): Promise<Tree> {
  const folder = path.dirname(name);
  const text = (await all.get(name)?.read())?.toString() ?? '';
  const isOwn = (other: string): boolean =>
    folder === '.' ? !solutions.includes(other) && text.includes(other) : other.startsWith(`${folder}/`);
  return new Map([...all].filter(([other]) => other === name || isOwn(other)));
}

async function isUnchangedOnDisk(name: string, origin: string, files: Tree): Promise<boolean> {
  if (path.extname(name) !== path.extname(origin)) return false;
  for (const [own, file] of files) {
    const place = own === name ? origin : path.join(origin, path.relative(name, own));
    if (!isFile(place) || !readFile(place).equals(await file.read())) return false;
  }
  return true;
}

/** A submission runs from the package if it can, so that its history follows it, or else from a copy in `folder`. */
export async function placeSolutions(
  draft: Draft,
  packageFiles: string[],
  folder: string,
): Promise<PackageSolution[]> {
  const all: Tree = draft.solutions ?? new Map();
  const names = solutionsOf(draft);
  const placed = [];
  for (const name of names) {
    const origin = all.get(name)?.origin ?? namesakeOf(name, packageFiles);
    const isUsable =
      origin !== undefined &&
      (await isUnchangedOnDisk(name, origin, await filesOfSolution(name, all, names)));
    placed.push({ name, origin, file: isUsable ? origin : path.join(folder, name) });
  }
  return placed;
}
