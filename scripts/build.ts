// Bundles the command, the library and the two pages into dist/.
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { COMMANDS } from '../cli/command-list.ts';
import { writeDeclarations } from './declarations.ts';

// The bundles are CommonJS, which starts much sooner than modules. Lazy imports are still evaluated lazily.
const FOR_NODE: BuildOptions = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

// The report's page shares formatting code with the command, but calls none of it that needs Node.
const DROP_UNUSED_NODE_IMPORTS: Plugin = {
  name: 'drop-unused-node-imports',
  setup: (bundler) => bundler.onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false })),
};

// These packages get bundles of their own, as an ordinary run needs none and reads the whole main bundle.
const SET_ASIDE = [
  '@hono/node-server',
  'diff',
  'execa',
  'fast-glob',
  'fast-xml-parser',
  'hono',
  'picomatch',
  'yaml',
  'yauzl',
];
const LOAD_WHEN_NEEDED: Plugin = {
  name: 'load-when-needed',
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${SET_ASIDE.join('|')})$`) }, ({ path }) => ({
      path: `./vendor/${path}.cjs`,
      external: true,
    })),
};

// These packages are imported by code that every command loads, but are evaluated only when first used.
const LAZY = ['fast-glob', 'fast-string-width', 'libsql', 'picomatch'];
const EVALUATE_WHEN_USED: Plugin = {
  name: 'evaluate-when-used',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(${LAZY.join('|')})$`), namespace: 'file' }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'lazy' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `const load = () => { const all = require('${path}'); return all.__esModule ? all.default : all; };
        export default new Proxy(function () {}, {
          get: (_, name) => load()[name],
          apply: (_, self, values) => load()(...values),
          construct: (_, values) => new (load())(...values),
        });`,
      resolveDir: '.',
    }));
  },
};

// Shares one copy of each Node module's exports, where esbuild would make one for each importer.
const SHARE_NODE_IMPORTS: Plugin = {
  name: 'share-node-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:(fs|path|os|process)$/, namespace: 'file' }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'shared' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
      contents: `export * from '${path}'; export default require('${path}');`,
    }));
  },
};

rmSync('dist', { recursive: true, force: true });
await build({
  ...FOR_NODE,
  entryPoints: Object.fromEntries(SET_ASIDE.map((name) => [name, name])),
  outdir: 'dist/vendor',
  outExtension: { '.js': '.cjs' },
});
await build({
  ...FOR_NODE,
  entryPoints: { main: 'cli/main.ts', library: 'index.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  // Only a queue or the dashboard needs these.
  external: ['bullmq', 'ioredis', 'lru-cache'],
  plugins: [EVALUATE_WHEN_USED, LOAD_WHEN_NEEDED, SHARE_NODE_IMPORTS],
  // libsql's JavaScript is bundled and its native code is not, so package.json pins its version.
  alias: { '@neon-rs/load': './scripts/native-target.ts' },
  // Identifiers are not minified, so that stack traces stay readable.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'bundleUrl' },
  banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
});
// Pure ASCII is read several times as fast. esbuild has escaped all but what is in regular expressions.
const ascii = readFileSync('dist/main.cjs', 'utf8').replace(
  /[\u0080-\uffff]/g,
  (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
);
// esbuild puts each module in an object with a key of its own, and V8 is slow to make a thousand shapes of object.
const code = ascii.replace(/\b(__esm|__commonJS)\(\s*\{\s*"[^"]*"/g, '$1({evaluate');
// The launcher calls this function. Wrapping the text there would copy it.
const bundle = `(function (require, __filename) {${code}\n})`;
writeFileSync('dist/main.cjs', bundle);
await build({
  ...FOR_NODE,
  entryPoints: ['cli/launch.ts'],
  outfile: 'dist/arbiter.cjs',
  define: {
    BUNDLE_ID: JSON.stringify(createHash('sha1').update(bundle).digest('hex')),
    COMMAND_NAMES: JSON.stringify(COMMANDS.map(({ usage }) => usage.split(' ')[0])),
  },
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync('dist/arbiter.cjs', 0o755);
// The package `open` looks for it beside its own code, which is now in the bundle.
copyFileSync('node_modules/open/xdg-open', 'dist/xdg-open');
chmodSync('dist/xdg-open', 0o755);

// One copy serves both `import` and `require`, so that `instanceof UserError` holds either way.
writeFileSync('dist/index.js', "export { openArbiter, UserError } from './library.cjs';\n");
await writeDeclarations('index.ts', 'dist/types');

// The scripts of the HTML report and the dashboard.
const { metafile } = await build({
  metafile: true,
  entryPoints: { 'report-client': 'reports/html/client/main.tsx', 'dashboard-client': 'ui/client/main.tsx' },
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2023',
  jsx: 'automatic',
  jsxImportSource: 'preact',
  plugins: [DROP_UNUSED_NODE_IMPORTS],
  logLevel: 'warning',
});

const [forNode] = Object.values(metafile.outputs).flatMap(({ imports }) =>
  imports.filter(({ external }) => external),
);
if (forNode) throw new Error(`a page's script needs ${forNode.path}, which no browser has`);
