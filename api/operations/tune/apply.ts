// `tune --apply`: writes a confirmed tuning's values into the marks of its source.
import path from 'node:path';
import type { Applied } from '../../../analysis/findings.ts';
import { isGain, type Tuning } from '../../../analysis/tuning/result.ts';
import { optionError } from '../../../common/errors/user-error.ts';
import { type Content, hashBytes } from '../../../model/content.ts';
import type { TunedParam } from '../../../model/runs/tuning.ts';
import type { Version } from '../../../model/version.ts';
import { loadVersion } from '../../../runner/history/versions.ts';
import { isFile, readFile } from '../../../runner/system/files.ts';
import { marksOf, writeIn } from '../../../runner/workspace/solutions/marks/index.ts';
import { commandFindings } from '../../queries/stored/findings.ts';
import { Scope } from '../../scope/scope.ts';
import { type FileChange, filesOfVersion, writeVersion } from '../restore.ts';

/** The tuning whose gain stands: this one, or an earlier one that it extends. */
export function confirmedIn(scope: Scope, tuning: Tuning | undefined): Tuning | undefined {
  if (!tuning?.isComplete) return undefined;
  const earlier = tuning.extension?.confirmedIn;
  return isGain(tuning)
    ? tuning
    : earlier === undefined
      ? undefined
      : confirmedIn(scope, commandFindings(scope, earlier).tuning);
}

/** Refuses parameters that have no place in the source. */
export function checkApplicable(version: Version, space: TunedParam[]): void {
  const unmarked = space.find(({ name }) => !marksOf(version).has(name));
  if (unmarked)
    throw optionError(
      'apply',
      `the source does not mark ${unmarked.name}, so its value has no place to go`,
      'Mark its literal, as in: double T = 0.6;  // tune: 0.1..2',
    );
}

function filesOfTuning(
  { history, workspace }: Scope,
  { base, winner, space }: Tuning,
): (FileChange & { before: Content })[] {
  const version = loadVersion(history, base.version);
  checkApplicable(version, space);
  const file = path.resolve(workspace.root, base.path);
  const after = new Map(filesOfVersion(file, writeIn(version, winner ?? {}).version));
  return filesOfVersion(file, version).map(([target, before]) => ({
    target,
    before,
    content: after.get(target) ?? before,
  }));
}

function isUnedited({ target, before, content }: FileChange & { before: Content }): boolean {
  return isFile(target) && [before.hash, content.hash].includes(hashBytes(readFile(target)));
}

/** Whether the files on disk are still those that were tuned, with or without the values. */
export function isStillOnDisk(scope: Scope, tuning: Tuning): boolean {
  return filesOfTuning(scope, tuning).every(isUnedited);
}

/** Only the searched values are written: one that was held, such as a short time budget, served the tuning alone. */
export function applyTuning(scope: Scope, finished: Tuning | undefined): Applied {
  const tuning = confirmedIn(scope, finished);
  if (!tuning?.winner) return { status: 'unconfirmed', values: {}, files: [] };
  const { base, winner: values } = tuning;
  const edited = filesOfTuning(scope, tuning).filter((change) => !isUnedited(change));
  if (edited.length > 0)
    return { status: 'edited', values, files: edited.map(({ target }) => scope.display(target)) };
  const solution = {
    file: path.resolve(scope.workspace.root, base.path),
    version: loadVersion(scope.history, base.version),
  };
  return { status: 'written', values, files: writeVersion(scope, { ...solution, params: values }) };
}
