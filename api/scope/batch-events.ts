// From what a batch says, which refers to live objects, to the API's plain events.
import { objectiveOf } from '../../analysis/objective.ts';
import { isUnexpected } from '../../analysis/summary.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { ResultRecord } from '../../model/runs/records.ts';
import { resultJson } from '../../reports/json/runs.ts';
import type { CaseFinished, ProgressEvent, RunStarted } from '../../reports/json/types/events.ts';
import { labelAmong } from '../../reports/text/labels.ts';
import type { BatchEvent } from '../../runner/schedule/events.ts';
import type { Run } from '../../runner/schedule/strategy.ts';

function runStarted(run: Run, among: Run[], slots: number): RunStarted {
  const problem = run.setup.rules.name;
  const prefix = among.some(({ setup }) => setup.rules.name !== problem) ? `${printable(problem)}/` : '';
  return {
    type: 'run-started',
    run: run.id,
    problem,
    solution: run.solution,
    version: versionId(run.version.hash),
    params: run.params,
    label: prefix + labelAmong(run, among),
    planned: run.plan.cases.length * run.plan.repeats,
    done: run.earlier.length,
    failed: run.earlier.filter((result) => isUnexpected(result, run)).length,
    trial: run.setup.trial === true,
    slots,
  };
}

function caseFinished(run: Run, result: ResultRecord): CaseFinished {
  const circumstances = {
    type: 'case-finished',
    run: run.id,
    solution: run.solution,
    params: run.params,
    timeMs: objectiveOf(run).timeOf(result),
    unexpected: isUnexpected(result, run),
    reused: result.copyOf !== null,
  } as const;
  return Object.assign(circumstances, resultJson(result, run.setup.rules));
}

export function publicEventsOf(event: BatchEvent, slots: number): ProgressEvent[] {
  switch (event.type) {
    case 'recorded':
      return [caseFinished(event.run, event.result)];
    case 'started':
    case 'cancelled': {
      const { runs, case: ref, repeat } = event.step;
      const type = event.type === 'started' ? 'case-started' : 'case-cancelled';
      return runs.map(({ id }) => ({ type, run: id, case: ref.name, repeat }));
    }
    case 'building':
      return [
        { type: 'build-started', problem: event.entry.setup.rules.name, solution: event.entry.solution },
      ];
    case 'built': {
      const { entry, result } = event;
      const [cached, message] =
        result.status === 'unavailable' ? [false, result.reason] : [result.cached, result.log];
      return [
        {
          type: 'build-finished',
          problem: entry.setup.rules.name,
          solution: entry.solution,
          status: result.status,
          cached,
          message,
        },
      ];
    }
    case 'runs-added':
      return event.runs.map((run) => runStarted(run, event.runs, slots));
    default:
      return [event];
  }
}
