// From the path that the user gave to the format that reads it.
import * as path from 'node:path';
import { optionError, UserError } from '../common/errors/user-error.ts';
import { isFile, isFolder } from '../runner/system/files.ts';
import { BY_HAND, markersOfOtherJudges } from '../runner/workspace/cases/layout/other-judges.ts';
import { archiveAround } from '../runner/workspace/package-marks.ts';
import type { Workspace } from '../runner/workspace/workspace.ts';
import { packagesInTree } from './contest.ts';
import { type Draft, listSome, noteOn, unsupported } from './draft.ts';
import { draftFromAtCoder, scorerOf } from './formats/atcoder.ts';
import { draftFromCases } from './formats/cases.ts';
import { draftFromCph } from './formats/cph.ts';
import { draftFromInputs } from './formats/inputs.ts';
import { draftFromKattis, isKattisPackage } from './formats/kattis/index.ts';
import type { ImportHost } from './formats/languages.ts';
import {
  draftFromLibraryChecker,
  isLibraryCheckerProblem,
  withSharedHeaders,
} from './formats/library-checker/index.ts';
import { refuseNotes } from './formats/notes.ts';
import { draftFromPahcer } from './formats/pahcer.ts';
import { draftFromPolygon, isPolygonPackage } from './formats/polygon/index.ts';
import { draftFromTester } from './formats/topcoder.ts';
import { diskFile, readFolder } from './sources/folder.ts';
import { readText, subtree, topNames, type Tree } from './sources/tree.ts';
import { withZip } from './sources/zip.ts';

const PAHCER_CONFIG = 'pahcer_config.toml';

async function refuseOtherJudges(tree: Tree): Promise<void> {
  for (const { file, says, refusal } of markersOfOtherJudges([...tree.keys()]))
    if (!says || says.test(await readText(tree, file))) throw refusal;
}

export async function draftFromTree(tree: Tree, workspace: ImportHost): Promise<Draft> {
  // Hydro has a problem.yaml too.
  if (tree.has('problem.yaml') && topNames(tree).includes('testdata') && !topNames(tree).includes('data'))
    throw unsupported('Hydro problems (problem.yaml beside testdata/)', BY_HAND);
  if (isKattisPackage(tree)) return draftFromKattis(tree, workspace);
  if (isPolygonPackage(tree)) return draftFromPolygon(tree, workspace);
  if (isLibraryCheckerProblem(tree)) return draftFromLibraryChecker(tree, workspace);
  for (const crate of [tree, subtree(tree, 'tools')]) {
    const scorer = scorerOf(crate);
    if (scorer !== undefined) return draftFromAtCoder(crate, scorer);
  }
  const jar = tree.get('tester.jar');
  if (jar) {
    const draft = await draftFromTester(jar);
    const unused = topNames(tree).filter((name) => name !== 'tester.jar');
    draft.notes.push(...noteOn('not needed for judging, so left out:', unused));
    return draft;
  }
  if (tree.has('problem.toml'))
    throw unsupported('importing its own problems (problem.toml)', 'Copy the folder into cases/.');

  const [only, ...others] = topNames(tree);
  if (only !== undefined && others.length === 0 && !tree.has(only))
    return draftFromTree(subtree(tree, only), workspace);
  await refuseOtherJudges(tree);
  const [inner, ...further] = packagesInTree(tree).filter((folder) => folder !== '.');
  if (inner !== undefined && further.length === 0) return draftFromTree(subtree(tree, inner), workspace);
  if (inner !== undefined)
    throw new UserError(
      'import',
      `it holds packages in ${listSome([inner, ...further])}`,
      'Name one of those folders.',
    );
  await refuseNotes(tree);
  return draftFromCases(tree);
}

/** Recognises a source's format and passes its draft to `work`. The draft's files can be read until that ends. With a `scorer`, the source is taken as bare inputs. */
export async function withDraft<T>(
  source: string,
  workspace: Workspace,
  work: (draft: Draft) => Promise<T>,
  scorer?: string,
): Promise<T> {
  const fromTree = async (tree: Tree): Promise<T> =>
    work(scorer === undefined ? await draftFromTree(tree, workspace) : draftFromInputs(tree, scorer));
  if (scorer !== undefined && isFile(source) && !/\.zip$/i.test(source))
    throw optionError('scorer', 'it goes with a folder or a .zip of inputs');
  const pahcer = isFolder(source) ? path.join(source, PAHCER_CONFIG) : source;
  if (pahcer.endsWith('.toml') && isFile(pahcer))
    return work(await draftFromPahcer(pahcer, workspace.casesFolder));
  if (isFolder(source) && path.basename(source) === '.cph')
    throw new UserError(
      'import',
      'each .prob file in it is one problem',
      'Import each by itself. Their names start with a dot.',
    );
  if (isFolder(source)) return fromTree(withSharedHeaders(readFolder(source), source));
  const archive = archiveAround(source);
  if (archive !== undefined)
    return withZip(archive, (tree) =>
      fromTree(archive === source ? tree : subtree(tree, path.relative(archive, source))),
    );
  if (!isFile(source)) throw new UserError('import', 'there is no such file or folder');
  if (/\.prob$/i.test(source)) return work(draftFromCph(source));
  if (/\.jar$/i.test(source)) return work(await draftFromTester(diskFile(source)));
  throw new UserError(
    'import',
    'it is no kind of file that arbiter imports',
    `Give a folder, a .zip or .kpp, a tester.jar, a .prob or a ${PAHCER_CONFIG}. Unpack any other archive first.`,
  );
}
