// The solutions that have samples beside them, for a command that names none.
import * as path from 'node:path';
import { isFolder, isReadable, isWithin, listPaths } from '../../system/files.ts';
import { homeOf, isCargoSupport } from '../cases/samples/home.ts';
import { SAMPLE_FOLDER, SampleFinder } from '../cases/samples/index.ts';
import { isPackageFolder } from '../package-marks.ts';
import { problemNames } from '../problems.ts';
import type { Workspace } from '../workspace.ts';
import type { LooseSource } from './loose-sources.ts';
import { libraryTest } from './non-solutions.ts';

/** How far below the current folder to look, which reaches abc300/a/ from the folder of all contests. */
export const SAMPLED_DEPTH = 2;
const NO_PROBLEM = /^(node_modules|target|stress|submit|reports)$/;

/** The sources with samples in `folder`, or if it has none, up to `depth` folders below it. */
export function sampledSources(workspace: Workspace, depth: number, folder = workspace.cwd): LooseSource[] {
  const { casesFolder, solutionsFolder } = workspace;
  if ([casesFolder, solutionsFolder].some((own) => isWithin(own, folder)) || !isReadable(folder)) return [];
  const finder = new SampleFinder(workspace, folder);
  // Beside cases/, a test/ is more likely a library's than that of one more problem.
  const onlyNamed = homeOf(folder) === workspace.root && problemNames(workspace).length > 0;
  const isLibrary = libraryTest(workspace, finder.sources);
  // Samples that are named after no source fit every one, so also the modules that a solution imports.
  const isModule = (file: string): boolean =>
    finder.keyOf(file) === undefined && (isCargoSupport(file) || isLibrary(file));
  const own = finder.sources.filter((file) => finder.hasSamples(file, onlyNamed) && !isModule(file));
  if (own.length > 0 || depth === 0) return own.map((file) => ({ file, problem: finder.keyOf(file) }));
  const mayBeProblem = (inner: string): boolean =>
    ![NO_PROBLEM, SAMPLE_FOLDER].some((pattern) => pattern.test(path.basename(inner))) &&
    isFolder(inner) &&
    homeOf(inner) === inner &&
    !isPackageFolder(inner);
  return listPaths(folder, mayBeProblem).flatMap((inner) => sampledSources(workspace, depth - 1, inner));
}
