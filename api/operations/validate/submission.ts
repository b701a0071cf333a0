// The file that would be submitted: the source itself, or its bundle if it needs the author's library.
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Check } from '../../../common/checklist.ts';
import { printable } from '../../../common/text/printable.ts';
import { listFirst, plural } from '../../../common/text/wording.ts';
import { hashBytes } from '../../../model/content.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import { isRecorded } from '../../../runner/history/versions.ts';
import { isUneditedBundle, takesBanner, withBanner } from '../../../runner/programs/bundle/banner.ts';
import { readFromDisk } from '../../../runner/programs/library/version.ts';
import { isFile, isWithin, overwriteFile, readFile } from '../../../runner/system/files.ts';
import { libraryAccess, type Solution } from '../../../runner/workspace/solutions/entry.ts';
import { makeBundle } from '../../../runner/workspace/submission/bundle.ts';
import { checkDestination } from '../../../runner/workspace/submission/destination.ts';
import { partitionLibraries } from '../../../runner/workspace/submission/partition-libraries.ts';
import type { LibraryPartition } from '../../../runner/workspace/submission/partitioner.ts';
import type { ValidateOptions } from '../../options/names.ts';
import type { Scope } from '../../scope/scope.ts';

const FILES_NAMED = 3;

export interface Submission {
  forJudge: LibraryPartition;
  bytes: Buffer;
  /** The library files in the submission. */
  files: string[];
  /** Where the submission is written once it has passed. Undefined if the solution's own file will do. */
  target: string | undefined;
}

function defaultTarget({ workspace: { root, solutionsFolder } }: Scope, file: string): string {
  const home = [solutionsFolder, root].find((folder) => isWithin(folder, file)) ?? path.dirname(file);
  return path.join(root, 'submit', path.relative(home, file));
}

/** Whatever `validate` goes on to find, an earlier version must not lie where the file to submit is looked for. */
export function removeEarlierSubmission(scope: Scope, solution: Solution): Check[] {
  const file = defaultTarget(scope, solution.file);
  if (!isFile(file)) return [];
  const bytes = readFile(file);

  if (
    isUneditedBundle(bytes) ||
    (!takesBanner(solution.language) && isRecorded(scope.history, hashBytes(bytes)))
  ) {
    fs.rmSync(file);
    return [];
  }
  const message = `${printable(scope.display(file))} has been edited, so it was left as it is. These checks are not of that file`;
  return [{ name: 'submit', status: 'warn', message }];
}

export async function prepareSubmission(
  scope: Scope,
  solution: Solution,
  { out, sandbox }: Pick<ValidateOptions, 'out' | 'sandbox'>,
): Promise<Submission> {
  const target = out === undefined ? defaultTarget(scope, solution.file) : scope.resolve(out);
  const forJudge = partitionLibraries(solution, libraryAccess(scope.workspace, solution, { sandbox }));
  const { bytes, files } = await makeBundle(forJudge.solution, target);
  const standsAlone = bytes.equals(withBanner(solution.version.source.bytes, solution.language));
  // An earlier version is in no file yet, and nor is one with values from problem.toml written in.
  const isOnDisk =
    solution.revision === undefined && readFromDisk(solution.file)?.equals(solution.version.source.bytes);
  if (standsAlone && out === undefined && isOnDisk)
    return { forJudge, bytes: solution.version.source.bytes, files, target: undefined };
  checkDestination(target, solution, bytes);
  return { forJudge, bytes, files, target };
}

/** Names the libraries that the solution uses and the judge lacks. Undefined if there are none. */
export function describeLacking({ lacking, solution: { language } }: LibraryPartition): string | undefined {
  if (lacking.length === 0) return undefined;
  const toBundle =
    language.id === 'go'
      ? ''
      : language.id === 'rust'
        ? ' To bundle a crate, depend on a copy of it by path.'
        : ' To bundle it, install it and import it at the top, or add its folder to library.';
  return `it names ${printable(listFirst(lacking, FILES_NAMED))}, which the judge is not known to have.${toBundle} If the judge has it, name it in judge_libraries under [languages.${language.id}].`;
}

/**
 * The submission was built and run without the libraries that the judge lacks, so its verdicts show whether it
 * needs them.
 */
export function libraryChecks({ forJudge }: Submission, { results }: RunRecord): Check[] {
  const message = describeLacking(forJudge);
  const isBroken = results.some(({ verdict }) => verdict === 'CE' || verdict === 'RE');
  return message === undefined ? [] : [{ name: 'libraries', status: isBroken ? 'fail' : 'warn', message }];
}

export function bundleChecks(scope: Scope, { files }: Submission): Check[] {
  if (files.length === 0) return [];
  const named = files.slice(0, FILES_NAMED).map((file) => printable(scope.display(file)));
  const others = files.length > FILES_NAMED ? ` and ${plural(files.length - FILES_NAMED, 'more file')}` : '';
  const message = `holds ${named.join(', ')}${others}; the checks below are of the bundle`;
  return [{ name: 'bundle', status: 'pass', message }];
}

/** Returns the file to submit. The cases may have taken minutes, so the files are looked at again. */
export function deliver(scope: Scope, solution: Solution, { bytes, target }: Submission): string {
  if (target === undefined && readFromDisk(solution.file)?.equals(bytes)) return scope.display(solution.file);
  const file = target ?? defaultTarget(scope, solution.file);
  const contents = target === undefined ? withBanner(bytes, solution.language) : bytes;
  checkDestination(file, solution, contents);
  overwriteFile(file, contents);
  return scope.display(file);
}
