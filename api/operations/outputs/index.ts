import { mapLimited } from '../../../common/async/map-limited.ts';
import { sum, uniqueBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { versionId } from '../../../common/text/version-id.ts';
import { listFirst } from '../../../common/text/wording.ts';
import { originalId } from '../../../model/runs/records.ts';
import type { OutputsDocument } from '../../../reports/json/types/documents.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';

import { loadCase } from '../../../runner/workspace/cases/case.ts';
import { selectCases } from '../../../runner/workspace/cases/select.ts';
import {
  checkJudgesFiles,
  hasProblem,
  loadNamedProblem,
  type ProblemSetup,
  unknownProblem,
} from '../../../runner/workspace/problems.ts';
import type { Checked } from '../../options/index.ts';
import { withGenArgs } from '../../plan/problem-options.ts';
import { nothingRun } from '../../queries/stored/stored-runs.ts';
import { Scope } from '../../scope/scope.ts';
import { problemOfRun } from '../../versions/problem-history.ts';
import { BestOutputs } from './best-outputs.ts';
import { type CaseOutput, writeToFolder, writeToZip } from './write.ts';

/** The problem that is named, or else the only one that has been run. */
function chosenProblem(scope: Scope, { problem: name }: Checked<'outputs'>): ProblemSetup {
  const latest = uniqueBy(
    findRuns(scope.history, { problem: name, withTrials: true }),
    ({ problem }) => problem,
  );
  const [run, another] = latest;
  if (!run)
    throw name === undefined || hasProblem(scope.workspace, name)
      ? nothingRun(name)
      : unknownProblem(scope.workspace, name);
  if (another) {
    const names = listFirst(
      latest.map(({ problem }) => problem),
      5,
    );
    throw new UserError(
      'invalid-value',
      `several problems have been run: ${names}`,
      `Name one, as in: arbiter outputs ${run.problem}`,
    );
  }
  return problemOfRun(scope, run) ?? loadNamedProblem(scope.workspace, run.problem);
}

export async function perform(scope: Scope, options: Checked<'outputs'>): Promise<OutputsDocument> {
  const problem = withGenArgs(chosenProblem(scope, options), options);
  const { name, scorer } = problem.rules;
  checkJudgesFiles(name, scorer);
  const bests = new BestOutputs(scope, problem);
  const found = await mapLimited(await selectCases(problem, options, scope), scope.jobs, async (ref) => {
    const loaded = await loadCase(ref, problem, scope.toolbox, scope.signal);
    if (loaded.fault !== undefined) throw new UserError('cases', loaded.fault);
    return { loaded, best: await bests.of(loaded) };
  });
  const outputs = found.filter((output): output is CaseOutput => output.best !== undefined);

  const out = options.out === undefined || outputs.length === 0 ? undefined : scope.resolve(options.out);
  const kept =
    out === undefined
      ? []
      : await (/\.zip$/i.test(out) ? writeToZip : writeToFolder)(scope, problem, out, outputs);

  const scores = outputs.flatMap(({ best }) => best.judgement.score ?? []);
  return {
    schema: 1,
    problem: name,
    outputs: outputs.map(
      ({
        loaded,
        best: {
          stored: { run },
          judgement,
          bytes,
        },
      }) => ({
        case: loaded.name,
        score: judgement.score ?? null,
        run: originalId(run),
        solution: run.solution,
        version: run.purpose === 'record' ? null : versionId(run.version),
        params: run.params,
        warmStart: run.setup.flags.warmStart ?? false,
        bytes: bytes.length,
      }),
    ),
    missing: found.filter(({ best }) => !best).map(({ loaded }) => loaded.name),
    total: scores.length > 0 ? sum(scores) : null,
    out: out === undefined ? null : scope.display(out),
    kept,
  };
}
