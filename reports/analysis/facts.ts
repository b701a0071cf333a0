// Short phrases that more than one format of report uses.
import { plural, printable } from '../../common/printable.ts';
import { formatBytes, formatDuration } from '../../common/units.ts';
import { formatChange, formatDate } from './format.ts';
import { sharedSettings } from './labels.ts';
import { type ProblemReport, type Report, subjectsOf } from './report.ts';
import type { TrendPoint } from './trend.ts';
import { describeWorkers } from './workers.ts';

function present(facts: (string | false | null | undefined)[]): string[] {
  return facts.flatMap((fact) => (fact ? printable(fact) : []));
}

export function originOf({ runs, unranked }: Report): string[] {
  const [first] = runs;
  if (!first) return [];
  if (unranked) return ['stored versions, each with its latest result on every case'];
  const { purpose, startedAt, git, machine, note } = first;
  return present([
    `${purpose} of ${formatDate(startedAt)}`,
    git && `commit ${git.commit.slice(0, 8)}${git.dirty ? ' with changes' : ''}`,
    describeWorkers(runs) || `${machine.cpu}, ${plural(machine.cores, 'core')}`,
    note !== null && `"${note}"`,
  ]);
}

export function conditionsOf(problem: ProblemReport): string[] {
  const { objective, limits } = problem.rules;
  const runs = subjectsOf(problem).map(({ run }) => run);
  return present([
    objective ? `${objective === 'max' ? 'higher' : 'lower'} is better` : 'pass or fail',
    `${formatDuration(limits.timeMs)} ${limits.clock === 'cpu' ? 'CPU' : 'wall'}`,
    formatBytes(limits.memoryBytes),
    runs.some(({ setup }) => setup.build.sanitize) && 'sanitized, with relaxed limits',
    sharedSettings(runs).join(' '),
  ]);
}

export function describeStep({ step, isRegression }: TrendPoint): string {
  if (!step) return '';
  if (step.change === null) return 'no case in common';
  return present([
    step.metric === 'score' && formatChange(step.change),
    step.newFailures.length > 0 && plural(step.newFailures.length, 'new failure'),
    isRegression ? 'regression' : step.decision,
  ]).join(', ');
}

export function remarksOn({ run }: TrendPoint): string {
  return present([
    ...run.tags,
    run.purpose !== 'run' && run.purpose,
    run.revision !== null && `@${run.revision}`,
    run.status === 'incomplete' && 'incomplete',
    ...Object.entries(run.params).map((setting) => setting.join('=')),
    run.note !== null && `"${run.note}"`,
  ]).join(' ');
}
