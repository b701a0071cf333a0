// Short phrases that more than one format of report uses.
import { plural } from '../../common/text/wording.ts';
import { describeCommand, describeConditions, printableFacts } from '../text/run-facts.ts';
import { describeWorkers } from '../text/workers.ts';
import { type ProblemReport, type Report, subjectsOf } from './report.ts';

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
