import * as path from 'node:path';
import { compileFunction } from 'node:vm';
import { unlessThrown } from '../../../common/errors/user-error.ts';
import type { Language } from './language.ts';

const INSTALL = 'reinstall arbiter';
// The stack size is in KiB. The operating system's own limit is raised to match.
const NODE = ['node', '--stack-size=65500', '--max-heap-size={heap_mib}'];
const COMMON_JS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname'];
// This banner gives a TypeScript module the globals of CommonJS.
const COMMON_JS_GLOBALS = [
  "globalThis.require=(await import('node:module')).createRequire(import.meta.url);",
  'globalThis.__filename=import.meta.filename;globalThis.__dirname=import.meta.dirname;',
].join('');

/** Applies Node's rule for a file without a package.json: it is a module if it does not compile as a script. */
function isModule(source: string): boolean {
  return unlessThrown(() => compileFunction(source, COMMON_JS_NAMES)) === undefined;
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

/** TypeScript is transpiled in the build, so that this is no part of the measured time. */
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
  // Only `await` and `import.meta` need a module. A match in a comment merely turns on strict mode.
  inspect: (source, fileName) =>
    /\bawait\b|\bimport\.meta\b/.test(source) && !source.includes('require.main')
      ? { fileName, main: 'program.mjs', flags: ['--format=esm', `--banner:js=${COMMON_JS_GLOBALS}`] }
      : { fileName, main: 'program.cjs', flags: ['--format=cjs'] },
};
