// The one file to submit. It is made from a version alone, so an earlier version bundles as it was.
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { makeVersion } from '../../../model/version.ts';
import { withBanner } from '../../programs/bundle/banner.ts';
import type { BundleResult, BundleSettings } from '../../programs/bundle/bundler.ts';
import { bundleC } from '../../programs/bundle/c/index.ts';
import { bundleJava } from '../../programs/bundle/java.ts';
import { bundleNode, withoutTypeChecks } from '../../programs/bundle/node.ts';
import { bundlePython } from '../../programs/bundle/python.ts';
import { bundleRust } from '../../programs/bundle/rust/index.ts';
import { languageOf } from '../../programs/languages/index.ts';
import { GO_MODULE_FILE } from '../../programs/library/go.ts';
import { type LanguageFamily, familyOf, findLibrary } from '../../programs/library/index.ts';
import { isTypeScript } from '../../programs/library/node.ts';
import { type Sources, sourcesOf } from '../../programs/library/sources.ts';
import { settingsOf, type Solution } from '../solutions/entry.ts';

/** Go's packages cannot be joined, so this accepts only a source whose imports all come from a registry. */
function bundleGo({ source, known = [] }: Sources): BundleResult {
  const own = known.find((file) => !GO_MODULE_FILE.test(file));
  if (own === undefined) return { bytes: source, files: [] };
  throw new UserError(
    'build',
    `it needs ${own}, and Go's packages cannot be joined into one file`,
    'Copy what it uses into the solution.',
  );
}

const BUNDLERS: Record<
  LanguageFamily,
  (sources: Sources, request: BundleSettings) => BundleResult | Promise<BundleResult>
> = {
  c: bundleC,
  python: bundlePython,
  rust: bundleRust,
  node: bundleNode,
  java: bundleJava,
  go: bundleGo,
};

function checkIsOneUnit(solution: Solution): void {
  const { file, version, language } = solution;
  if (!settingsOf(solution).whole_folder) return;
  const reached = findLibrary(sourcesOf(file, version, language));
  const separate = [...version.includes.keys()].find(
    (place) => languageOf(place, [language]) && !reached.has(path.resolve(path.dirname(file), place)),
  );
  if (separate !== undefined && (language.compilesTogether || !familyOf(language)))
    throw new UserError('build', `${separate} is compiled apart from ${file}, so they cannot be one file`);
}

/** Bundles a solution that `partitionLibraries` has prepared. `name` is what the file will be called. */
export async function makeBundle(solution: Solution, name = solution.file): Promise<BundleResult> {
  const { file, language, problem } = solution;
  checkIsOneUnit(solution);
  // The judge has the grader's files, and puts them in place of the author's copies.
  const own = [...solution.version.includes].filter(([place]) => !language.grader?.files.has(place));
  const version = makeVersion(solution.version.source, new Map(own));
  const family = version.includes.size > 0 ? familyOf(language) : undefined;
  const join = async (isCompact: boolean): Promise<BundleResult> => {
    const { bytes, files } = family
      ? await BUNDLERS[family](sourcesOf(file, version, language), { name, isCompact })
      : { bytes: version.source.bytes, files: [] };
    // Nothing here checks types, and joining removes them. So the judge is told not to check them.
    const isUnchecked = isTypeScript(name) && (files.length > 0 || problem.judge.checksTypes === true);
    return { bytes: withBanner(isUnchecked ? withoutTypeChecks(bytes) : bytes, language), files };
  };
  const whole = await join(false);
  return whole.bytes.length > problem.sourceLimitBytes ? join(true) : whole;
}
