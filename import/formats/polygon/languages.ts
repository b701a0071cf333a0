// `[languages]`: the graders, and what the package's compilers can do beyond the workspace's.
import * as path from 'node:path';
import { groupBy, largest } from '../../../common/collections.ts';
import { type ConfiguredLanguage, languageOf } from '../../../runner/programs/languages/index.ts';
import { readText, type Tree } from '../../sources/tree.ts';
import type { PackageLanguages } from '../languages.ts';
import type { Descriptor, PolygonSource } from './descriptor.ts';
import type { PolygonPrograms } from './programs.ts';

const USUAL_STANDARD = 20;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm;

/** The languages that a grader is for. A type starts with its language, as in `cpp.*` or `java11`. */
function languageIdsOf({ path: file, type }: PolygonSource, languages: ConfiguredLanguage[]): string[] {
  const words: string[] = type.match(/(?<![\w.+-])[a-z]+/g) ?? [];
  const named = languages.filter(({ id }) => words.includes(id));
  const own = /\.h(pp)?$/.test(file) ? 'cpp' : languageOf(file, languages)?.id;
  return named.length > 0 ? named.map(({ id }) => id) : [own ?? []].flat();
}

/** The standard in a type such as `cpp.g++17` or `cpp.gcc14-64-msys2-g++23`. A type that names none is old. */
function cppStandardOf(type: string): number | null {
  if (!type.startsWith('cpp.')) return null;
  return Number(/(?:\+\+|ms20)(\d\d)$/.exec(type)?.[1] ?? 11);
}

/** Whether a solution includes a resource, which works on Polygon because it compiles every program beside them. */
async function includesResource(
  tree: Tree,
  solutions: PolygonSource[],
  resources: Set<string>,
): Promise<boolean> {
  for (const solution of solutions)
    for (const [, name = ''] of (await readText(tree, solution.path)).matchAll(INCLUDE))
      if (resources.has(name)) return true;
  return false;
}

/** Sets up the package's languages, and returns the flags of its C++ if that is older than the usual one. */
export async function configureLanguages(
  tree: Tree,
  { graders, solutions, executables, checker }: Descriptor,
  programs: PolygonPrograms,
  languages: PackageLanguages,
): Promise<string[] | undefined> {
  const uses = graders.flatMap((source) =>
    languageIdsOf(source, languages.inUse).map((id) => ({ id, source })),
  );
  for (const [id, own] of groupBy(uses, (use) => use.id))
    languages.configure(id, { grader: own.map(({ source }) => programs.add(source)) });

  const resources = new Set([...programs.files.keys()].map((name) => path.relative('tools', name)));
  for (const grader of graders) resources.delete(path.basename(grader.path));
  if (await includesResource(tree, solutions, resources)) languages.includeFrom('tools');

  const types = [...solutions, ...executables, checker].map((source) => source?.type ?? '');
  if (types.some((type) => type.startsWith('python.pypy3')) && !(await languages.usePypy()))
    languages.notes.push(
      'the package runs Python with PyPy, which is not installed: it may be too slow here',
    );
  const standard = largest(types.map(cppStandardOf)) ?? USUAL_STANDARD;
  if (standard > USUAL_STANDARD) languages.configure('cpp', { flags: languages.cppFlagsFor(standard) });
  return standard < USUAL_STANDARD ? languages.cppFlagsFor(standard) : undefined;
}
