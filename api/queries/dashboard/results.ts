// The dashboard's questions about the results of one command, one version or two.
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { rankRuns } from '../../../analysis/ranking/ranking.ts';
import { compareContenders } from '../../../analysis/trend.ts';
import { largest } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { contenderKey } from '../../../model/identity.ts';
import { originalId, type RunHeader } from '../../../model/runs/records.ts';
import { versionLabel } from '../../../reports/text/ranking.ts';
import { caseEvidence } from '../../../reports/view/evidence.ts';
import type { CaseEvidence } from '../../../reports/view/page.ts';
import { analyse, type ProblemReport, type Report } from '../../../reports/view/report.ts';
import { withVersionIds } from '../../../reports/view/version-ids.ts';
import { compactSeeds } from '../../../runner/workspace/cases/seeds.ts';
import { Scope } from '../../scope/scope.ts';
import { archiveOf } from '../stored/archive.ts';
import { drawPictures } from '../stored/draw-pictures.ts';
import { commandFindings, trendsOf } from '../stored/findings.ts';
import { RunPictures } from '../stored/pictures.ts';
import { storedRun } from '../stored/stored-runs.ts';
import { timelineWhere } from './chosen-cases.ts';
import { historyOfProblem, storedSeeds } from './versions.ts';

/** One command's runs, one version, or two. A version is named by any of its runs. */
export interface Subject {
  problem?: string | undefined;
  run?: number | undefined;
  base?: number | undefined;
  candidate?: number | undefined;
  where?: string | undefined;
  /** The last run that counts for versions. */
  upTo?: number | undefined;
}

export interface SubjectReport {
  report: Report;
  /** The last run whose results the versions have. Undefined for a command. */
  upTo: number | undefined;
  /** The seeds that any of the versions has run, as `seeds` takes them. */
  seeds: string;
  hasVisualiser: boolean;
}

/** One version with all its results, or a base and a candidate with those that are set against each other. */
function reportOnVersions(
  scope: Scope,
  ids: number[],
  { where, upTo = Infinity }: Subject,
): Omit<SubjectReport, 'hasVisualiser'> {
  const asked = ids.map((id) => storedRun(scope, id));
  const whole = historyOfProblem(scope, asked[0]?.problem ?? '');
  const problem = { ...whole, runs: whole.runs.filter((run) => originalId(run) <= upTo) };
  const counted = asked.map((run) => {
    const own = problem.runs.filter(
      (other) => isRepresentative(other) && contenderKey(other) === contenderKey(run),
    );
    if (own[0]) return { latest: own[0], own };
    throw new UserError(
      'no-version',
      `${versionLabel(run)} has no results that count for ${run.problem}`,
      'Run it again. If the scorer has changed, judge its outputs again with: arbiter rescore',
    );
  });
  const timeline = timelineWhere(scope, problem, where);
  const runs = counted.map(({ latest }) =>
    latest.compiled ? timeline.recordOf(latest) : timeline.load(latest),
  );
  const [base, candidate] = runs;
  if (base?.id === candidate?.id) throw new UserError('no-version', 'these are the same version');
  const compare = (left: RunHeader, right: RunHeader): Comparison => compareContenders(left, right, timeline);
  const steps = base && candidate ? [compare(base, candidate)] : [];
  const [step] = steps;
  const { runs: shown } = withVersionIds({
    runs: step?.pairs.length ? [step.base.run, step.candidate.run] : runs,
  });
  const versions = [{ problem: problem.rules.name, ranking: rankRuns(shown), outdated: [], steps, compare }];
  const all = counted.flatMap(({ own }) => own);
  return {
    report: analyse({ runs: shown, versions }, []),
    upTo: largest(all.map(originalId)) ?? undefined,
    seeds: compactSeeds(storedSeeds(scope, all)),
  };
}

function reportOnCommand(scope: Scope, { problem, run }: Subject): Omit<SubjectReport, 'hasVisualiser'> {
  const all = commandFindings(scope, run);
  // A command may have run several problems.
  const name = all.runs.find(({ id }) => id === run)?.problem ?? problem;
  const findings = all.runs.some((other) => other.problem !== name) ? commandFindings(scope, run, name) : all;
  const { runs } = findings;
  // Only the steps to these very runs are needed, to tell a regression.
  const trends = runs[0]?.purpose === 'run' ? trendsOf(scope, runs, runs.length) : [];
  return { report: analyse(withVersionIds(findings), trends), upTo: undefined, seeds: '' };
}

function hasVisualiser(scope: Scope, { runs: [run] }: Report): boolean {
  const [result] = run?.results ?? [];
  if (!run || !result) return false;
  const pictures = new RunPictures(scope, run);
  return Boolean(pictures.visualiser?.web ?? pictures.playerOf(result));
}

export function reportOn(scope: Scope, subject: Subject): SubjectReport {
  const ids = [subject.base, subject.candidate].filter((id) => id !== undefined);
  const found = ids.length > 0 ? reportOnVersions(scope, ids, subject) : reportOnCommand(scope, subject);
  return { ...found, hasVisualiser: hasVisualiser(scope, found.report) };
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
