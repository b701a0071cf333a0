// Short phrases that more than one format of report uses.
import { gainOf } from '../../analysis/comparison/gain.ts';
import type { TrendPoint } from '../../analysis/trend.ts';
import { plural } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { type ProblemReport, type Report, subjectsOf } from '../report.ts';
import { formatChange, formatScore, formatSpeed } from './format.ts';
import { matchingWords } from './reproduce.ts';
import { describeCommand, describeConditions, printableFacts } from './run-facts.ts';
import { describeWorkers } from './workers.ts';

export function originOf({ runs, versions }: Report): string[] {
  const [first] = runs;
  if (!first) return [];
  if (versions) return ['stored versions, with their results under equal conditions averaged'];
  const { machine } = first;
  const note = runs.find((run) => run.note !== null)?.note ?? null;
  return printableFacts([
    ...describeCommand(first),
    describeWorkers(runs) || `${machine.cpu}, ${plural(machine.cores, 'core')}`,
    note !== null && `"${note}"`,
  ]);
}

export function conditionsOf(problem: ProblemReport): string[] {
  const runs = subjectsOf(problem).map(({ run }) => run);
  const { objective, groups } = problem.rules;
  return [
    ...(objective ? [] : [groups ? plural(groups.length, 'group') : 'pass or fail']),
    ...describeConditions(problem.rules, runs),
  ];
}

/** The parts of a trend's cell: the change, and what it was measured against. */
export function stepFacts({
  run,
  step,
  isRegression,
}: TrendPoint): { change: string; standing: string; source: string } | undefined {
  if (!run.compiled && run.results.length > 0)
    return { change: '', standing: 'does not compile', source: '' };
  if (!step) return undefined;
  const base = step.base.run;
  const source = `@${versionId(base.version)}`;
  if (step.change === null) return { change: '', standing: 'no case in common', source };

  const gained = (step.candidate.total ?? 0) - (step.base.total ?? 0);
  const failures = step.newFailures.length > 0 && plural(step.newFailures.length, 'new failure');
  return {
    change: {
      score: formatChange(gainOf(step.change, step)),
      time: formatSpeed(step.change),
      verdicts: '',
      points: `${gained > 0 ? '+' : ''}${formatScore(gained)} points`,
    }[step.metric],
    standing: printableFacts([
      failures,
      isRegression ? 'regression' : step.decision,
      step.mismatch && 'other conditions',
    ]).join(', '),
    source,
  };
}

export function describeStep(point: TrendPoint): string {
  const facts = stepFacts(point);
  return facts
    ? `${printableFacts([facts.change, facts.standing]).join(', ')}${facts.source && ` (${facts.source})`}`
    : '';
}

export function remarksOn({ run }: TrendPoint, tags = run.tags): string {
  return printableFacts([
    ...tags,
    run.purpose !== 'run' && run.purpose,
    run.revision !== null && `@${run.revision}`,
    run.status === 'incomplete' && 'incomplete',
    run.setup.flags.debug ? 'debug' : run.setup.build.sanitize && 'sanitized',
    ...matchingWords(run.setup.flags),
    run.forgotten && 'forgotten',
    run.rescoreOf !== null && `rescored from run ${run.rescoreOf}`,
    ...Object.entries(run.params).map((setting) => setting.join('=')),
    run.note !== null && `"${run.note}"`,
  ]).join(' ');
}

/** Says which cases a trend's means are over, unless all its runs had the same ones. */
export function noteSharedCases(points: TrendPoint[]): string | undefined {
  const cases = points.find((point) => point.onSharedCases)?.onSharedCases?.cases;
  const isMixed = points.some(
    (point) => point.run.compiled && (!point.onSharedCases || point.cases.size !== cases),
  );
  return cases && isMixed
    ? `Means are over the same ${plural(cases, 'case')}, and blank for a run that lacks some of them.`
    : undefined;
}
