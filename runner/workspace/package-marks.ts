// Tells a package by its files' names. That spares a plain folder from loading the importers, which tell the format.
import * as path from 'node:path';
import { foldersUpFrom, isFile, isFolder } from '../system/files.ts';

export const ARCHIVE = /\.(zip|kpp)$/i;
export const PACKAGE_FILES = [
  'problem.yaml',
  'domjudge-problem.ini',
  'problem.xml',
  'problem.xml.polygon',
  'info.toml',
  'task.yaml',
];
const PROGRAMS_BESIDE_DATA = ['submissions', 'output_validator', 'output_validators'];
/** The folders of which a package has at least one. A file such as info.toml is too common to go by alone. */
const PACKAGE_FOLDERS = ['data', 'submissions', 'generators', 'files', 'solutions', 'sol'];
const MAX_LEVELS_INSIDE = 4;

export function isPackageFolder(folder: string): boolean {
  const hasFile = (name: string): boolean => isFile(path.join(folder, name));
  const hasFolder = (name: string): boolean => isFolder(path.join(folder, name));
  const isMarked = PACKAGE_FILES.some(hasFile) || (hasFolder('data') && PROGRAMS_BESIDE_DATA.some(hasFolder));
  return isMarked && !hasFile('problem.toml');
}

/** The package that `folder` is, or lies in. */
export function packageAround(folder: string): string | undefined {
  return foldersUpFrom(folder)
    .slice(0, MAX_LEVELS_INSIDE + 1)
    .find((own) => isPackageFolder(own) && PACKAGE_FOLDERS.some((name) => isFolder(path.join(own, name))));
}

/** The archive that a path is, or leads into, as contest.zip/hello does. */
export function archiveAround(source: string): string | undefined {
  return foldersUpFrom(source).find((file) => ARCHIVE.test(file) && isFile(file));
}
