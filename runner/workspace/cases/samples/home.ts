// A problem's home is the folder that holds its samples. In a Cargo project, the sources lie below it.
import * as path from 'node:path';
import { isFile } from '../../../system/files.ts';

const CARGO_FOLDERS = ['src', path.join('src', 'bin')];
const CARGO_NON_PROGRAMS = ['build.rs', path.join('src', 'lib.rs')];

function isCargoProject(folder: string): boolean {
  return isFile(path.join(folder, 'Cargo.toml'));
}

/** The home of the sources in a folder. */
export function homeOf(folder: string): string {
  const inner = CARGO_FOLDERS.find((own) => folder.endsWith(path.sep + own));
  const project = inner && path.dirname(folder.slice(0, 1 - inner.length));
  return project && isCargoProject(project) ? project : folder;
}

export function sourceFoldersOf(home: string): string[] {
  return [home, ...(isCargoProject(home) ? CARGO_FOLDERS.map((inner) => path.join(home, inner)) : [])];
}

/** Whether a source is a Cargo project's library or build script. */
export function isCargoSupport(file: string): boolean {
  const home = homeOf(path.dirname(file));
  return CARGO_NON_PROGRAMS.includes(path.relative(home, file)) && isCargoProject(home);
}
