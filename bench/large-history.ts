import { Database } from '../runner/history/database.ts';
import { ARBITER, printRow, Scratch, sideBySide } from './support.ts';

const CASES = 1000;

/** Copies the first run, with its results and outputs, as further runs of the same solution under other builds. */
export function copyFirstRun(database: Database, runs: number): void {
  const columnsOf = (table: string, apartFrom: string[]): string =>
    database
      .all<{ name: string }>('SELECT name FROM pragma_table_info(?)', [table])
      .map(({ name }) => name)
      .filter((name) => !apartFrom.includes(name))
      .join();
  const [ofRun, ofResult] = [columnsOf('runs', ['id', 'conditions']), columnsOf('results', ['id', 'run'])];
  database.transaction(() => {
    for (let copy = 1; copy < runs; copy++) {
      const id = database.run(
        `INSERT INTO runs (conditions, ${ofRun}) SELECT ?, ${ofRun} FROM runs WHERE id = 1`,
        [`copy-${copy}`],
      );
      database.run(
        `INSERT INTO results (run, ${ofResult}) SELECT ?, ${ofResult} FROM results WHERE run = 1`,
        [id],
      );
    }
    database.run(
      "INSERT INTO artefacts SELECT id, 'output', CAST(score AS BLOB), NULL FROM results WHERE run > 1",
    );
    database.run("UPDATE runs SET status = 'complete'");
  });
}

/** With one run of sum.c. */
export async function scoredWorkspace(cases: number): Promise<Scratch> {
  const scratch = new Scratch();
  scratch.addSumCases('cases/p', cases);
  scratch.write(
    'cases/p/problem.toml',
    'objective = "max"\n[scorer]\nkind = "score-line"\nsource = "scorer.c"\n',
  );
  await scratch.addProgram('scorer', 'cases/p');
  await scratch.addProgram('sum');
  await scratch.time([...ARBITER, 'run', 'sum.c']);
  return scratch;
}

async function workspaceWith(results: number): Promise<Scratch> {
  const scratch = await scoredWorkspace(CASES);
  const database = new Database(scratch.path('.arbiter/history.db'));
  copyFirstRun(database, results / CASES);
  database.close();
  return scratch;
}

export async function measureLargeHistory(): Promise<void> {
  const [large, small] = [await workspaceWith(1_000_000), await workspaceWith(100_000)];
  const commands = {
    '`run`': 'run sum.c --only 1?',
    '`history`': 'history sum.c',
    'A fully stored `compare`': 'compare sum.c sum.c --no-early-stop',
  };
  for (const [name, words] of Object.entries(commands)) {
    const timeIn = (scratch: Scratch) => (): Promise<number> =>
      scratch.time([...ARBITER, ...words.split(' ')]);
    for (const scratch of [large, small]) await timeIn(scratch)();
    printRow(
      `${name}, 1,000,000 results against 100,000`,
      await sideBySide(5, timeIn(large), timeIn(small)),
      2,
    );
  }
}
