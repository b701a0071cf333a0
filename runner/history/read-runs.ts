import { gunzipSync } from 'node:zlib';
import type { Purpose, RunHeader, RunPlan, RunRecord, StoredRequest } from '../../model/runs/records.ts';
import type { BatchSettings } from '../../model/runs/settings.ts';
import type { SqlValue } from './database.ts';
import type { History } from './history.ts';
import { readBests } from './results/bests.ts';
import { readResults } from './results/read.ts';

/** The columns that a filter compares for equality. */
type FilterColumn = 'id' | 'batch' | 'problem' | 'path' | 'conditions' | 'status' | 'scorer' | 'version';
type ColumnFilter = { [Column in FilterColumn]?: RunHeader[Column] | undefined };

export interface RunFilter extends ColumnFilter {
  purposes?: Purpose[] | undefined;
  /** Keeps runs with a result for the case of this name, or for that seed with any arguments. */
  withCase?: string | undefined;

  shuffleSeed?: number;
  /** Keeps runs other than those of this `[version, params]`. */
  otherThan?: [string, string];
  /** Keeps runs with a result that is not CE. */
  compiled?: true;
  /** Includes a tuning's trials, which are otherwise found only by id. */
  withTrials?: true;
  /** Includes the copies that `rescore` made, which are otherwise found only by id or batch. */
  withRescored?: true;
  limit?: number | undefined;
}

type JsonColumn = 'params' | 'setup' | 'tags' | 'machine';
type FlagColumn = 'pruned' | 'compiled' | 'forgotten';
type RunRow = Omit<RunHeader, JsonColumn | 'git' | FlagColumn> &
  Record<JsonColumn, string> & { gitCommit: string | null; gitDirty: number | null } & Record<
    FlagColumn,
    number
  >;

const CONDITIONS = {
  id: 'runs.id = ?',
  batch: 'batch = ?',
  problem: 'problem = ?',
  path: 'path = ?',
  conditions: 'conditions = ?',
  status: 'status = ?',
  scorer: 'scorer = ?',
  version: 'version = ?',
  shuffleSeed: 'shuffle_seed = ?',
  otherThan: 'json_array(version, params) != json(?)',
  purposes: 'purpose IN (SELECT value FROM json_each(?))',
  withCase: `EXISTS (SELECT 1 FROM results WHERE run = runs.id
    AND ? IN (case_name, iif(case_name GLOB 'seed-* *', substr(case_name, 1, instr(case_name, ' ') - 1), NULL)))`,
  compiled: "EXISTS (SELECT 1 FROM results WHERE run = runs.id AND verdict != 'CE')",
} satisfies Record<Exclude<keyof RunFilter, 'limit' | 'withTrials' | 'withRescored'>, string>;

function toHeader({ gitCommit, gitDirty, ...row }: RunRow): RunHeader {
  return {
    ...row,
    params: JSON.parse(row.params),
    setup: JSON.parse(row.setup),
    tags: JSON.parse(row.tags),
    machine: JSON.parse(row.machine),
    pruned: row.pruned === 1,
    compiled: row.compiled === 1,
    forgotten: row.forgotten === 1,
    git: gitCommit === null ? null : { commit: gitCommit, dirty: gitDirty === 1 },
  };
}

/** The runs that pass the filter, newest first. */
export function findRuns({ database }: History, filter: RunFilter): RunHeader[] {
  const clauses = [filter.withTrials || filter.id !== undefined ? 'true' : "setup ->> 'trial' IS NULL"];
  if ((filter.withRescored ?? filter.id ?? filter.batch) === undefined) clauses.push('rescore_of IS NULL');
  const values: SqlValue[] = [];
  for (const [key, clause] of Object.entries(CONDITIONS)) {
    const value = filter[key as keyof typeof CONDITIONS];
    if (value === undefined) continue;
    clauses.push(clause);
    if (value !== true) values.push(Array.isArray(value) ? JSON.stringify(value) : value);
  }
  const sql = `
    SELECT runs.id, batch, purpose, status, started_at AS startedAt, problem, solution, path, revision, version, params,
           setup, scorer, conditions, toolchain, build_log AS buildLog, plan, planned, pruned, forgotten,
           rescore_of AS rescoreOf, speed,
      coalesce(setup ->> 'jobs', request ->> 'jobs', description ->> 'cores') AS jobs, nullif(coalesce(runs.note, batches.note), '') AS note, git_commit AS gitCommit,
           ${CONDITIONS.compiled} AS compiled,
           git_dirty AS gitDirty, description AS machine,
           (SELECT json_group_array(name) FROM tags
            WHERE (tags.problem, tags.path, tags.version) = (runs.problem, runs.path, runs.version)) AS tags
    FROM runs JOIN batches ON batches.id = batch JOIN machines ON machines.id = batches.machine
    WHERE ${clauses.join(' AND ')} ORDER BY runs.id DESC LIMIT ?`;
  return database.all<RunRow>(sql, [...values, filter.limit ?? -1]).map(toHeader);
}

export function withResults(history: History, header: RunHeader): RunRecord {
  return { ...header, results: readResults(history, header.id), bests: readBests(history, header) };
}

export function readRuns(history: History, ids: number[]): RunRecord[] {
  return ids.flatMap((id) => findRuns(history, { id })).map((header) => withResults(history, header));
}

/** A command's runs, in the order in which they were planned. */
export function readBatch(history: History, batch: number): RunRecord[] {
  return findRuns(history, { batch })
    .toReversed()
    .map((header) => withResults(history, header));
}

export function readPlan({ database, blobs }: History, run: number): RunPlan {
  const plan = database.value<string>('SELECT plan FROM runs WHERE id = ?', [run]);
  return JSON.parse(gunzipSync(blobs.get(plan ?? '')).toString()) as RunPlan;
}

export function readRequest({ database }: History, batch: number): StoredRequest {
  const request = database.value<string>('SELECT request FROM batches WHERE id = ?', [batch]);
  return JSON.parse(request ?? '{}') as StoredRequest;
}

/** Every solution that has been run, the most recent first. */
export function knownSolutions({ database }: History): { problem: string; path: string }[] {
  return database.all('SELECT problem, path FROM runs GROUP BY problem, path ORDER BY max(id) DESC');
}

/** A command's stored settings. Undefined if it had another purpose, or was killed before it saved any. */
export function readSettings<P extends keyof BatchSettings>(
  { database }: History,
  batch: number,
  purpose: P,
): BatchSettings[P] | undefined {
  const sql = 'SELECT settings FROM batches WHERE id = ? AND purpose = ? AND settings IS NOT NULL';
  const [row] = database.all<{ settings: string }>(sql, [batch, purpose]);
  return row && (JSON.parse(row.settings) as BatchSettings[P]);
}

/** The id of a command's first run, which in a comparison is the base. */
export function firstRunOf({ database }: History, batch: number): number | undefined {
  return database.value('SELECT min(id) FROM runs WHERE batch = ?', [batch]);
}
