// Bundles the command into dist/. Each command is a chunk of its own, so one loads only the packages it uses.
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const BANNER = `#!/usr/bin/env node
import { createRequire as bundleCreateRequire } from 'node:module';
const require = bundleCreateRequire(import.meta.url);`;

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
