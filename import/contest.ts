// A contest is a folder or an archive that holds packages.
import * as path from 'node:path';
import * as z from 'zod/mini';
import { UserError } from '../common/errors/user-error.ts';
import { printable } from '../common/text/printable.ts';
import { sortNaturally } from '../common/text/natural-order.ts';
import { isFile, isFolder, isReadable, listPaths } from '../runner/system/files.ts';
import { ARCHIVE, isPackageFolder, PACKAGE_FILES } from '../runner/workspace/package-marks.ts';
import { noteOn } from './draft.ts';
import { readYaml } from './formats/kattis/yaml.ts';
import { diskFile } from './sources/folder.ts';
import type { Tree } from './sources/tree.ts';
import { withZip } from './sources/zip.ts';

const LIST = 'problems.yaml';
const MAX_DEPTH = 3;
// An empty file reads as a map, and lists nothing.
const listSchema = z.union(
  [z.array(z.object({ id: z.string() })), z.object({})],
  'expected a list of problems',
);

export interface Contest {
  /** The packages' paths. One that lies in an archive continues the archive's path. */
  packages: string[];
  notes: string[];
}

/** The outermost folders of a tree that are packages. The tree itself is ".". */
export function packagesInTree(tree: Tree): string[] {
  const marks = [...tree.keys()].filter((name) => PACKAGE_FILES.includes(path.basename(name)));
  const folders = new Set(marks.map((name) => path.dirname(name)));
  const isInner = (folder: string): boolean =>
    folder !== '.' && (folders.has(path.dirname(folder)) || isInner(path.dirname(folder)));
  return sortNaturally(
    [...folders].filter((folder) => !isInner(folder)),
    (name) => name,
  );
}

function packagesInFolder(folder: string, depth = 0): string[] {
  if (isPackageFolder(folder)) return [folder];
  if (depth === MAX_DEPTH || path.basename(folder) === 'node_modules' || !isReadable(folder)) return [];
  return listPaths(folder, isFolder).flatMap((inner) => packagesInFolder(inner, depth + 1));
}

/** The archives in a folder that are one package each, as DOMjudge and Polygon export them. */
async function archivesIn(folder: string): Promise<string[]> {
  const found = [];
  for (const archive of listPaths(folder, (file) => ARCHIVE.test(file) && isFile(file))) {
    // A damaged archive counts, so that it is reported.
    const inside = await withZip(archive, async (tree) => packagesInTree(tree)).catch(() => ['.']);
    if (inside.length === 1) found.push(archive);
  }
  return found;
}

/** Chooses and orders the packages by problems.yaml. A listed one that is missing stays, so that it is reported. */
async function asListed(found: string[], folder: string, files: Tree): Promise<Contest> {
  const list = await readYaml(files, LIST, listSchema);
  if (!Array.isArray(list) || list.length === 0) return { packages: found, notes: [] };
  const packages = [...new Set(list.map(({ id }) => id))].map((id) => {
    if (/^\.|\//.test(id))
      throw new UserError('import', `${LIST}: ${printable(id)} cannot be a problem's id`);
    return found.find((own) => path.basename(own).replace(ARCHIVE, '') === id) ?? path.join(folder, id);
  });
  const others = found.filter((own) => !packages.includes(own)).map((own) => path.relative(folder, own));
  return { packages, notes: noteOn(`left out, as ${LIST} does not list them:`, others) };
}

/** The packages at `source`, which may itself be the only one. */
export async function findPackages(source: string): Promise<Contest> {
  if (isFolder(source)) {
    const folders = packagesInFolder(source);
    const found = folders.length > 0 ? folders : await archivesIn(source);
    const list = path.join(source, LIST);
    const isListed = isFile(list) && found.length > 0 && found[0] !== source;
    return asListed(found, source, new Map(isListed ? [[LIST, diskFile(list)]] : []));
  }
  if (!ARCHIVE.test(source) || !isFile(source)) return { packages: [], notes: [] };
  return withZip(source, async (tree) => {
    const found = packagesInTree(tree).map((folder) => path.join(source, folder));
    if (found.length < 2) return { packages: [source], notes: [] };
    const [name = '.', list] = [...tree].find(([own]) => path.basename(own) === LIST) ?? [];
    return asListed(found, path.join(source, path.dirname(name)), new Map(list && [[LIST, list]]));
  });
}
