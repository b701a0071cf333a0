import { gzipSync } from 'node:zlib';
import { optionError } from '../../common/errors/user-error.ts';
import { canonicalJson } from '../../common/text/canonical-json.ts';
import { isIdOf, versionId } from '../../common/text/version-id.ts';
import { toContent } from '../../model/content.ts';
import { scorerId } from '../../model/identity.ts';
import type { Machine } from '../../model/runs/machine.ts';
import type { GitState, Purpose, RunHeader, RunPlan, StoredRequest } from '../../model/runs/records.ts';
import type { BatchSettings } from '../../model/runs/settings.ts';
import { thisMachine } from '../system/machine.ts';
import type { Entry } from '../workspace/solutions/entry.ts';
import type { Program } from '../workspace/solutions/marks/build.ts';
import type { History } from './history.ts';
import { storeVersion } from './versions.ts';

export interface NewBatch {
  purpose: Purpose;
  request: StoredRequest;
  shuffleSeed?: number | undefined;
  note?: string | undefined;
}

export interface BuiltEntry extends Entry, Pick<RunHeader, 'conditions' | 'toolchain' | 'buildLog'> {
  /** Inherited variables that the solution must not see. */
  withheld: string[];
  program: Program;
  /** False if the program does not compile. */
  isBuilt: boolean;
}

export function storeMachine({ database }: History, machine: Machine): string {
  database.run('INSERT OR IGNORE INTO machines VALUES (?, ?)', [machine.id, JSON.stringify(machine)]);
  return machine.id;
}

export function insertBatch(history: History, batch: NewBatch, git: GitState | null): number {
  return history.database.run(
    `INSERT INTO batches (purpose, started_at, request, shuffle_seed, note, git_commit, git_dirty, machine)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    [
      batch.purpose,
      Date.now(),
      canonicalJson(batch.request),
      batch.shuffleSeed ?? null,
      batch.note ?? null,
      git?.commit ?? null,
      git && Number(git.dirty),
      storeMachine(history, thisMachine()),
    ],
  );
}

function storePlan({ blobs }: History, plan: RunPlan): string {
  return blobs.put(toContent(gzipSync(JSON.stringify(plan), { level: 1 })));
}

export function insertRun(
  history: History,
  batch: number,
  entry: Omit<BuiltEntry, 'required' | 'toolSources' | 'withheld' | 'program' | 'isBuilt'>,
): number {
  const { setup, plan } = entry;
  storeVersion(history, entry.version);
  for (const [hash, bytes] of entry.contents) history.blobs.put({ hash, bytes });
  return history.database.run(
    `INSERT INTO runs (batch, status, problem, solution, path, revision, version, params, setup, scorer, conditions,
                       toolchain, build_log, plan, planned)
     VALUES (?, 'incomplete', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [
      batch,
      setup.rules.name,
      entry.solution,
      entry.path,
      entry.revision,
      entry.version.hash,
      canonicalJson(entry.params),
      JSON.stringify(setup),
      scorerId(setup.rules.scorer),
      entry.conditions,
      entry.toolchain,
      entry.buildLog,
      storePlan(history, plan),
      plan.cases.length * plan.repeats,
    ],
  );
}

/** Call after the run's last result is stored, as this keeps its results in the form that rankings read. */
export function markComplete({ database }: History, run: number): void {
  database.run("UPDATE runs SET status = 'complete' WHERE id = ?", [run]);
}

/** Tags one version of one solution. Returns the id of the version that the tag was moved from, if any. */
export function setTag(
  { database }: History,
  { problem, path, version }: Pick<RunHeader, 'problem' | 'path' | 'version'>,
  name: string,
): string | undefined {
  const namesakes = database.all<{ version: string }>('SELECT DISTINCT version FROM runs WHERE path = ?', [
    path,
  ]);
  if (namesakes.some((other) => other.version !== version && isIdOf(other.version, name)))
    throw optionError('tag', `${name} is the id of another version`, 'Choose another name.');
  const key = [problem, path, name];
  const old = database.value<string>('SELECT version FROM tags WHERE (problem, path, name) = (?, ?, ?)', key);
  database.run('INSERT OR REPLACE INTO tags VALUES (?, ?, ?, ?)', [...key, version]);
  return old !== undefined && old !== version ? versionId(old) : undefined;
}

/** Marks a run that was finished under other conditions than it began with, so that its results are never reused. */
export function markMixed({ database }: History, run: number): void {
  database.run("UPDATE runs SET conditions = 'mixed-' || id WHERE id = ?", [run]);
}

export function saveSettings(
  { database }: History,
  batch: number,
  settings: BatchSettings[keyof BatchSettings],
): void {
  database.run('UPDATE batches SET settings = ? WHERE id = ?', [JSON.stringify(settings), batch]);
}

/** Sets the note of a run and of its rescored copies. */
export function setNote({ database }: History, run: number, note: string): void {
  database.run('UPDATE runs SET note = ?2 WHERE ?1 IN (id, rescore_of)', [run, note]);
}

export function setForgotten({ database }: History, run: number, isForgotten: boolean): void {
  database.run('UPDATE runs SET forgotten = ?2 WHERE ?1 IN (id, rescore_of)', [run, Number(isForgotten)]);
}

export function saveSpeed({ database }: History, batch: number, speed: number): void {
  database.run('UPDATE batches SET speed = ? WHERE id = ?', [speed, batch]);
}
