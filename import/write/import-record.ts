// What an import wrote, kept beside it, so that an update can tell the user's edits from the source's.
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import * as z from 'zod/mini';
import { inContext, UserError } from '../../common/errors/user-error.ts';
import { checkAgainst } from '../../common/schema.ts';
import { hashBytes } from '../../model/content.ts';
import { isFile, readFile, writeFile } from '../../runner/system/files.ts';
import { problemNames } from '../../runner/workspace/problems.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';
import type { ImportChoices } from '../choices.ts';
import { originComment } from '../draft.ts';
import { placeOfScorer } from '../formats/inputs.ts';
import { parseJson } from '../sources/tree.ts';
import type { StagedProblem } from './additions.ts';

const RECORD = '.import.json';
export const CONFIG = 'problem.toml';

const inside = z
  .string()
  .check(z.refine((name) => !/^\/|(^|\/)\.\.(\/|$)/.test(name), 'it leads out of its folder'));
const hashes = z.record(inside, z.string());
const recordSchema = z.object({
  /** The imported source's path from the workspace's root. */
  source: z.string(),
  /** The path of the scorer that was given for bare inputs, from the workspace's root. */
  scorer: z.optional(z.string()),
  choices: z.object({
    objective: z.optional(z.enum(['max', 'min'])),
    timeLimit: z.optional(z.string()),
    memoryLimit: z.optional(z.string()),
  }),
  /** The text of problem.toml. */
  config: z.string(),
  cases: hashes,
  solutions: hashes,
});

export type ImportRecord = z.infer<typeof recordSchema>;

export function shortHash(bytes: Buffer): string {
  return hashBytes(bytes).slice(0, 16);
}

export function hashOfFile(file: string): string {
  return shortHash(readFile(file));
}

function hashesIn(folder: string, ignore: string[]): Record<string, string> {
  const names = fastGlob.sync('**', { cwd: folder, dot: true, ignore }).toSorted();
  return Object.fromEntries(names.map((name) => [name, hashOfFile(path.join(folder, name))]));
}

export function recordOf(
  { root }: Workspace,
  source: string,
  { objective, timeLimit, memoryLimit, scorer }: ImportChoices,
  { cases, solutions }: StagedProblem,
): ImportRecord {
  return {
    source: path.relative(root, source),
    scorer: scorer && path.relative(root, scorer),
    choices: { objective, timeLimit, memoryLimit },
    config: readFile(path.join(cases.path, CONFIG)).toString(),
    cases: hashesIn(cases.path, [CONFIG, '**/__pycache__']),
    solutions: hashesIn(solutions.path, []),
  };
}

export function writeRecord(casesFolder: string, record: ImportRecord): void {
  writeFile(path.join(casesFolder, RECORD), `${JSON.stringify(record, null, 2)}\n`);
}

/** A problem that was imported without a record gets an empty one, so whatever differs counts as an edit. */
export function readRecord(casesFolder: string): ImportRecord {
  const [file, config] = [path.join(casesFolder, RECORD), path.join(casesFolder, CONFIG)];
  const hint = 'Delete it. The update then keeps every file that differs.';
  if (isFile(file))
    return inContext(file, () => checkAgainst(recordSchema, parseJson(readFile(file).toString(), hint)));
  if (isFile(config) && readFile(config).includes(originComment('').trimEnd()))
    return { source: '', choices: {}, config: '', cases: {}, solutions: {} };
  throw new UserError(
    'import',
    `${casesFolder} was not imported, and was left as it is`,
    'Choose another name with --problem.',
  );
}

export function problemImportedFrom(workspace: Workspace, source: string): string | undefined {
  const names = problemNames(workspace).filter((name) => {
    const folder = path.join(workspace.casesFolder, name);
    return (
      isFile(path.join(folder, RECORD)) && path.resolve(workspace.root, readRecord(folder).source) === source
    );
  });
  if (names.length <= 1) return names[0];
  throw new UserError('import', `it was imported as ${names.join(' and as ')}`, 'Choose one with --problem.');
}

/** The scorer that a problem's import was given, if any, or its imported copy once that file is gone. */
export function recordedScorer({ root, casesFolder }: Workspace, name: string): string | undefined {
  const folder = path.join(casesFolder, name);
  const scorer = isFile(path.join(folder, RECORD)) ? readRecord(folder).scorer : undefined;
  if (scorer === undefined) return undefined;
  const original = path.resolve(root, scorer);
  return isFile(original) ? original : path.join(folder, placeOfScorer(scorer));
}
