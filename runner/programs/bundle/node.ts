// Joins JavaScript and TypeScript with esbuild, which is given the version's files and no others.
import { createRequire } from 'node:module';
import * as path from 'node:path';
import type * as Esbuild from 'esbuild';
import { UserError } from '../../../common/errors/user-error.ts';
import { GLOBAL_REQUIRE, isPathImport, isTypeScript, resolveImport } from '../library/node.ts';
import { DEBUG_FILE_NAME, type Sources, textOf } from '../library/sources.ts';
import type { BundleResult, BundleSettings } from './bundler.ts';

function fromVersion({ file, source, read }: Sources, used: Set<string>): Esbuild.Plugin {
  const readAny: Sources['read'] = (wanted) => (wanted === file ? source : read(wanted));
  return {
    name: 'version',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path: specifier, importer, kind }) => {
        if (kind === 'entry-point') return { path: file };
        if (!isPathImport(specifier)) return { external: true };
        const found = resolveImport(importer, specifier, readAny);
        if (found) return { path: found.file };
        const isOptional = kind !== 'import-statement' && DEBUG_FILE_NAME.test(specifier);
        return isOptional ? { external: true } : { errors: [{ text: `cannot find ${specifier}` }] };
      });
      bundler.onLoad({ filter: /./ }, ({ path: wanted }) => {
        const bytes = readAny(wanted);
        if (!bytes) return { errors: [{ text: 'an import must name its file in full' }] };
        if (wanted !== file) used.add(wanted);
        return {
          contents: textOf(bytes),
          loader: isTypeScript(wanted) ? 'ts' : wanted.endsWith('.json') ? 'json' : 'js',
        };
      });
    },
  };
}

function toUserError(error: unknown, folder: string): unknown {
  const [first] = (error as Partial<Esbuild.BuildFailure>).errors ?? [];
  if (!first) return error;
  const place = first.location ? `${path.resolve(folder, first.location.file)}:${first.location.line}: ` : '';
  return new UserError('build', place + first.text);
}

/** Bundles as a script, which judges expect, unless `name` or the code requires a module. */
export async function bundleNode(sources: Sources, { name }: BundleSettings): Promise<BundleResult> {
  // esbuild cannot be part of our bundle, as it finds its executable by its own location.
  const esbuild = createRequire(import.meta.url)('esbuild') as typeof Esbuild;
  const folder = path.dirname(sources.file);
  const used = new Set<string>();
  const join = async (format: Esbuild.Format): Promise<string> => {
    const { outputFiles } = await esbuild.build({
      entryPoints: [sources.file],
      absWorkingDir: folder,
      bundle: true,
      write: false,
      format,
      platform: 'node',
      target: 'node20',
      charset: 'utf8',
      legalComments: 'inline',
      tsconfigRaw: '{}',
      logLevel: 'silent',
      logOverride: { 'empty-import-meta': 'error' },
      plugins: [fromVersion(sources, used)],
    });
    const text = outputFiles[0]?.text ?? '';
    return format === 'esm' && /\b__require\b/.test(text)
      ? text.replace(/^(#!.*\n)?/, `$1${GLOBAL_REQUIRE}\n`)
      : text;
  };
  try {
    const text = /\.m[jt]s$/.test(name) ? await join('esm') : await join('cjs').catch(() => join('esm'));
    return { bytes: Buffer.from(text), files: [...used].toSorted() };
  } catch (error) {
    throw toUserError(error, folder);
  }
}

export function withoutTypeChecks(source: Buffer): Buffer {
  const text = textOf(source);
  return /^\/\/ @ts-nocheck$/m.test(text.slice(0, 200))
    ? source
    : Buffer.from(text.replace(/^(#!.*\n)?/, '$1// @ts-nocheck\n'));
}
