// One problem of https://github.com/yosupo06/library-checker-problems
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { isFile, realPath } from '../../../runner/system/files.ts';
import type { Draft } from '../../draft.ts';
import { readFolder } from '../../sources/folder.ts';
import { placedIn, readText, subtree, textFile, type Tree } from '../../sources/tree.ts';
import { PackageLanguages, type ImportHost } from '../languages.ts';
import { readInfo } from './info.ts';
import { CORRECT, readSolutions } from './solutions.ts';
import { readTests, requireFile } from './tests.ts';

const CPP_STANDARD = 17;
const SHARED = 'common';
// Sources are picked by extension, as the repository's script leaves compiled programs beside them.
const SOURCE = /\.(c|cc|cpp|h|hh|hpp|inc|ipp|py)$/;

export function isLibraryCheckerProblem(tree: Tree): boolean {
  return tree.has('info.toml');
}

/** Adds the headers that a problem in `folder` shares with the rest of its repository. */
export function withSharedHeaders(tree: Tree, folder: string): Tree {
  if (!isLibraryCheckerProblem(tree)) return tree;
  for (let root = realPath(folder); root !== path.dirname(root);) {
    root = path.dirname(root);
    const shared = path.join(root, SHARED);
    if (['testlib.h', 'random.h'].some((name) => isFile(path.join(shared, name))))
      return new Map([...placedIn(SHARED, readFolder(shared)), ...tree]);
  }
  return tree;
}

export async function draftFromLibraryChecker(tree: Tree, machine: ImportHost): Promise<Draft> {
  const info = await readInfo(tree);
  const checker = path.normalize(info.checker);
  const verifier = path.normalize(info.verifier);
  requireFile(tree, checker);
  const sources = new Map([...tree].filter(([name]) => SOURCE.test(name)));
  sources.set('params.h', textFile(info.paramsHeader));
  const hasShared = subtree(sources, SHARED).size > 0;
  if (!hasShared && !tree.has('testlib.h') && (await readText(tree, checker)).includes('testlib.h'))
    throw new UserError(
      'import',
      `it needs the headers in its repository's ${SHARED}/ folder, and none lies above it`,
      `Import it from a checkout of the repository, or copy ${SHARED}/ into it.`,
    );

  const tests = await readTests(tree, info);
  const solutions = await readSolutions(sources, info, machine.languages);
  const languages = new PackageLanguages(machine);
  if (hasShared) languages.includeFrom(`tools/${SHARED}`);
  return {
    origin: 'a Library Checker problem',
    config: {
      time_limit: info.timelimit === undefined ? undefined : `${info.timelimit}s`,
      memory_limit: '1024MiB',
      output_limit: '1024MiB',
      // An input with an empty array ends in an empty line, which the verifier insists on.
      raw_cases: true,
      scorer: { kind: 'testlib', source: `tools/${checker}` },
      validator: tree.has(verifier) ? { source: `tools/${verifier}` } : undefined,
      languages: languages.toConfig(),
      solutions: solutions.settings,
    },
    isScored: false,
    files: new Map([...tests.files, ...placedIn('tools', sources)]),
    solutions: solutions.files,
    generation: {
      ...tests.generation,
      solvers: solutions.files.has(CORRECT) ? [CORRECT] : [],
      olderCppFlags: languages.cppFlagsFor(CPP_STANDARD),
    },
    notes: solutions.notes,
  };
}
