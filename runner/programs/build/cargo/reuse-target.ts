// Avoids recompiling the dependencies of a changed crate of tools: each build starts from a copy of the last
// one's `target`. In a shared folder, Cargo could mistake another version's build for this one.
import * as fs from 'node:fs';
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import type { BuildSpec } from '../../../../model/build-spec.ts';
import { readFile, statOf } from '../../../system/files.ts';

const TARGET = 'target';
const MANIFEST = 'Cargo.toml';

/** Whether this builds a whole crate, and so writes only to its own folder. */
export function isCrateBuild({ build }: BuildSpec): boolean {
  return build[0] === 'cargo' && build[build.indexOf('--target-dir') + 1] === TARGET;
}

/** Copies the last `target`. Call it before writing the sources, so that Cargo sees them as newer. */
export function reuseCargoTarget(
  spec: BuildSpec,
  sources: ReadonlyMap<string, Buffer>,
  folder: string,
  buildsFolder: string,
): void {
  const manifest = sources.get(MANIFEST);
  if (!manifest || !isCrateBuild(spec)) return;
  const copy = path.join(folder, TARGET);
  try {
    // Builds that are under way have hidden names, and are not found.
    const [latest] = fastGlob
      .sync(`*/${MANIFEST}`, { cwd: buildsFolder, absolute: true })
      .filter((file) => readFile(file).equals(manifest))
      .map((file) => path.join(path.dirname(file), TARGET))
      .toSorted((left, right) => (statOf(right)?.mtimeMs ?? 0) - (statOf(left)?.mtimeMs ?? 0));
    if (latest === undefined) return;
    fs.cpSync(latest, copy, {
      recursive: true,
      preserveTimestamps: true,
      mode: fs.constants.COPYFILE_FICLONE,
    });
  } catch {
    // Cargo then builds everything, and reports a full disk itself.
    fs.rmSync(copy, { recursive: true, force: true });
  }
}
