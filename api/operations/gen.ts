import * as path from 'node:path';
import { type Bytes, inMemory } from '../../common/bytes.ts';
import { forOption, UserError } from '../../common/errors/user-error.ts';
import { cleanInput, cleanText } from '../../common/text/clean-text.ts';
import { type Content, hashBytes } from '../../model/content.ts';
import { withoutGenArgs } from '../../model/problem/gen-args.ts';
import { genDocument } from '../../reports/json/files.ts';
import { isKnownCase } from '../../runner/history/results/read.ts';
import { isFile, isFolder, isTaken, readFile, writeFile } from '../../runner/system/files.ts';
import { MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import { casesAround } from '../../runner/workspace/cases/nearby-cases.ts';
import { mapCases } from '../../runner/workspace/cases/planner.ts';
import { DEFAULT_SEEDS, readSeeds } from '../../runner/workspace/cases/seeds.ts';
import { checkAndFilter, seedCases } from '../../runner/workspace/cases/select.ts';
import { testerMakesInput } from '../../runner/workspace/cases/tools.ts';
import { loadNamedProblem, problemNames } from '../../runner/workspace/problems.ts';
import type { Checked } from '../options/index.ts';
import { withGenArgs } from '../plan/problem-options.ts';
import type { Scope } from '../scope/scope.ts';

const MAX_FOLDER_NAME = 60;

function holds(file: string, input: Buffer): boolean {
  const saved = isFile(file) ? readFile(file, MAX_CASE_BYTES) : undefined;
  return saved !== undefined && (saved.equals(input) || cleanInput(saved).equals(input));
}

/** The answers that would be paired with each of `files` that is yet to be written. */
function oldAnswersOf(files: string[]): Map<string, string[]> {
  const fresh = new Set(files.filter((file) => !isTaken(file)));
  return new Map(
    casesAround([...fresh]).flatMap(({ input, answers }) => (fresh.has(input) ? [[input, answers]] : [])),
  );
}

/** An answer that has outlived its input may be that of an earlier generator, unless the history has seen the two together. */
function checkAnswer({ history }: Scope, file: string, input: Content<Bytes>, answers: string[] = []): void {
  const stranger = answers.find(
    (answer) => !isKnownCase(history, input.hash, hashBytes(cleanText(readFile(answer)))),
  );
  if (stranger !== undefined)
    throw new UserError(
      'file',
      `${stranger} may be the answer to another input, so ${file} was not written`,
      'Remove the old answers. If they are still right, move them away until the inputs are written.',
    );
}

/** Keeps inputs made with arguments apart from the plain ones: `--N 30` gives `N-30`. */
function folderFor(args: string[] | undefined): string {
  return args
    ? (args
        .join(' ')
        .match(/[\p{L}\p{N}]+(\.\d+)?/gu)
        ?.join('-')
        .slice(0, MAX_FOLDER_NAME) ?? 'args')
    : '';
}

function onlyProblem({ workspace }: Scope): string {
  const [name, another] = problemNames(workspace);
  if (name !== undefined && another === undefined) return name;
  throw new UserError(
    'invalid-value',
    'name the problem to write inputs for',
    `As in: arbiter gen ${name ?? 'knights-and-pawns'}`,
  );
}

export const toJson = genDocument;

export async function perform(
  scope: Scope,
  { out, seeds, where, ...options }: Checked<'gen'>,
): Promise<{ files: string[]; folder: string }> {
  const name = options.problem ?? onlyProblem(scope);
  const problem = withGenArgs(loadNamedProblem(scope.workspace, name), options);
  if (testerMakesInput(problem.rules))
    throw new UserError(
      'file',
      `the tester of ${name} makes each input itself, so there are no files to write`,
      'Use --seeds with run.',
    );
  const chosen =
    seeds === undefined
      ? (problem.seeds ?? DEFAULT_SEEDS)
      : forOption('seeds', () => readSeeds(seeds, scope.cwd));
  const cases = await checkAndFilter(seedCases(problem, chosen), problem, where, scope);
  const folder = scope.resolve(out ?? path.join(problem.casesFolder, folderFor(problem.rules.genArgs)));
  // A built-in problem needs no folder; once it has one, that must say which scorer it uses.
  if (folder === problem.casesFolder && !isFolder(folder))
    writeFile(path.join(folder, 'problem.toml'), `[scorer]\nkind = "${name}"\n`);

  const fileOf = (caseName: string): string => path.join(folder, `${withoutGenArgs(caseName)}.in`);
  const oldAnswers = oldAnswersOf(cases.map((ref) => fileOf(ref.name)));
  const written = new Set<string>();
  await mapCases(
    cases,
    problem,
    scope,
    ({ name: caseName, input, untrimmed, fault }) => {
      if (fault !== undefined) throw new UserError('file', fault);
      const file = fileOf(caseName);
      checkAnswer(scope, file, input, oldAnswers.get(file));
      if (!isTaken(file)) writeFile(file, inMemory((untrimmed ?? input).bytes));
      else if (!holds(file, inMemory(input.bytes))) {
        throw new UserError(
          'file',
          `${file} exists with other contents, and was left as it is`,
          'Remove it, or choose another folder with --out.',
        );
      }
      written.add(file);
    },
    'writing',
  ).catch((error: unknown) => {
    // The files that an interrupted command has written stay, so it reports them.
    if (!scope.signal.aborted || error !== scope.signal.reason) throw error;
  });
  const files = cases
    .map((ref) => fileOf(ref.name))
    .filter((file) => written.has(file))
    .map((file) => scope.display(file));
  return { files, folder: scope.display(folder) };
}
