// The ranking and the history report on many versions.

import { Database } from '../runner/history/database.ts';
import { copyFirstRun, scoredWorkspace } from './large-history.ts';
import { ARBITER, printRow, type Scratch, sideBySide } from './support.ts';

const CASES = 1000;

export async function workspaceWith(versions: number, cases = CASES): Promise<Scratch> {
  const scratch = await scoredWorkspace(cases);
  const database = new Database(scratch.path('.arbiter/history.db'));
  copyFirstRun(database, versions);
  // Each copy becomes a version of its own, with noisy scores, that lacks another twentieth of the cases.
  database.execute(`
    PRAGMA foreign_keys = OFF;
    INSERT INTO versions SELECT printf('%08x', id), source, includes FROM runs, versions WHERE id > 1 AND hash = version;
    UPDATE runs SET version = printf('%08x', id) WHERE id > 1;
    DELETE FROM artefacts;
    DELETE FROM results WHERE run > 1 AND (case_id + run) % 20 = 0;
    UPDATE results SET score = score * (0.8 + run % 97 / 1000.0 + (id * id) % 101 / 1000.0) WHERE run > 1;
    UPDATE runs SET status = 'complete'`);
  database.close();
  return scratch;
}

export async function measureManyVersions(): Promise<void> {
  const [many, few] = [await workspaceWith(1000), await workspaceWith(100)];
  const command = [...ARBITER, 'history', 'sum.c', '--rank'];
  printRow(
    '`history --rank`, 1,000 versions against 100',
    await sideBySide(
      3,
      () => many.time(command),
      () => few.time(command),
    ),
    12,
  );
  const megabytes = await many.peakMegabytes(command);
  console.log(
    `| The same, peak memory | ${megabytes.toFixed(0)} MB | | | 500 MB | ${megabytes <= 500 ? 'met' : 'missed'} |`,
  );
}

export async function measureHistoryReport(): Promise<void> {
  const [many, few] = [await workspaceWith(400, 100), await workspaceWith(40, 100)];
  const command = [...ARBITER, 'report', 'sum.c'];
  printRow(
    'The history report, 400 versions of 100 cases against 40',
    await sideBySide(
      3,
      () => many.time(command),
      () => few.time(command),
    ),
    12,
  );
}
