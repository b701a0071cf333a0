// include/: the files that are built with every solution become each language's grader.
import * as path from 'node:path';
import { pythonImportsOf } from '../../../runner/programs/build/several-files.ts';
import { languageOf } from '../../../runner/programs/languages/index.ts';
import { python } from '../../../runner/programs/languages/python.ts';
import { noteOn } from '../../draft.ts';
import { placedIn, readText, subtree, topNames, type Tree } from '../../sources/tree.ts';
import type { PackageLanguages } from '../languages.ts';
import { idOfCode } from './languages.ts';

const HEADER = /\.(h|hh|hpp)$/;

function stemOf(file: string): string {
  return path.parse(file).name;
}

/**
 * The module name by which a Python driver imports the solution. It is an import that the driver's folder lacks, and
 * that some submission or header of the package is named after.
 */
async function moduleOfSolution(tree: Tree, included: Tree): Promise<string | undefined> {
  const own = new Set(topNames(included).map(stemOf));
  const named = [...tree.keys()].filter((name) => /^(submissions|include|attachments)\//.test(name));
  const known = new Set(['solution', 'submission', ...named.map(stemOf)]);
  for (const name of included.keys()) {
    if (!languageOf(name, [python])) continue;
    const module = pythonImportsOf(await readText(included, name)).find(
      (one) => known.has(one) && !own.has(one),
    );
    if (module !== undefined) return module;
  }
  return undefined;
}

/** Collects the included files, and configures them as graders in `languages`. */
export async function readIncluded(
  tree: Tree,
  languages: PackageLanguages,
): Promise<{ files: Tree; notes: string[] }> {
  const include = subtree(tree, 'include');
  const codes = topNames(include).filter((code) => !include.has(code));
  const used = new Set<string>();
  for (const { id } of languages.inUse) {
    const fitting = codes.filter((code) => idOfCode(code) === id);
    const code = fitting[0] ?? codes.find((own) => own === 'default');
    if (code === undefined) continue;
    used.add(code);
    const module = id === python.id ? await moduleOfSolution(tree, subtree(include, code)) : undefined;
    languages.configure(id, { grader: [`tools/include/${code}`], grader_expects: module && `${module}.py` });
  }
  const files = new Map([...include].filter(([name]) => used.has(name.split('/')[0] ?? '')));
  const unused = codes.filter((code) => !used.has(code));
  const data = [...files.keys()].filter((name) => !languageOf(name, languages.all) && !HEADER.test(name));
  const notes = [
    ...noteOn('left out of include/, as their language is not set up:', unused),
    ...noteOn("included files lie beside a solution's source, and not in the folder where it runs:", data),
  ];
  return { files: placedIn('tools/include', files), notes };
}
