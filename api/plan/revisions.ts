// NAME@X: a version from the history or from git. `best` and `runN` bring their parameters along.
import * as path from 'node:path';
import { uniqueBy } from '../../common/collections.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { suggest } from '../../common/text/suggest.ts';
import { isIdOf, versionId } from '../../common/text/version-id.ts';
import type { JudgingFlags } from '../../model/options/stored.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import { describeOutdated } from '../../reports/text/ranking.ts';
import { findRuns } from '../../runner/history/read-runs.ts';
import { loadVersion } from '../../runner/history/versions.ts';
import { versionInGit } from '../../runner/programs/library/git-version.ts';
import { isFile } from '../../runner/system/files.ts';
import {
  libraryAccess,
  type PlacedSolution,
  readSolution,
  type Solution,
} from '../../runner/workspace/solutions/entry.ts';
import type { Scope } from '../scope/scope.ts';
import { rankForBest } from '../versions/compare-versions.ts';
import { lostToNewScorer } from '../versions/problem-history.ts';

const SHORTEST_ID = 4;

type StoredVersion = Pick<Solution, 'version' | 'params' | 'recordsVariables'>;

export function versionOfRun({ history }: Scope, { version, params, setup }: RunHeader): StoredVersion {
  return { version: loadVersion(history, version), params, recordsVariables: setup.recordsVariables };
}

/** The latest recorded version that compiled, and differs from the file on disk. */
function previous(scope: Scope, placed: PlacedSolution, flags: JudgingFlags): string {
  const current = isFile(placed.file) ? readSolution(scope.workspace, placed, flags).version.hash : undefined;
  const runs = findRuns(scope.history, {
    path: path.relative(scope.workspace.root, placed.file),
    compiled: true,
  });
  const earlier = runs.find(({ version, revision }) => revision === null && version !== current);
  if (earlier) return earlier.version;
  const name = path.basename(placed.file);
  throw new UserError(
    'no-version',
    `${name}@prev: no earlier version of it has been run`,
    `Run it, change it, and try again; or name a git revision, as in ${name}@HEAD.`,
  );
}

export async function readRevision(
  scope: Scope,
  placed: PlacedSolution,
  revision: string,
  flags: JudgingFlags,
): Promise<StoredVersion> {
  const { history, workspace } = scope;
  const runs = findRuns(history, { path: path.relative(workspace.root, placed.file) });
  if (revision === 'prev') return { version: loadVersion(history, previous(scope, placed, flags)) };
  const ofRun = (run: RunHeader): StoredVersion => versionOfRun(scope, run);
  if (revision === 'best') {
    const ranked = rankForBest(scope, placed);
    const outdated = describeOutdated(lostToNewScorer(ranked.history));
    if (outdated) scope.warn(outdated);
    return ofRun(ranked.best.run);
  }

  // arbiter prints these two itself, so no tag or branch may take them over.
  const id = /^run(\d{1,15})$/.exec(revision)?.[1];
  const [named] =
    id === undefined
      ? []
      : findRuns(history, { id: Number(id), path: path.relative(workspace.root, placed.file) });
  if (named) return ofRun(named);
  const exact = runs.find(({ version }) => isIdOf(version, revision));
  if (exact) return { version: loadVersion(history, exact.version) };

  const name = path.basename(placed.file);
  const gitRevision = revision.replace(/^git:/, '');
  const stored = gitRevision === revision ? uniqueBy(runs, ({ problem, version }) => problem + version) : [];
  const meanings = [
    ...stored
      .filter(({ tags }) => tags.includes(revision))
      .map(({ version }) => ({ kind: 'a tag', version })),
    ...stored
      .filter(({ version }) => revision.length >= SHORTEST_ID && version.startsWith(revision))
      .map(({ version }) => ({ kind: `the version ${versionId(version)}`, version })),
  ];
  const inGit = await versionInGit(placed, gitRevision, libraryAccess(workspace, placed, flags), workspace);
  const kinds = [
    ...uniqueBy(meanings, ({ version }) => version).map(({ kind }) => kind),
    ...(inGit === 'no revision' ? [] : ['a git revision']),
  ];
  if (kinds.length > 1) {
    throw new UserError(
      'solution',
      `${name}@${revision} is both ${kinds.join(' and ')}`,
      `Write @git:${revision} for git's, or the version's id: @${versionId(meanings[0]?.version ?? '')}`,
    );
  }
  if (meanings[0]) return { version: loadVersion(history, meanings[0].version) };
  if (inGit === 'no file')
    throw new UserError('solution', `${name} does not exist in the git revision ${gitRevision}`);
  if (inGit !== 'no revision') return { version: inGit };

  const known = [
    'prev',
    'best',
    ...new Set(stored.flatMap(({ tags, version }) => [...tags, versionId(version)])),
  ];
  throw new UserError(
    'solution',
    `${name}@${revision}: there is no such version, tag or git revision`,
    suggest(revision, known, 'known ones'),
  );
}
