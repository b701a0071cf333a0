// The dashboard's questions about the results of one command, one version or two.
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import type { Findings } from '../../../analysis/findings.ts';
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { rankRuns } from '../../../analysis/ranking/ranking.ts';
import { compareContenders } from '../../../analysis/trend.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { contenderKey } from '../../../model/identity.ts';
import type { ResultRecord, RunHeader } from '../../../model/runs/records.ts';
import { caseEvidence } from '../../../reports/view/evidence.ts';
import type { CaseEvidence } from '../../../reports/view/page.ts';
import { analyse, type ProblemReport, type Report } from '../../../reports/view/report.ts';
import { runHolding } from '../../../runner/history/overview.ts';
import { Scope } from '../../scope/scope.ts';
import { timelineOf } from '../../versions/compare-versions.ts';
import { archiveOf } from '../stored/archive.ts';
import { drawPictures } from '../stored/draw-pictures.ts';
import { commandFindings } from '../stored/findings.ts';
import { RunPictures } from '../stored/pictures.ts';
import { storedRun } from '../stored/stored-runs.ts';
import { historyOfProblem } from './versions.ts';

export function runOfResult({ history }: Scope, { id }: ResultRecord): number | undefined {
  return id === undefined ? undefined : runHolding(history, id);
}

/** One version with all its results, or a base and a candidate with those that are set against each other. */
function versionsFindings(scope: Scope, ids: number[]): Findings {
  const asked = ids.map((id) => storedRun(scope, id));
  const problem = historyOfProblem(scope, asked[0]?.problem ?? '');
  if (!problem) throw new UserError('no-version', 'name a version');
  const timeline = timelineOf(scope, problem);
  const runs = asked.map((run) => {
    const latest = problem.runs.find(
      (other) => isRepresentative(other) && contenderKey(other) === contenderKey(run),
    );
    if (latest) return latest.compiled ? timeline.recordOf(latest) : timeline.load(latest);
    throw new UserError(
      'no-version',
      `the version of run ${run.id} has no results that count for ${run.problem}`,
      'Run it again, or use arbiter rescore if the scorer has changed.',
    );
  });
  const [base, candidate] = runs;
  if (base?.id === candidate?.id) throw new UserError('no-version', 'these are the same version');
  const compare = (left: RunHeader, right: RunHeader): Comparison => compareContenders(left, right, timeline);
  const steps = base && candidate ? [compare(base, candidate)] : [];
  const [step] = steps;
  const shown = step?.pairs.length
    ? [step.base.run, step.candidate.run].map((run) => ({ ...run, revision: null }))
    : runs;
  return {
    runs: shown,
    versions: [{ problem: problem.rules.name, ranking: rankRuns(shown), outdated: [], steps, compare }],
  };
}

export function reportOn(
  scope: Scope,
  {
    problem,
    run,
    base,
    candidate,
  }: { problem?: string | undefined } & Partial<Record<'run' | 'base' | 'candidate', number>>,
): Report {
  const versions = [base, candidate].filter((id) => id !== undefined);
  if (versions.length > 0) return analyse(versionsFindings(scope, versions), []);
  const findings = commandFindings(scope, run);
  // A command may have run several problems.
  const name = findings.runs.find(({ id }) => id === run)?.problem ?? problem;
  const isMixed = findings.runs.some((other) => other.problem !== name);
  return analyse(isMixed ? commandFindings(scope, run, name) : findings, []);
}

export function hasVisualiser(scope: Scope, { runs: [run] }: Report): boolean {
  const [result] = run?.results ?? [];
  if (!run || !result) return false;
  const pictures = new RunPictures(scope, run);
  return Boolean(pictures.visualiser?.web ?? pictures.playerOf(result));
}

export async function evidenceOfCase(
  scope: Scope,
  problem: ProblemReport,
  name: string,
): Promise<CaseEvidence> {
  return caseEvidence(
    problem,
    name,
    archiveOf(scope),
    await drawPictures(scope, { problems: [problem] }, name),
  );
}
