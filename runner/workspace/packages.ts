// A package that `--cases` names is judged through a conversion of it, which is kept under .arbiter/.
import * as path from 'node:path';
import { unlessThrown } from '../../common/errors/user-error.ts';
import { hashValue } from '../../model/content.ts';
import { isFile, isFolder, readFile } from '../system/files.ts';
import { archiveAround, isPackageFolder } from './package-marks.ts';
import type { Workspace } from './workspace.ts';

const MARATHON_TOOL_FILES = [
  'pahcer_config.toml',
  'tester.jar',
  ...['tester', 'vis', 'score'].map((name) => `src/bin/${name}.rs`),
];

export interface PackageSolution {
  /** The solution's key in `[solutions]`. */
  name: string;
  /** The solution's path in the package, unless that is an archive. */
  origin?: string | undefined;
  /** The file to run: `origin`, or a copy if the conversion has changed it. */
  file: string;
}

export interface PackageSource {
  path: string;
  solutions: PackageSolution[];
  /** What messages call each input, by its path in the conversion. */
  origins: Record<string, string>;
}

/** The result of generating the cases that a package does not ship. */
export interface Generated {
  files: string[];
  notes: string[];
  /** The solution that wrote the answers, if any did. */
  solver: string | undefined;
  needsOlderCpp: boolean;
}

/** What is remembered of the last conversion. */
export interface ConversionRecord extends Omit<PackageSource, 'path'> {
  /** A fingerprint that changes with every edit of the package. */
  signature: string;
  notes: string[];
  unusedValidators?: string[] | undefined;
  /** The submissions' measured times, each by a hash of all that affects it. */
  times: Record<string, number | null>;
  /** The generated cases. `context` is a hash of all that affects them. */
  generated?: (Generated & { context: string }) | undefined;
}

export interface Conversion extends ConversionRecord {
  recordFile: string;
  casesFolder: string;
  solutionsFolder: string;
}

/** The absolute path of `cases`, if it is a package. A marathon's tools count as one only if no `problem` is known. */
export function packageOf(
  { cwd }: Workspace,
  { cases, problem }: { cases?: string | undefined; problem?: string | undefined },
): string | undefined {
  if (cases === undefined) return undefined;
  const source = path.resolve(cwd, cases);
  if (!isFolder(source))
    return (/\.(jar|prob)$/i.test(source) && isFile(source)) || archiveAround(source) ? source : undefined;
  const hasFile = (name: string): boolean => isFile(path.join(source, name));
  const isMarathon = problem === undefined && MARATHON_TOOL_FILES.some(hasFile) && !hasFile('problem.toml');
  return isMarathon || isPackageFolder(source) ? source : undefined;
}

function readRecord(file: string): ConversionRecord {
  // The record is only a cache, so a missing or damaged one is made again.
  const saved = unlessThrown(() => JSON.parse(readFile(file).toString()));
  return { signature: '', solutions: [], origins: {}, notes: [], times: {}, ...saved };
}

export function conversionOf({ root, stateFolder }: Workspace, source: string): Conversion {
  const folder = path.join(stateFolder, 'packages', hashValue(path.relative(root, source)).slice(0, 8));
  const recordFile = path.join(folder, 'conversion.json');
  return {
    ...readRecord(recordFile),
    recordFile,
    casesFolder: path.join(folder, 'cases'),
    solutionsFolder: path.join(folder, 'solutions'),
  };
}
