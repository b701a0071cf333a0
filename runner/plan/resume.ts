// A run is resumed from what the history holds of it, so later edits to its source or config cannot mix in.
import { resolve } from 'node:path';
import { canonicalJson } from '../../common/canonical-json.ts';
import { UserError } from '../../common/user-error.ts';
import { hashBytes } from '../content.ts';
import type { Entry } from '../entry.ts';
import { readFile } from '../files.ts';
import type { History } from '../history/history.ts';
import { findRuns, readPlan, readRequest } from '../history/read-runs.ts';
import type { Purpose, RunHeader } from '../history/records.ts';
import { loadVersion } from '../history/versions.ts';
import { toolsOf } from '../tools/spec.ts';

export interface ResumedEntry extends Entry {
  resumes: RunHeader;
}

/** A module, and a command's files, are used where they lie and not from the history. */
function checkToolsInPlace({ id, setup: { rules } }: RunHeader): void {
  for (const { home, files } of rules.scorer.kind === 'module' ? [rules.scorer] : toolsOf(rules.scorer)) {
    const changed = files.find((file) => hashBytes(readFile(resolve(home, file.path))) !== file.hash);
    if (changed)
      throw new UserError(
        `--resume: the scorer's ${changed.path} has changed since run ${id}`,
        'Leave out --resume to start afresh.',
      );
  }
}

function entryOf(history: History, run: RunHeader): ResumedEntry {
  const { scorer, generator, validator } = run.setup.rules;
  const builds = [run.setup.build, ...[...toolsOf(scorer), generator, validator].map((tool) => tool?.build)];
  const files = builds.flatMap((build) => build?.files ?? []);
  checkToolsInPlace(run);
  return {
    solution: run.solution,
    path: run.path,
    revision: run.revision,
    required: true,
    version: loadVersion(history, run.version),
    params: run.params,
    setup: run.setup,
    contents: new Map(files.map(({ hash }) => [hash, history.blobs.get(hash)])),
    plan: readPlan(history, run.id),
    resumes: run,
  };
}

/** `--resume` may be added to the same command line, but cannot change it. */
export function checkSameRequest(given: object, stored: Record<string, unknown>, run: RunHeader): void {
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
  if (!latest) {
    const [other] = findRuns(history, {
      status: 'incomplete',
      purposes: [purpose === 'run' ? 'tune' : 'run'],
      limit: 1,
    });
    throw new UserError(
      `--resume: there is no incomplete ${purpose}${paths.length > 0 ? ` of ${paths.join(', ')}` : ''}`,
      other && `Did you mean: arbiter ${other.purpose} --resume`,
    );
  }
  checkSameRequest(request, readRequest(history, latest.batch), latest);
  const runs = findRuns(history, { batch: latest.batch, withTrials: true }).filter(isWanted).toReversed();
  return runs.map((run) => entryOf(history, run));
}
