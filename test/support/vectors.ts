// The known answers in test/vectors/.
import { readFileSync } from 'node:fs';
import * as path from 'node:path';

export function vector(name: string): string {
  return path.join(import.meta.dirname, '../vectors', name);
}

/** The rows of a table of tab-separated values, without its heading. */
export function rowsOf(name: string): string[][] {
  return readFileSync(vector(name), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));
}
