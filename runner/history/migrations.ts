// The history's format. A database's `user_version` counts the migrations that it has had.
// A released migration is never edited: a change is a new one, tested on a history that the release wrote.

/** "ARBI", so that another program's database is never taken for a history. */
export const APPLICATION_ID = 0x41524249;

export const MIGRATIONS = [
  `
  -- Inputs, answers, sources, plans and large outputs. Where bytes is null they are in blobs/<hash>.
  CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB) STRICT;

  CREATE TABLE machines (id TEXT PRIMARY KEY, description TEXT NOT NULL) STRICT;

  -- includes maps each local include's path, from the source's folder, to its blob.
  CREATE TABLE versions (hash TEXT PRIMARY KEY, source TEXT NOT NULL, includes TEXT NOT NULL) STRICT;

  -- One command.
  CREATE TABLE batches (
    id INTEGER PRIMARY KEY,
    purpose TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    request TEXT NOT NULL,
    shuffle_seed INTEGER,
    settings TEXT, -- how its results are to be analysed, such as a comparison's alpha and where it stopped
    note TEXT,
    git_commit TEXT,
    git_dirty INTEGER,
    machine TEXT NOT NULL REFERENCES machines
  ) STRICT;

  -- One version of one solution, with one set of parameters, within a batch.
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL REFERENCES batches,
    status TEXT NOT NULL, -- incomplete until its last result is in
    problem TEXT NOT NULL,
    solution TEXT NOT NULL,
    path TEXT NOT NULL, -- from the workspace's root: what makes two runs the same solution's
    revision TEXT, -- the X of NAME@X; null for the file as it was on disk
    version TEXT NOT NULL REFERENCES versions,
    params TEXT NOT NULL,
    setup TEXT NOT NULL,
    scorer TEXT NOT NULL,
    conditions TEXT NOT NULL, -- equal for runs whose results may stand in for each other
    toolchain TEXT NOT NULL,
    build_log TEXT NOT NULL,
    plan TEXT NOT NULL, -- a blob: the planned cases and repeats, as gzipped JSON
    planned INTEGER NOT NULL,
    pruned INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX runs_by_solution ON runs (problem, path);
  CREATE INDEX runs_by_batch ON runs (batch);
  CREATE INDEX runs_by_conditions ON runs (conditions);

  -- input and answer are hashes: of blobs, or of the tiny contents beside them. An absent answer or seed is '', as
  -- UNIQUE would take nulls to differ. The name leads the index, so that new cases land near each other.
  CREATE TABLE cases (
    id INTEGER PRIMARY KEY,
    input TEXT NOT NULL,
    answer TEXT NOT NULL,
    name TEXT NOT NULL,
    origin TEXT NOT NULL,
    seed TEXT NOT NULL,
    features TEXT NOT NULL,
    tiny_input BLOB,
    tiny_answer BLOB,
    UNIQUE (name, input, answer, origin, seed, features)
  ) STRICT;

  CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    case_name TEXT NOT NULL,
    repeat INTEGER NOT NULL,
    case_id INTEGER NOT NULL REFERENCES cases,
    verdict TEXT NOT NULL,
    score REAL,
    cpu_ms REAL,
    wall_ms REAL NOT NULL,
    memory_kib INTEGER,
    exit_code INTEGER,
    signal TEXT,
    message TEXT NOT NULL,
    detail TEXT NOT NULL,
    warning TEXT NOT NULL,
    metrics TEXT NOT NULL,
    data TEXT NOT NULL,
    machine TEXT NOT NULL REFERENCES machines,
    pair TEXT, -- shared by results that were measured back to back
    pair_order INTEGER,
    measured_at INTEGER NOT NULL,
    copy_of INTEGER REFERENCES results, -- where a reused result was measured, and keeps its artefacts
    UNIQUE (run, case_name, repeat)
  ) STRICT;

  -- Small ones are inline, and large ones are blobs. An empty one has no row.
  CREATE TABLE artefacts (
    result INTEGER NOT NULL REFERENCES results,
    name TEXT NOT NULL,
    bytes BLOB,
    blob TEXT,
    PRIMARY KEY (result, name)
  ) STRICT;

  -- The extremes of all scores, kept as results come in so that no query has to read them all.
  CREATE TABLE bests (
    scorer TEXT NOT NULL,
    input TEXT NOT NULL,
    answer TEXT NOT NULL,
    passed INTEGER NOT NULL,
    highest REAL NOT NULL,
    lowest REAL NOT NULL,
    PRIMARY KEY (scorer, input, answer, passed)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE tags (
    problem TEXT NOT NULL,
    path TEXT NOT NULL,
    name TEXT NOT NULL,
    version TEXT NOT NULL REFERENCES versions,
    PRIMARY KEY (problem, path, name)
  ) STRICT;
  `,
  `
  -- A run's own note, which goes before its batch's.
  ALTER TABLE runs ADD COLUMN note TEXT;
  ALTER TABLE runs ADD COLUMN forgotten INTEGER NOT NULL DEFAULT 0;
  -- For a copy that holds another scorer's judgement of the same outputs.
  ALTER TABLE runs ADD COLUMN rescore_of INTEGER REFERENCES runs;
  -- Of the machine while it ran, in probes for each second.
  ALTER TABLE batches ADD COLUMN speed REAL;
  `,
  `
  -- A TLE that waiting for a core may have caused.
  ALTER TABLE results ADD COLUMN starved INTEGER NOT NULL DEFAULT 0;
  UPDATE results SET starved = 1 WHERE verdict = 'TLE' AND message LIKE '%The machine is busy%';
  -- The setting under which a wrong answer would pass.
  ALTER TABLE results ADD COLUMN hint TEXT NOT NULL DEFAULT '';
  UPDATE results SET hint = substr(detail, instr(detail, char(10) || 'hint      ') + 11)
  WHERE instr(detail, char(10) || 'hint      ') > 0;
  `,
  `
  -- What a ranking needs of a run's results, as JSON columns. Whole numbers are the quickest to parse. Other scores are
  -- text, because SQLite's JSON would round them to 15 digits. The last column lists the results that are unusual.
  CREATE VIEW run_columns AS SELECT runs.id AS run, (
    SELECT json_array(
      json_group_array(id), json_group_array(case_id),
      json_group_array(iif(score = CAST(score AS INTEGER), CAST(score AS INTEGER), nullif(quote(score), 'NULL'))),
      json_group_array(CAST(cpu_ms * 1000 + 0.5 AS INTEGER)), json_group_array(CAST(wall_ms * 1000 + 0.5 AS INTEGER)),
      json_group_array(memory_kib),
      json_group_array(json_array(id, verdict, copy_of, repeat, starved, machine))
        FILTER (WHERE verdict != 'AC' OR copy_of NOT NULL OR repeat OR starved OR machine != batches.machine))
    FROM results WHERE results.run = runs.id) AS columns
  FROM runs JOIN batches ON batches.id = batch;

  -- That view, kept for complete runs. The triggers keep it from going stale.
  CREATE TABLE kept_run_columns (run INTEGER PRIMARY KEY, columns TEXT NOT NULL) STRICT;
  INSERT INTO kept_run_columns
    SELECT * FROM run_columns WHERE run IN (SELECT id FROM runs WHERE status = 'complete');
  CREATE TRIGGER run_status_set AFTER UPDATE OF status ON runs BEGIN
    DELETE FROM kept_run_columns WHERE run = new.id;
    INSERT INTO kept_run_columns SELECT * FROM run_columns WHERE run = new.id AND new.status = 'complete';
  END;
  CREATE TRIGGER run_deleted AFTER DELETE ON runs BEGIN DELETE FROM kept_run_columns WHERE run = old.id; END;
  CREATE TRIGGER result_added AFTER INSERT ON results BEGIN DELETE FROM kept_run_columns WHERE run = new.run; END;
  CREATE TRIGGER result_changed AFTER UPDATE ON results BEGIN DELETE FROM kept_run_columns WHERE run = old.run; END;
  CREATE TRIGGER result_deleted AFTER DELETE ON results BEGIN DELETE FROM kept_run_columns WHERE run = old.run; END;
  `,
];
