// Saves a problem that has arrived from the browser extension.
import * as path from 'node:path';
import { groupBy } from '../../common/collections.ts';
import { isFile, isTaken, readFile } from '../../runner/system/files.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';
import { applyChoices } from '../choices.ts';
import { type Draft, noteOn, originComment } from '../draft.ts';
import type { Tree } from '../sources/tree.ts';
import { filesOf, type StagedProblem, withAdditions, withStaged } from '../write/additions.ts';
import { hashOfFile, readRecord, recordOf, shortHash, writeRecord } from '../write/import-record.ts';
import { applyUpdate } from '../write/update.ts';
import { draftFromMessage, type Message, namesOf } from './message.ts';

export interface Received {
  problem: string;
  cases: number;
  /** False if the problem had been received before. */
  isNew: boolean;
  notes: string[];
}

function isFrom(folder: string, origin: string): boolean {
  const config = path.join(folder, 'problem.toml');
  return (
    isFile(config) &&
    readFile(config)
      .toString()
      .startsWith(Buffer.from(originComment(origin)).toString())
  );
}

/** Names each sample so that it replaces only an earlier sample that nobody has edited. */
async function placeSamples(files: Tree, folder: string, received: Record<string, string>): Promise<Tree> {
  const placed: Tree = new Map();
  for (const [number, own] of groupBy([...files], ([file]) => path.parse(file).name)) {
    const sent = new Map<string, string>();
    for (const [file, source] of own) sent.set(path.extname(file), shortHash(await source.read()));
    const endings = [...new Set([...sent.keys(), '.out'])];
    const isFree = (name: string): boolean => {
      const [before, now] = [
        endings.map((ending) => received[name + ending]).join(),
        endings.map((ending) => sent.get(ending)).join(),
      ];
      const onDisk = endings
        .map((ending) => path.join(folder, name + ending))
        .map((file) => (isFile(file) ? hashOfFile(file) : undefined))
        .join();
      return before === now || onDisk === now || onDisk === before;
    };
    let name = number;
    for (let count = 1; !isFree(name); count++)
      name = count === 1 ? `sample-${number}` : `sample-${number}-${count}`;
    for (const [file, source] of own) placed.set(name + path.extname(file), source);
  }
  return placed;
}

/** Brings in new and corrected samples and limits, and removes nothing. Returns notes on what it did. */
async function update(workspace: Workspace, casesFolder: string, sent: Draft): Promise<string[]> {
  const base = readRecord(casesFolder);
  const draft = { ...sent, files: await placeSamples(sent.files, casesFolder, base.cases) };
  const cases = Object.fromEntries(Object.entries(base.cases).filter(([name]) => draft.files.has(name)));
  const places = { casesFolder, solutionsFolder: casesFolder };
  return withStaged(filesOf(draft), places, { signal: undefined }, async (staged) => {
    const fresh = recordOf(workspace, casesFolder, {}, staged);
    const { added, changed, notes } = applyUpdate(staged, { ...base, cases }, fresh, {});
    const namesIn = (files: string[]): string[] => files.map((file) => path.basename(file));
    return [...noteOn('added', namesIn(added)), ...noteOn('updated', namesIn(changed)), ...notes];
  });
}

/** Saves a problem under the first free name, or updates it if it was received before. */
export async function saveProblem(workspace: Workspace, message: Message): Promise<Received> {
  const { root } = workspace;
  const draft = applyChoices(draftFromMessage(message), {});
  const [short, full] = namesOf(message);
  const folderOf = (name: string): string => path.join(root, 'cases', name);
  const cases = message.interactive ? 0 : message.tests.length;
  let problem = short;
  for (let count = 1; isTaken(folderOf(problem)); count++) {
    if (isFrom(folderOf(problem), draft.origin))
      return { problem, cases, isNew: false, notes: await update(workspace, folderOf(problem), draft) };
    problem = count === 1 ? full : `${full}-${count}`;
  }
  const saveRecord = async (staged: StagedProblem): Promise<void> =>
    writeRecord(staged.cases.path, recordOf(workspace, folderOf(problem), {}, staged));
  await withAdditions(root, (additions) =>
    additions.addProblem({ name: problem, ...filesOf(draft) }, 'Send it again.', saveRecord),
  );
  const renamed = `cases/${short} is another problem, so judge this one with --problem ${problem}, or name its source so`;
  return { problem, cases, isNew: true, notes: problem === short ? draft.notes : [renamed, ...draft.notes] };
}
