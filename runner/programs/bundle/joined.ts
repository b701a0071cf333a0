import * as path from 'node:path';
import { printable } from '../../../common/text/printable.ts';

/** What a language's bundler makes. */
export interface Joined {
  bytes: Buffer;
  /** The library files that went in, by absolute path. */
  files: string[];
}

/** What a bundle's comments call a file: nothing of the author's home folder. */
export function labelOf(solution: string, file: string): string {
  return printable(path.relative(path.dirname(solution), file)).replace(/^(\.\.\/)+/, '');
}

export interface Request {
  /** What the file will be called. */
  name: string;
  /** It would be too large otherwise, so the library may lose what the program does not need. */
  isCompact: boolean;
}
