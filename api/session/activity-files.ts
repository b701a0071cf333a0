// How a command in a terminal tells a dashboard of its progress: a small file each in .arbiter/activity/. They are
// written only while a dashboard keeps the marker fresh, and no trouble with them ever reaches the command.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { unlessThrown } from '../../common/errors/user-error.ts';
import { type Activity, isOver, reportEverySecond } from '../../reports/progress/activity.ts';
import { isFolder, listFolder, statOf, writeFile } from '../../runner/system/files.ts';
import { findRoot } from '../../runner/workspace/workspace.ts';
import { stampOf } from '../queries/dashboard/files.ts';

const MARKER = '.watched';
const MARKER_LASTS_MS = 60_000;
const RENEW_MARKER_MS = 10_000;
/** A command that has not written for this long was killed or suspended. */
const SILENT_MS = 15_000;
const FILES_KEPT = 10;

function folderIn(root: string): string {
  return path.join(root, '.arbiter/activity');
}

function ageOf(file: string): number {
  return Date.now() - (statOf(file)?.mtimeMs ?? 0);
}

/** The folder to write to. Undefined unless a dashboard is open. */
function watchedFolder(cwd: string): string | undefined {
  const folder = folderIn(findRoot(cwd));
  return ageOf(path.join(folder, MARKER)) < MARKER_LASTS_MS ? folder : undefined;
}

/** Gives an activity that is over its outcome. The code for that is loaded only now, as most commands need none. */
export async function addOutcome(cwd: string, activity: Activity, findings: Promise<unknown>): Promise<void> {
  const { outcomeOf } = await import('../../reports/progress/outcome.ts');
  // An operation that has failed has an error instead.
  activity.outcome = await findings.then(
    (found) => outcomeOf(activity, found),
    () => null,
  );
  if (!activity.outcome?.submit) return;
  const file = path.resolve(cwd, activity.outcome.submit.file);
  activity.submitted = { path: file, stamp: stampOf(file) };
}

/** Publishes the activity every second. The function that it returns publishes it a last time, with its outcome. */
export function publishActivity(
  cwd: string,
  activity: Activity,
  findings: Promise<unknown>,
): () => Promise<void> {
  const stop = reportEverySecond(activity, () =>
    unlessThrown(() => {
      const folder = watchedFolder(cwd);
      if (folder) writeFile(path.join(folder, `${activity.id}.json`), JSON.stringify(activity));
    }),
  );
  return async () => {
    if (isOver(activity) && unlessThrown(() => watchedFolder(cwd)))
      await addOutcome(cwd, activity, findings).catch(() => {});
    stop();
  };
}

export class ActivityReader {
  readonly #folder: string;
  #known = new Map<string, { writtenAt: number; activity: Activity }>();

  constructor(root: string) {
    this.#folder = folderIn(root);
  }

  /** An activity that has not changed is the same object as last time. */
  read(): Activity[] {
    if (!isFolder(path.dirname(this.#folder))) return [];
    const marker = path.join(this.#folder, MARKER);
    if (ageOf(marker) > RENEW_MARKER_MS) unlessThrown(() => writeFile(marker, ''));
    const entries = listFolder(this.#folder, (file) => file.endsWith('.json'))
      .flatMap((name) => unlessThrown(() => [[name, this.#load(name)] as const]) ?? [])
      .toSorted(([, left], [, right]) => right.writtenAt - left.writtenAt);
    for (const [name, { activity }] of entries.slice(FILES_KEPT))
      if (isOver(activity)) unlessThrown(() => fs.rmSync(path.join(this.#folder, name)));
    this.#known = new Map(entries);
    return entries.map(([, { activity }]) => activity);
  }

  #load(name: string): { writtenAt: number; activity: Activity } {
    const file = path.join(this.#folder, name);
    const writtenAt = fs.statSync(file).mtimeMs;
    const known = this.#known.get(name);
    const activity =
      known?.writtenAt === writtenAt
        ? known.activity
        : (JSON.parse(fs.readFileSync(file, 'utf8')) as Activity);
    if (isOver(activity) || Date.now() - writtenAt < SILENT_MS) return { writtenAt, activity };
    return { writtenAt, activity: { ...activity, status: 'cancelled', stage: '' } };
  }
}
