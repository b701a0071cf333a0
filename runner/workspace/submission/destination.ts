import * as path from 'node:path';
import { optionError } from '../../../common/errors/user-error.ts';
import { isUneditedBundle } from '../../programs/bundle/banner.ts';
import { readFile, statOf } from '../../system/files.ts';
import type { Solution } from '../solutions/entry.ts';

function isSameFile(left: string, right: string): boolean {
  const [one, other] = [statOf(left), statOf(right)];
  return left === right || (one !== undefined && one.ino === other?.ino && one.dev === other.dev);
}

/** Refuses a place where a bundle would destroy something. */
export function checkDestination(target: string, { file, version }: Solution, bundle: Buffer): void {
  const refuse = (reason: string): never => {
    throw optionError(
      'out',
      `${target} ${reason}, so it was not overwritten`,
      'Name another file with --out.',
      'file',
    );
  };
  if (isSameFile(target, file)) refuse('is the solution itself');
  if ([...version.includes.keys()].some((name) => isSameFile(target, path.resolve(path.dirname(file), name))))
    refuse("is part of the solution's library");
  const stats = statOf(target);
  if (!stats) return;
  if (!stats.isFile()) refuse(stats.isDirectory() ? 'is a folder' : 'is not a regular file');
  const current = readFile(target);
  if (!current.equals(bundle) && !isUneditedBundle(current))
    refuse('is not an earlier bundle, or has been edited since');
}
