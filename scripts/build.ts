// Bundles the command into dist/. Each command is a chunk of its own, so one loads only the packages it uses.
import { chmodSync, rmSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';

const BANNER = `#!/usr/bin/env node
import { createRequire as bundleCreateRequire } from 'node:module';
const require = bundleCreateRequire(import.meta.url);`;

// The report's page shares formatting code with the command, but calls none of it that needs Node.
const DROP_UNUSED_NODE_IMPORTS: Plugin = {
  name: 'drop-unused-node-imports',
  setup: (bundler) => bundler.onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false })),
};

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { arbiter: 'cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // These carry native code.
  external: ['libsql', 'esbuild'],
  banner: { js: BANNER },
  logLevel: 'warning',
});
chmodSync('dist/arbiter.js', 0o755);

// What each HTML report inlines.
await build({
  entryPoints: { 'report-client': 'reports/html/client/main.tsx' },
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
