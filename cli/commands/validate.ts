import * as path from 'node:path';
import { labelAmong } from '../../reports/analysis/labels.ts';
import { standingOf } from '../../reports/analysis/summary.ts';
import { isGain } from '../../reports/analysis/tuning.ts';
import { type Evidence, validationChecks } from '../../reports/analysis/validation.ts';
import { rankVersions } from '../../reports/analysis/version-ranking.ts';
import { runJson } from '../../reports/export/json.ts';
import { renderChecks, renderGoOrNoGo } from '../../reports/terminal/checks.ts';
import { renderHeading, renderProblems } from '../../reports/terminal/runs.ts';
import { paragraphs } from '../../reports/terminal/style.ts';
import { takesSeeds } from '../../runner/cases/tools.ts';
import { configuredParams, type Entry, mentions, type Solution } from '../../runner/entry.ts';
import { findRuns, withResults } from '../../runner/history/read-runs.ts';
import type { RunHeader, RunRecord } from '../../runner/history/records.ts';
import { loadVersion } from '../../runner/history/versions.ts';
import { asSubmitted, validationCases } from '../../runner/plan/validation.ts';
import type { Batch } from '../../runner/schedule/batch.ts';
import { RunAll } from '../../runner/schedule/run-all.ts';
import { scorerId } from '../../runner/tools/spec.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import type { JudgingOptions } from '../flags.ts';
import { judge } from '../judging.ts';
import { print, printJson } from '../output.ts';
import { commandFindings } from '../report-findings.ts';
import { loadOneSolution } from '../solutions.ts';

type ValidateOptions = JudgingOptions & { generated: number; failFast?: boolean };

/** Only for this very version: in a later one, the values may be the defaults. */
function tunedWinner(context: Context, runs: RunHeader[], { version }: Solution): RunRecord | undefined {
  const latest = runs.find((run) => run.purpose === 'tune' && run.version === version.hash);
  const tuning = latest && commandFindings(context, latest.id).tuning;
  return tuning && isGain(tuning) ? tuning.comparison?.candidate.run : undefined;
}

function bestRecorded(context: Context, solution: Solution): Evidence['best'] {
  const { history, workspace } = context;
  const { rules } = solution.problem;
  const runs = findRuns(history, {
    problem: rules.name,
    path: path.relative(workspace.root, solution.file),
  }).filter(({ setup, scorer }) => !setup.asContest && scorer === scorerId(rules.scorer));
  const run =
    tunedWinner(context, runs, solution) ??
    rankVersions(runs.map((header) => withResults(history, header))).rows[0]?.run;
  return run && { run, reads: (name) => mentions(loadVersion(history, run.version), name) };
}

/** The sanitized build comes second, so that it does not disturb the timings. */
async function play(batch: Batch, plain: Entry, sanitized: Entry, failFast = false): Promise<Batch> {
  const first = new RunAll(await batch.enter([plain]), failFast);
  await batch.play(first);
  const goesOn = !first.finished && !batch.interrupted && batch.records()[0]?.results[0]?.verdict !== 'CE';
  if (goesOn && sanitized.setup.build.sanitize)
    await batch.play(new RunAll(await batch.enter([sanitized]), failFast));
  return batch;
}

async function validate(context: Context, name: string, options: ValidateOptions): Promise<ExitCode> {
  const solution = await loadOneSolution(context, name, options);
  const { problem, version } = solution;
  const cases = await validationCases(problem, options, options.generated, context);
  const plain = asSubmitted(context.workspace, solution, options, cases, false);
  const sanitizing = asSubmitted(context.workspace, solution, options, cases, true);
  const batch = await judge(context, { purpose: 'validate', options, entries: [plain] }, (started) =>
    play(started, plain, sanitizing, options.failFast),
  );

  const runs = batch.records();
  const [run, sanitized] = runs;
  if (!run || batch.interrupted) {
    if (options.json) printJson({ safe: false, checks: [], runs: runs.map(runJson) });
    else print('Interrupted, so there is no answer.');
    return ExitCode.interrupted;
  }
  const checks = validationChecks({
    sourceBytes: version.source.bytes.length,
    sourceLimitBytes: problem.sourceLimitBytes,
    localIncludes: [...version.includes.keys()],
    run,
    sanitized:
      sanitized ??
      (sanitizing.setup.build.sanitize ? 'not reached' : `there are none for ${solution.language.name}`),
    canGenerate: takesSeeds(problem.rules),
    isPartial: options.only !== undefined || options.where !== undefined,
    best: bestRecorded(context, solution),
    configuredParams: Object.keys(configuredParams(solution)).filter((param) => mentions(version, param)),
  });
  const safe = checks.every(({ status }) => status !== 'fail');
  if (options.json) {
    printJson({ safe, checks, runs: runs.map(runJson) });
  } else {
    const failing = standingOf([run]) === 'passed' && sanitized && !safe ? sanitized : run;
    const details = renderProblems([failing], context.screen());
    print(
      paragraphs([
        renderHeading([run]),
        details,
        renderChecks(checks),
        renderGoOrNoGo(labelAmong(run, []), checks),
      ]),
    );
  }
  if (standingOf(runs) === 'unjudged') return ExitCode.error;
  return safe ? ExitCode.ok : ExitCode.failed;
}

export function main(name: string, options: ValidateOptions): Promise<ExitCode> {
  return withContext((context) => validate(context, name, options));
}
