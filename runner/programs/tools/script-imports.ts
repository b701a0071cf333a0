// Finds the files that a script imports. They are part of a scorer too: its results change when they do.
import * as path from 'node:path';
import { MIB } from '../../../common/text/units.ts';
import { readFile, statOf } from '../../system/files.ts';

const MAX_HELPER_BYTES = 16 * MIB;
const SCRIPT = /\.(py|sh|bash|rb|pl|[cm]?js)$/;
const NAMED_SCRIPT = /[\w-]+\.(?:py|sh|bash|rb|pl|[cm]?js)\b/g;
const NAMED_PATH = /(?:[\w.-]+\/)+[\w-]+\.(?:py|sh|bash|rb|pl|[cm]?js|json)\b/g;
const REQUIRED = /\brequire\s*\(\s*['"](\.[^'"\n]+)['"]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))/gm;
const PYTHON_DOTTED_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*|[\w., \t*]+)/gm;

export function isScript(file: string): boolean {
  return SCRIPT.test(file);
}

function siblingsIn(text: string): string[] {
  const modules = [...text.matchAll(PYTHON_IMPORT)].flatMap(
    ([, from, list = '']) => from ?? list.split(/[\s,]+/),
  );
  return [...(text.match(NAMED_SCRIPT) ?? []), ...modules.map((name) => `${name}.py`)];
}

/** The files that Python imports may read: for `from a.b import c`, a/__init__.py, a/b.py, a/b/c.py and so on. */
function pythonModulesIn(text: string, folder: string): string[] {
  return [...text.matchAll(PYTHON_DOTTED_IMPORT)].flatMap(([, from = '', list = '']) => {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const start = dots === 0 ? '.' : path.join(folder, '../'.repeat(dots - 1));
    return (list.match(/[\w.*]+/g) ?? []).flatMap((name) => {
      const parts = `${from}.${name}`.split('.').filter(Boolean);
      const modules = parts.map((_, last) => path.join(start, ...parts.slice(0, last + 1)));
      return modules.flatMap((module) => [`${module}.py`, `${module}/__init__.py`]);
    });
  });
}

function importsIn(text: string, folder: string): string[] {
  const required = [...text.matchAll(REQUIRED)].flatMap(([, name]) =>
    ['.js', '.json', '/index.js'].map((ending) => name + ending),
  );
  const named = [...siblingsIn(text), ...(text.match(NAMED_PATH) ?? []), ...required];
  return [
    ...named.flatMap((name) => [path.normalize(name), path.join(folder, name)]),
    ...pythonModulesIn(text, folder),
  ];
}

function follow(script: string, namesIn: (text: string, folder: string) => string[]): Map<string, Buffer> {
  const root = path.dirname(script);
  const found = new Map(isScript(script) ? [[path.basename(script), readFile(script)]] : []);
  for (const [file, bytes] of found) {
    for (const name of namesIn(bytes.toString(), path.dirname(file))) {
      const stats = found.has(name) ? undefined : statOf(path.join(root, name));
      if (stats?.isFile() && stats.size < MAX_HELPER_BYTES) found.set(name, readFile(path.join(root, name)));
    }
  }
  found.delete(path.basename(script));
  return found;
}

/** The scripts in a script's own folder that it names or imports, transitively. A scorer's stored id covers these. */
export function siblingScriptsOf(script: string): Map<string, Buffer> {
  return follow(script, siblingsIn);
}

/** All the files that a script names or imports, transitively, by their paths from its folder. */
export function importedFilesOf(script: string): Map<string, Buffer> {
  return follow(script, importsIn);
}
