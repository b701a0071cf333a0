// How `init`, `import` and `listen` write a new problem. It adds and never replaces, and can take all of it back.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { sum } from '../../common/collections.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { formatBytes, GIB } from '../../common/text/units.ts';
import { checkSize, isFolder, isTaken, makeFolder, readFile, statOf } from '../../runner/system/files.ts';
import { MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import { type Draft, renderConfig } from '../draft.ts';
import { checkProblemName } from '../names.ts';
import { type SourceFile, textFile, type Tree } from '../sources/tree.ts';
import { createFile, StagedFolder } from './staging.ts';

const MAX_TOTAL_BYTES = 8 * GIB;

export interface ProblemFiles {
  name: string;
  cases: Tree;
  solutions: Tree;
}

/** A problem that is written but not yet visible. */
export interface StagedProblem {
  cases: StagedFolder;
  solutions: StagedFolder;
}

function checkSizes({ cases, solutions }: Omit<ProblemFiles, 'name'>): void {
  const files = [...cases, ...solutions];
  for (const [name, { size }] of files) checkSize(name, size, MAX_CASE_BYTES);
  const total = sum(files.map(([, { size }]) => size));
  if (total > MAX_TOTAL_BYTES)
    throw new UserError(
      'import',
      `it unpacks to ${formatBytes(total)}, above the limit of ${formatBytes(MAX_TOTAL_BYTES)}`,
    );
}

export function checkNoLink(folder: string, hint?: string): void {
  if (isTaken(folder) && fs.lstatSync(folder).isSymbolicLink())
    throw new UserError('import', `${folder} is a link, which may lead anywhere`, hint);
}

async function holds(file: string, source: SourceFile): Promise<boolean> {
  const stats = statOf(file);
  return stats?.isFile() === true && stats.size === source.size && readFile(file).equals(await source.read());
}

/**
 * Refuses to overwrite anything, and returns the solutions that are not there yet. An identical solution is allowed, as
 * a command that was killed between its two renames leaves one.
 */
async function checkFree(
  problem: ProblemFiles,
  casesFolder: string,
  solutionsFolder: string,
  hint: string,
): Promise<string[]> {
  const taken = (file: string): UserError =>
    new UserError('import', `${file} already exists, and was left as it is`, hint);
  if (isTaken(casesFolder)) throw taken(casesFolder);
  if (isTaken(solutionsFolder) && !isFolder(solutionsFolder)) throw taken(solutionsFolder);
  if (problem.solutions.size > 0) checkNoLink(solutionsFolder, hint);
  const missing: string[] = [];
  for (const [name, source] of problem.solutions) {
    const file = path.join(solutionsFolder, name);
    if (!isTaken(file)) missing.push(name);
    else if (!(await holds(file, source))) throw taken(file);
  }
  return missing;
}

/** Writes a problem under hidden names beside its `places`. What `work` does not publish is removed. */
export async function withStaged<T>(
  problem: Omit<ProblemFiles, 'name'>,
  places: { casesFolder: string; solutionsFolder: string },
  { signal, createCase }: { signal: AbortSignal | undefined; createCase?: typeof createFile },
  work: (staged: StagedProblem) => Promise<T>,
): Promise<T> {
  checkSizes(problem);
  const stages: StagedFolder[] = [];
  const stage = async (destination: string, tree: Tree, write = createFile): Promise<StagedFolder> => {
    const staged = new StagedFolder(destination);
    stages.push(staged);
    await staged.write(tree, signal, write);
    return staged;
  };
  try {
    const cases = await stage(places.casesFolder, problem.cases, createCase);
    return await work({ cases, solutions: await stage(places.solutionsFolder, problem.solutions) });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = stages.reduce((text, staged) => staged.asPublished(text), error.message);
    throw new UserError(error.code, message, error.hint, error.option);
  } finally {
    for (const staged of stages) staged.discard();
  }
}

export class Additions {
  readonly #root: string;
  readonly #signal: AbortSignal | undefined;
  readonly #made: string[] = [];

  constructor(root: string, signal?: AbortSignal) {
    this.#root = root;
    this.#signal = signal;
  }

  /** `name` is a path from the workspace's root. */
  addFolder(name: string): void {
    const folder = path.resolve(this.#root, name);
    if (isFolder(folder)) return;
    this.addFolder(path.dirname(folder));
    makeFolder(folder);
    this.#made.push(folder);
  }

  async addFile(name: string, source: SourceFile): Promise<void> {
    this.#signal?.throwIfAborted();
    const file = path.resolve(this.#root, name);
    this.addFolder(path.dirname(file));
    await createFile(file, source);
    this.#made.push(file);
  }

  /** Adds a problem, which appears whole and only after `prepare` has succeeded. `hint` says how to choose another name. */
  async addProblem(
    problem: ProblemFiles,
    hint: string,
    prepare?: (staged: StagedProblem) => Promise<void>,
  ): Promise<void> {
    checkProblemName(problem.name);
    const casesFolder = path.join(this.#root, 'cases', problem.name);
    const solutionsFolder = path.join(this.#root, 'solutions', problem.name);
    await checkFree(problem, casesFolder, solutionsFolder, hint);

    for (const folder of [casesFolder, solutionsFolder]) this.addFolder(path.dirname(folder));
    await withStaged(problem, { casesFolder, solutionsFolder }, { signal: this.#signal }, async (staged) => {
      await prepare?.(staged);
      // The check is repeated, as the user may have created files meanwhile.
      const missing = await checkFree(problem, casesFolder, solutionsFolder, hint);
      this.#signal?.throwIfAborted();
      // The cases go last, as they are what makes the problem exist.
      for (const name of isTaken(solutionsFolder) ? missing : ['']) this.#publish(staged.solutions, name);
      this.#publish(staged.cases, '');
    });
  }

  undo(): void {
    for (const made of this.#made.splice(0).toReversed()) {
      // Another command may have put a problem of its own in cases/ or solutions/ meanwhile.
      const isShared = path.dirname(made) === this.#root && isFolder(made);
      if (!isShared || fs.readdirSync(made).length === 0) fs.rmSync(made, { recursive: true, force: true });
    }
  }

  #publish(staged: StagedFolder, name: string): void {
    const destination = path.join(staged.destination, name);
    this.addFolder(path.dirname(destination));
    staged.publish(name);
    this.#made.push(destination);
  }
}

/** Runs `work`, and undoes all its additions if it throws. */
export async function withAdditions<T>(
  root: string,
  work: (additions: Additions) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const additions = new Additions(root, signal);
  try {
    return await work(additions);
  } catch (error) {
    additions.undo();
    throw error;
  }
}

export function filesOf(draft: Draft): Omit<ProblemFiles, 'name'> {
  return {
    cases: new Map(draft.files).set('problem.toml', textFile(renderConfig(draft))),
    solutions: draft.solutions ?? new Map(),
  };
}
