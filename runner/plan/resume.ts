// A run is resumed from what the history holds of it, so later edits to its source or config cannot mix in.
import { UserError } from '../../common/user-error.ts';
import { canonicalJson } from '../content.ts';
import type { Entry } from '../entry.ts';
import type { History } from '../history/history.ts';
import { findRuns, readPlan, readRequest } from '../history/read-runs.ts';
import type { Purpose, RunHeader } from '../history/records.ts';
import { loadVersion } from '../history/versions.ts';

export interface ResumedEntry extends Entry {
  resumes: RunHeader;
}

export function entryOf(history: History, run: RunHeader): ResumedEntry {
  return {
    solution: run.solution,
    path: run.path,
    revision: run.revision,
    required: true,
    version: loadVersion(history, run.version),
    params: run.params,
    setup: run.setup,
    contents: new Map(run.setup.build.files.map(({ hash }) => [hash, history.blobs.get(hash)])),
    plan: readPlan(history, run.id),
    resumes: run,
  };
}

/** `--resume` may be added to the same command line, but cannot change it. */
function checkSameRequest(given: object, stored: Record<string, unknown>, run: RunHeader): void {
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined || canonicalJson(value) === canonicalJson(stored[key])) continue;
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    const before = stored[key] === undefined ? `no ${flag}` : `${flag} ${JSON.stringify(stored[key])}`;
    throw new UserError(
      `--resume: run ${run.id} was started with ${before}`,
      `Leave out ${flag} to resume it, or --resume to start afresh.`,
    );
  }
}

/** The runs of the latest unfinished command. With `paths`, only those solutions' runs. */
export function planResume(
  history: History,
  purpose: Purpose,
  paths: string[],
  request: object,
): ResumedEntry[] {
  const isWanted = ({ path }: RunHeader): boolean => paths.length === 0 || paths.includes(path);
  const latest = findRuns(history, { status: 'incomplete', purposes: [purpose] }).find(isWanted);
  if (!latest)
    throw new UserError(
      `--resume: there is no incomplete ${purpose}${paths.length > 0 ? ` of ${paths.join(', ')}` : ''}`,
    );
  checkSameRequest(request, readRequest(history, latest.batch), latest);
  const runs = findRuns(history, { batch: latest.batch }).filter(isWanted).toReversed();
  return runs.map((run) => entryOf(history, run));
}
