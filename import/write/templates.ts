// What `init` writes: a workspace's own files, and problems that ship with the package.
import * as path from 'node:path';
import { optionError } from '../../common/errors/user-error.ts';
import type { Direction } from '../../model/problem/rules.ts';
import { isFolder, isTaken, isWithin, packageRoot } from '../../runner/system/files.ts';
import { findRoot } from '../../runner/workspace/workspace.ts';
import { diskFile, readFolder } from '../sources/folder.ts';
import { readText, textFile, type Tree } from '../sources/tree.ts';
import type { Additions, ProblemFiles } from './additions.ts';

const OBJECTIVE_LINE = /^objective = "\w+"/m;

/**
 * `init` acts where it is typed, as `git init` does: one stray run in a home folder must not draw every later
 * contest into it. Only from inside a workspace's cases/ or solutions/ does it go up to that workspace.
 */
export function chooseRoot(start: string): { root: string; hides?: string | undefined } {
  const found = findRoot(start);
  const outer = found === start ? undefined : found;
  if (outer !== undefined && ['cases', 'solutions'].some((name) => isWithin(path.join(outer, name), start)))
    return { root: outer };
  return { root: start, hides: outer };
}

/** Adds the workspace's missing files and folders, and returns their paths. */
export async function addWorkspace(root: string, additions: Additions): Promise<string[]> {
  const folders = ['cases', 'solutions'].filter((name) => !isFolder(path.join(root, name)));
  for (const name of folders) additions.addFolder(name);
  const files = Object.entries({
    'arbiter.toml': diskFile(path.join(packageRoot(), 'templates/arbiter.toml')),
    // reports/ gets its own .gitignore, so that the user's needs no edit.
    'reports/.gitignore': textFile('/out/\n'),
  }).filter(([name]) => !isTaken(path.join(root, name)));
  for (const [name, file] of files) await additions.addFile(name, file);
  return [...folders, ...files.map(([name]) => name)].map((name) => path.join(root, name));
}

function shipped(folder: string): Tree {
  return readFolder(path.join(packageRoot(), folder));
}

export function exampleProblem(example: string, name: string): ProblemFiles {
  return { name, cases: shipped(`cases/${example}`), solutions: shipped(`solutions/${example}`) };
}

export async function templateProblem(
  template: string,
  name: string,
  objective: Direction | undefined,
): Promise<ProblemFiles> {
  const cases = shipped(`templates/${template}/cases`);
  if (objective) {
    const config = await readText(cases, 'problem.toml');
    if (!OBJECTIVE_LINE.test(config))
      throw optionError(
        'objective',
        `the template "${template}" is pass/fail, and gives no score`,
        'The templates with scores are ahc, topcoder and module.',
      );
    cases.set('problem.toml', textFile(config.replace(OBJECTIVE_LINE, `objective = "${objective}"`)));
  }
  return { name, cases, solutions: shipped(`templates/${template}/solutions`) };
}
