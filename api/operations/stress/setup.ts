// Lays the programs named on `stress`'s command line over a problem's own.
import * as path from 'node:path';
import { stringify } from 'smol-toml';
import { inMemory } from '../../../common/bytes.ts';
import { forOption, UserError } from '../../../common/errors/user-error.ts';
import { describeTool } from '../../../runner/programs/tools/describe.ts';
import { isFile, isFolder, isWithin, readFile, writeFile } from '../../../runner/system/files.ts';
import type { LoadedCase } from '../../../runner/workspace/cases/case.ts';
import { ORIGINAL, stressFolderOf } from '../../../runner/workspace/cases/stress-cases.ts';
import { takesSeeds, testerMakesInput } from '../../../runner/workspace/cases/tools.ts';
import { describeGenerator, describeScorer } from '../../../runner/workspace/config/scorer.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import type { Solution } from '../../../runner/workspace/solutions/entry.ts';
import type { Workspace } from '../../../runner/workspace/workspace.ts';
import { knowsValidInputs } from './shrink.ts';

// A brute force may be far slower than the solution is allowed to be.
const REFERENCE_TIME_LIMIT_MS = 60_000;

/** The programs named on the command line, by absolute path. */
export interface StressPrograms {
  reference?: string | undefined;
  generator?: string | undefined;
  checker?: string | undefined;
}

export function withPrograms(
  workspace: Workspace,
  { problem, file }: Solution,
  { reference, generator, checker }: StressPrograms,
  named: string | undefined,
): ProblemSetup {
  const home = {
    folder: workspace.cwd,
    languages: problem.languages,
    contents: new Map(problem.contents),
    sources: [],
  };
  const rules = { ...problem.rules };
  if (generator !== undefined)
    rules.generator = forOption('generator', () => describeGenerator({ source: generator }, home));
  if (reference !== undefined) {
    const role = { name: 'reference', standardArguments: [], placeholders: [] };
    rules.reference = forOption('reference', () =>
      describeTool({ source: reference, time_limit: REFERENCE_TIME_LIMIT_MS }, role, home),
    );
  }
  if (checker !== undefined) {
    rules.objective = null;
    rules.scorer = forOption('checker', () => {
      const kind = readFile(checker).includes('testlib.h') ? 'testlib' : 'exit-code';
      return describeScorer({ kind, source: checker, needs_answer: false }, home, false);
    });
  }
  if (!takesSeeds(rules))
    throw new UserError(
      'cases',
      `problem ${rules.name} has no generator`,
      'Add --generator FILE: a program that prints an input for a seed.',
    );

  const { folderApart } = problem;
  const casesFolder =
    folderApart ??
    (isFolder(problem.casesFolder) ? problem.casesFolder : stressFolderOf(workspace.root, file, named));
  return {
    ...problem,
    ...(folderApart && { source: undefined, isBesideSolution: false }),
    rules,
    casesFolder,
    contents: home.contents,
    seeds: generator === undefined ? problem.seeds : null,
  };
}

export interface SavedFailure {
  file: string;
  /** The file of the failure before it was shrunk, if only that is known to be a valid input. */
  original: string | undefined;
}

function wholeInput({ input, untrimmed }: LoadedCase): Buffer {
  return inMemory((untrimmed ?? input).bytes);
}

function holds(file: string, bytes: Buffer | undefined): boolean {
  return isFile(file) ? bytes?.equals(readFile(file)) === true : !bytes;
}

/** Saves a failure as a case, unless it is saved already. Returns undefined where a case is only a seed. */
export function saveFailure(
  { casesFolder, rules }: ProblemSetup,
  smallest: LoadedCase,
  found: LoadedCase,
): SavedFailure | undefined {
  if (testerMakesInput(rules)) return undefined;
  const keepsOriginal = !knowsValidInputs(rules) && smallest.input.hash !== found.input.hash;
  for (let number = 1; ; number++) {
    const stem = path.join(casesFolder, `stress-${number}`);
    const saved = { file: `${stem}.in`, original: keepsOriginal ? `${stem}${ORIGINAL}.in` : undefined };
    // In this order, so that a case never exists without its answer or its original.
    const files: [string, Buffer | undefined][] = [
      [`${stem}${ORIGINAL}.out`, keepsOriginal ? found.answer?.bytes.subarray() : undefined],
      [`${stem}${ORIGINAL}.in`, keepsOriginal ? wholeInput(found) : undefined],
      [`${stem}.out`, smallest.answer?.bytes.subarray()],
      [saved.file, wholeInput(smallest)],
    ];
    if (files.every(([file, bytes]) => holds(file, bytes))) return saved;
    if (files.some(([file]) => isFile(file))) continue;
    for (const [file, bytes] of files) if (bytes) writeFile(file, bytes);
    return saved;
  }
}

/**
 * Saves an input on which a tool has failed. It is not made a case, but is kept because its seed may not make it
 * again.
 */
export function saveUnjudged({ root }: Workspace, loaded: LoadedCase): string {
  const file = path.join(root, 'reports/out', `unjudged-${loaded.input.hash.slice(0, 8)}.txt`);
  writeFile(file, wholeInput(loaded));
  return file;
}

/** Writes a problem.toml, so that the cases under stress/ are judged by the same checker when they are run again. */
export function keepChecker(
  { root }: Workspace,
  { casesFolder, rules }: ProblemSetup,
  checker: string,
): void {
  const file = path.join(casesFolder, 'problem.toml');
  if (!isWithin(path.join(root, 'stress'), casesFolder) || isFile(file)) return;
  const scorer = {
    kind: rules.scorer.kind,
    source: path.relative(casesFolder, checker),
    needs_answer: false,
  };
  writeFile(file, stringify({ scorer }));
}
