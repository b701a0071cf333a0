import * as path from 'node:path';
import type { Language } from './language.ts';

const INSTALL = 'reinstall arbiter';
// The stack size is in KiB. The operating system's own limit is raised to match.
const NODE = ['node', '--stack-size=65500', '--max-old-space-size={memory_mib}'];
const MODULE_SYNTAX =
  /^\s*(?:import[\s{*'"]|export\s)|^(?:for |(?:const|let|var) .*=\s*\(?)?await\b|\bimport\.meta\b/m;
const GLOBAL_REQUIRE = "globalThis.require=(await import('node:module')).createRequire(import.meta.url);";

/** Decided by the source alone, so that no package.json above the build can change it. */
function isModule(source: string): boolean {
  return MODULE_SYNTAX.test(source) && !source.includes('require.main');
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
  inspect: (source, fileName) =>
    isModule(source)
      ? { fileName, main: 'program.mjs', flags: ['--format=esm', `--banner:js=${GLOBAL_REQUIRE}`] }
      : { fileName, main: 'program.cjs', flags: ['--format=cjs'] },
};
