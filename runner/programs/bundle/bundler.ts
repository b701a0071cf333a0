import * as path from 'node:path';
import { printable } from '../../../common/text/printable.ts';

export interface BundleResult {
  bytes: Buffer;
  /** The library files that went in, by absolute path. */
  files: string[];
}

/** Names a file in a bundle's comments, without revealing the author's home folder. */
export function labelOf(solution: string, file: string): string {
  return printable(path.relative(path.dirname(solution), file)).replace(/^(\.\.\/)+/, '');
}

export interface BundleSettings {
  name: string;
  /** Whether to drop what the program does not need, because the bundle would be too large. */
  isCompact: boolean;
}
