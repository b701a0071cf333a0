// A script's helpers are part of the scorer too: it needs them to run, and its results change when they do.
import * as path from 'node:path';
import { MIB } from '../../common/units.ts';
import { readFile, statOf } from '../files.ts';

const SCRIPT = /\.(py|sh|bash|rb|pl|[cm]?js)$/;
const NAMED_SCRIPT = /[\w-]+\.(?:py|sh|bash|rb|pl|[cm]?js)\b/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))/gm;

export function isScript(file: string): boolean {
  return SCRIPT.test(file);
}

function namesIn(text: string): string[] {
  const modules = [...text.matchAll(PYTHON_IMPORT)].flatMap(
    ([, from, list = '']) => from ?? list.split(/[\s,]+/),
  );
  return [...(text.match(NAMED_SCRIPT) ?? []), ...modules.map((name) => `${name}.py`)];
}

/** The scripts beside this one that it names or imports, and theirs in turn, by name. */
export function companionsOf(script: string): Map<string, Buffer> {
  const folder = path.dirname(script);
  const found = new Map(isScript(script) ? [[path.basename(script), readFile(script)]] : []);
  for (const bytes of found.values()) {
    for (const name of namesIn(bytes.toString())) {
      const stats = found.has(name) ? undefined : statOf(path.join(folder, name));
      if (stats?.isFile() && stats.size < 16 * MIB) found.set(name, readFile(path.join(folder, name)));
    }
  }
  found.delete(path.basename(script));
  return found;
}
