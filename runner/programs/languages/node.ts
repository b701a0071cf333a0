import * as path from 'node:path';
import { compileFunction } from 'node:vm';
import type { Language } from './language.ts';

const INSTALL = 'reinstall arbiter';
// The stack size is in KiB. The operating system's own limit is raised to match.
const NODE = ['node', '--stack-size=65500', '--max-heap-size={heap_mib}'];
const COMMON_JS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname'];
// Lets a TypeScript module use what a script has.
const COMMON_JS_GLOBALS = [
  "globalThis.require=(await import('node:module')).createRequire(import.meta.url);",
  'globalThis.__filename=import.meta.filename;globalThis.__dirname=import.meta.dirname;',
].join('');

/** Node's own rule for a file that no package.json speaks for: it is a module if it does not compile as a script. */
function isModule(source: string): boolean {
  try {
    compileFunction(source, COMMON_JS_NAMES);
    return false;
  } catch {
    return true;
  }
}

export const javascript: Language = {
  id: 'javascript',
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  install: INSTALL,
  flags: [],
  build: ['node', '--check', '{source}'],
  run: [...NODE, '{flags}', '{source}'],
  inspect(source, fileName) {
    const { name, ext } = path.parse(fileName);
    return { fileName: ext === '.js' ? `${name}.${isModule(source) ? 'mjs' : 'cjs'}` : fileName };
  },
};

/** Transpiled by tsx's own compiler as a build step, so that none of it is in the measured time. */
export const typescript: Language = {
  id: 'typescript',
  name: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  install: INSTALL,
  flags: [],
  build: [
    'esbuild',
    '{source}',
    '--outfile={main}',
    '--target=node20',
    '--tsconfig-raw={}',
    '--log-level=warning',
    '{flags}',
  ],
  run: [...NODE, '{dir}/{main}'],
  // Only these cannot be turned into a script. Being wrong about a comment costs nothing but sloppy mode.
  inspect: (source, fileName) =>
    /\bawait\b|\bimport\.meta\b/.test(source) && !source.includes('require.main')
      ? { fileName, main: 'program.mjs', flags: ['--format=esm', `--banner:js=${COMMON_JS_GLOBALS}`] }
      : { fileName, main: 'program.cjs', flags: ['--format=cjs'] },
};
