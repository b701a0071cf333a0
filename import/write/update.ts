// `import --update`: brings in what the source has changed since, and leaves what the user has.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { onFile } from '../../common/errors/file-error.ts';
import { inContext } from '../../common/errors/user-error.ts';
import {
  isFile,
  isTaken,
  isWithin,
  makeFolder,
  overwriteFile,
  readFile,
  realPath,
} from '../../runner/system/files.ts';
import type { ImportChoices } from '../choices.ts';
import { checkNoLink, type StagedProblem } from './additions.ts';
import { CONFIG, hashOfFile, type ImportRecord, writeRecord } from './import-record.ts';
import { mergeConfig } from './merge-config.ts';
import type { StagedFolder } from './staging.ts';

type FileHashes = Record<string, string>;

/** What an update did, by absolute path. */
export interface Changes {
  added: string[];
  changed: string[];
  removed: string[];
  /** The files that both sides have changed, of which the user's version stays. */
  kept: string[];
}

/** A file's hash, or undefined if there is none. A link or a folder equals no hash, so it counts as an edit. */
function stateOf(folder: string, name: string): string | undefined {
  const file = path.join(folder, name);
  if (realPath(file) !== path.join(realPath(folder), name)) return 'link';
  if (!isTaken(file)) return undefined;
  return isFile(file) ? hashOfFile(file) : 'other';
}

/** Removes a file, and the folders that this leaves empty. */
function remove(folder: string, file: string): void {
  fs.rmSync(file);
  for (let parent = path.dirname(file); !isWithin(parent, folder); parent = path.dirname(parent)) {
    if (fs.readdirSync(parent).length > 0) break;
    fs.rmdirSync(parent);
  }
}

/** Returns the hashes to record. A conflict keeps its old hash, so it is reported until it is settled. */
function updateFolder(
  staged: StagedFolder,
  base: FileHashes,
  fresh: FileHashes,
  changes: Changes,
): FileHashes {
  const [before, now] = [new Map(Object.entries(base)), new Map(Object.entries(fresh))];
  const recorded = new Map(now);
  // Removals come first, as a file may give way to a folder.
  for (const name of [...[...before.keys()].filter((old) => !now.has(old)), ...now.keys()]) {
    if (before.get(name) === now.get(name)) continue;
    const file = path.join(staged.destination, name);
    const state = stateOf(staged.destination, name);
    if (state === now.get(name)) continue;
    if (state !== undefined && state !== before.get(name)) {
      changes.kept.push(file);
      recorded.set(name, before.get(name) ?? '');
    } else if (now.has(name)) {
      makeFolder(path.dirname(file));
      staged.publish(name);
      (state === undefined ? changes.added : changes.changed).push(file);
    } else {
      onFile('remove', file, () => remove(staged.destination, file));
      changes.removed.push(file);
    }
  }
  return Object.fromEntries(recorded);
}

/** Each file is replaced whole and the record last, so an update that was killed is completed by the next. */
export function applyUpdate(
  { cases, solutions }: StagedProblem,
  base: ImportRecord,
  fresh: ImportRecord,
  { timeLimit, memoryLimit, objective }: ImportChoices,
): Changes & { notes: string[] } {
  for (const { destination } of [cases, solutions]) checkNoLink(destination);
  const file = path.join(cases.destination, CONFIG);
  const ours = isFile(file) ? readFile(file).toString() : undefined;
  const forced = [timeLimit && 'time_limit', memoryLimit && 'memory_limit', objective && 'objective'].flatMap(
    (key) => key || [],
  );
  // The merge comes first, as an unreadable problem.toml must stop the update before it has changed anything.
  const { text, conflicts } = inContext(file, () =>
    mergeConfig(base.config, ours ?? base.config, fresh.config, forced),
  );

  const changes: Changes = { added: [], changed: [], removed: [], kept: [] };
  const record = {
    ...fresh,
    cases: updateFolder(cases, base.cases, fresh.cases, changes),
    solutions: updateFolder(solutions, base.solutions, fresh.solutions, changes),
  };
  if (text !== ours) overwriteFile(file, text);
  // A note's figures differ from one timing to the next, which is no change to the problem.
  const settingsIn = (config = ''): string => config.replace(/^#.*\n/gm, '');
  if (settingsIn(text) !== settingsIn(ours)) changes.changed.push(file);
  writeRecord(cases.destination, record);
  const notes = conflicts.map(
    (key) => `${key} in ${file} keeps your value, though the source has changed it too`,
  );
  return { ...changes, notes };
}
