// Lists a folder of cases to any depth, and each real folder in it once, whatever links lead there.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { onFile } from '../../../../common/errors/file-error.ts';
import { UserError } from '../../../../common/errors/user-error.ts';
import { plural } from '../../../../common/text/wording.ts';
import { isFolder, isWithin, realPath } from '../../../system/files.ts';
import { MAX_CASES } from '../seeds.ts';
import { roleOfFolder } from './naming.ts';

const MAX_FILES = 4 * MAX_CASES;
// tools/ holds the organisers' programs, which often come with inputs of their own.
const NEVER_ENTERED = /^tools$|(^|\/)(node_modules|__MACOSX)$/;

export interface FolderListing {
  /** Paths from the folder, with `/` between names. Broken links are included, so that they are reported. */
  files: string[];
  /** Links to a folder that is listed under another name, or that holds the link itself. */
  repeats: string[];
}

function entriesOf(folder: string): fs.Dirent[] {
  const entries = onFile('read', folder, () => fs.readdirSync(folder, { withFileTypes: true }));
  return entries.filter(({ name }) => !name.startsWith('.'));
}

/** Lists the files under `root`, entering only the subfolders whose name `enters` accepts. */
export function listCaseFiles(root: string, enters: (name: string) => boolean = () => true): FolderListing {
  const listing: FolderListing = { files: [], repeats: [] };
  const realRoot = realPath(root);
  const listed = new Set<string>();
  const links: { shown: string; parent: string }[] = [];

  const visit = (shown: string, real: string): void => {
    // A link named in/ gives its files a role that they may not have under their own folder's name.
    const key = `${shown.split('/').map(roleOfFolder).findLast(Boolean)}\0${real}`;
    if (listed.has(key)) {
      listing.repeats.push(shown);
      return;
    }
    listed.add(key);
    for (const entry of entriesOf(path.join(root, shown))) {
      const file = shown === '' ? entry.name : `${shown}/${entry.name}`;
      const isLinked = entry.isSymbolicLink() && isFolder(path.join(real, entry.name));
      if (!isLinked && !entry.isDirectory()) listing.files.push(file);
      else if (NEVER_ENTERED.test(file) || !enters(entry.name)) continue;
      else if (isLinked) links.push({ shown: file, parent: real });
      else visit(file, path.join(real, entry.name));
    }
    if (listing.files.length > MAX_FILES)
      throw new UserError('cases', `${root} holds more than ${plural(MAX_FILES, 'file')}`);
  };

  visit('', realRoot);
  // Links come last, so that a folder is listed under its own name if it has one here.
  for (const { shown, parent } of links) {
    const target = realPath(path.join(parent, path.basename(shown)));
    if ([parent, realRoot, root].some((folder) => isWithin(target, folder))) listing.repeats.push(shown);
    else visit(shown, target);
  }
  return listing;
}
