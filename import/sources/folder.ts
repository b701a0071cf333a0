import * as fs from 'node:fs';
import * as path from 'node:path';
import { onFile } from '../../common/errors/file-error.ts';
import { isFile, isFolder, isTaken, isWithin, readFile, statOf } from '../../runner/system/files.ts';
import { MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import { badLink, checkDepth, checkEntryCount, type SourceFile, type Tree } from './tree.ts';

const NEVER_IMPORTED = /^(\.(?!cargo$).*|node_modules|__MACOSX|__pycache__)$/;
const HEADER = /\.(h|hh|hpp)$/;

const unchanged = new WeakSet<SourceFile>();

export function diskFile(file: string): SourceFile {
  const { size = 0, mode = 0 } = statOf(file) ?? {};
  const read = async (): Promise<Buffer> => readFile(file, MAX_CASE_BYTES);
  const source = { size, isExecutable: (mode & 0o100) !== 0, origin: file, read };
  unchanged.add(source);
  return source;
}

/** The path of a file's bytes on disk. Undefined if an importer has changed them. */
export function placeOnDisk(file: SourceFile): string | undefined {
  return unchanged.has(file) ? file.origin : undefined;
}

function repositoryAround(folder: string): string | undefined {
  if (isTaken(path.join(folder, '.git'))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryAround(path.dirname(folder));
}

/** A contest's problems share files through links, but no link may bring in the user's other files. */
function mayReach(root: string, target: string): boolean {
  if (isWithin(root, target)) return true;
  // A header is allowed anywhere, as a downloaded repository has no .git to show where it ends.
  if (HEADER.test(target) && isFile(target)) return true;
  const repository = repositoryAround(root);
  return repository !== undefined && !/(^|\/)\./.test(path.relative(repository, target));
}

function linkFault(root: string, link: string): string | undefined {
  if (!statOf(link)) return 'leads to no file';
  return mayReach(root, fs.realpathSync(link)) ? undefined : 'leads outside';
}

/** Lists a folder as a tree. Each link becomes the file, or all the files, that it leads to. */
export function readFolder(start: string): Tree {
  const tree: Tree = new Map();
  let visits = 0;
  const gather = (root: string, folder: string, above: string[]): void => {
    const real = fs.realpathSync(folder);
    if (above.includes(real)) throw badLink(path.relative(start, folder), 'goes round in a circle');
    checkDepth(above.length);
    const isCrate = isFile(path.join(folder, 'Cargo.toml'));
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (!entry.isFile() && (NEVER_IMPORTED.test(entry.name) || (isCrate && entry.name === 'target')))
        continue;
      checkEntryCount(++visits);
      const file = path.join(folder, entry.name);
      const name = path.relative(start, file);
      const fault = entry.isSymbolicLink() ? linkFault(root, file) : undefined;
      if (fault === undefined) {
        if (isFolder(file)) gather(root, file, [...above, real]);
        else if (isFile(file)) tree.set(name, diskFile(file));
      } else if (isFolder(file) || path.extname(name) === '') throw badLink(name, fault);
      // A bad link to one file is an error only if the file is read, which a statement's picture is not.
      else tree.set(name, { size: 0, isExecutable: false, read: () => Promise.reject(badLink(name, fault)) });
    }
  };
  onFile('read', start, () => gather(fs.realpathSync(start), start, []));
  return tree;
}
