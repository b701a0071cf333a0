import { validationChecks } from '../../../analysis/checks/validation.ts';
import type { ValidateFindings } from '../../../analysis/findings.ts';
import { hasCode, UserError } from '../../../common/errors/user-error.ts';
import { shortenPaths } from '../../../common/text/paths.ts';
import { printableLines } from '../../../common/text/printable.ts';
import { judgesTimeLimit } from '../../../model/problem/rules.ts';
import { validateDocument } from '../../../reports/json/runs.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import { takesSeeds } from '../../../runner/workspace/cases/tools.ts';
import {
  type Entry,
  unwrittenSettings,
  withValuesWritten,
} from '../../../runner/workspace/solutions/entry.ts';
import type { Checked } from '../../options/index.ts';
import { loadOneSolution } from '../../plan/solutions.ts';
import { openBatch } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';
import { deadlineOf, withTimeForDeadline } from './deadline.ts';
import { fromHistory } from './history.ts';
import { asSubmitted, validationCases } from './plan.ts';
import { siteChecks } from './site.ts';
import {
  bundleChecks,
  deliver,
  libraryChecks,
  prepareSubmission,
  removeEarlierSubmission,
} from './submission.ts';

/** The sanitized build comes second, so that it does not disturb the timings. */
async function runBoth(batch: Batch, plain: Entry, sanitized: Entry, failFast = false): Promise<void> {
  const first = new RunAll(await batch.addRuns([plain]), failFast);
  await batch.execute(first);
  const goesOn = !first.finished && !batch.interrupted && batch.records()[0]?.results[0]?.verdict !== 'CE';
  if (goesOn && sanitized.setup.build.sanitize)
    await batch.execute(new RunAll(await batch.addRuns([sanitized]), failFast));
}

export const toJson = validateDocument;

export async function perform(scope: Scope, options: Checked<'validate'>): Promise<ValidateFindings> {
  const solution = withValuesWritten(await loadOneSolution(scope, options));
  const { problem } = solution;
  const leftover = removeEarlierSubmission(scope, solution);
  const submission = await prepareSubmission(scope, solution, options).catch((error: unknown) => {
    if (hasCode(error, 'build')) return error;
    throw error;
  });
  if (submission instanceof UserError) {
    const message = printableLines(
      shortenPaths(scope.cwd, [submission.message, submission.hint ?? []].flat().join('\n')),
    );
    const checks = [{ name: 'bundle', status: 'fail', message } as const, ...leftover];
    return { runs: [], checks, submit: null };
  }
  const cases = await validationCases(problem, options, options.generated, scope);
  const plain = withTimeForDeadline(
    asSubmitted(scope.workspace, solution, submission, options, cases, false),
  );
  const sanitizing = withTimeForDeadline(
    asSubmitted(scope.workspace, solution, submission, options, cases, true),
  );
  const batch = await openBatch(scope, { purpose: 'validate', options, entries: [plain] });
  await runBoth(batch, plain, sanitizing, options.failFast);

  const runs = batch.records();
  const [run, sanitized] = runs;
  const { limits } = problem.rules;
  const [first] = batch.runs;
  const deadline = first && (await deadlineOf(batch, first, run?.results ?? []));
  if (!run || batch.interrupted) return { runs, checks: [], submit: null };
  const measured = validationChecks({
    sourceBytes: submission.bytes.length,
    sourceLimitBytes: problem.sourceLimitBytes,
    run,
    sanitized:
      sanitized ??
      (sanitizing.setup.build.sanitize ? 'not reached' : `there are none for ${solution.language.name}`),
    canGenerate: takesSeeds(problem.rules),
    isPartial: options.only !== undefined || options.where !== undefined,
    judgesTime: { limitMs: judgesTimeLimit(limits), scale: limits.timeScale, deadline },
    ...fromHistory(scope, solution, run, deadline !== undefined),
    unwrittenParams: unwrittenSettings(solution),
  });
  const checks = [
    ...bundleChecks(scope, submission),
    ...siteChecks(solution, submission),
    ...libraryChecks(submission, run),
    ...measured,
    ...leftover,
  ];
  const safe = checks.every(({ status }) => status !== 'fail');
  const submit = safe ? deliver(scope, solution, submission) : null;
  return { runs, checks, submit };
}
