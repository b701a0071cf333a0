import { describeMachine } from '../../../analysis/checks/baseline.ts';
import {
  type CheckedRun,
  checkedRuns,
  checkRun,
  isNoisy,
  isUnchanged,
} from '../../../analysis/checks/check.ts';
import type { Gate } from '../../../analysis/checks/gate.ts';
import { DEFAULT_ALPHA } from '../../../analysis/comparison/comparison.ts';
import type { CheckFindings } from '../../../analysis/findings.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { plural } from '../../../common/text/wording.ts';
import { checkDocument } from '../../../reports/json/comparisons.ts';
import { describeGroupFaults } from '../../../reports/text/points.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import type { Checked } from '../../options/index.ts';
import { openBatch } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';
import { withReport } from '../report/option.ts';
import { plan, type Planned, subjectsOf } from './plan.ts';
import { runSideBySide } from './side-by-side.ts';

function assess(
  { warn }: Scope,
  { baseline, removed }: Planned,
  { run, gate, changed, added }: CheckedRun,
): { gate: Gate; errors: UserError[] } {
  const machine = describeMachine(run);
  if (!gate.isSideBySide && isNoisy(baseline, run) && !baseline.program)
    warn(
      `the baseline of ${run.solution} holds no source to measure beside it, so its scores are taken as they were on ${baseline.machine}. Save it again.`,
    );
  else if (!gate.isSideBySide && machine !== baseline.machine)
    warn(`the baseline of ${run.solution} is from another machine (${baseline.machine}); this is ${machine}`);
  const errors = Object.entries({ changed, added, removed })
    .filter(([, names]) => names.length > 0)
    .map(
      ([how, names]) =>
        new UserError(
          'history',
          `${plural(names.length, 'case')} ${how} since the baseline of ${run.solution}: ${names.slice(0, 10).join(', ')}`,
          'Save the baseline again.',
        ),
    );
  const unjudged = run.results.find(({ verdict, starved }) => verdict === 'JE' || starved);
  if (unjudged)
    errors.push(new UserError('history', `${unjudged.case} could not be judged: ${unjudged.message}`));
  for (const fault of describeGroupFaults([run])) errors.push(new UserError('config', fault));
  return { gate, errors };
}

export const toJson = checkDocument;

export async function perform(scope: Scope, options: Checked<'check'>): Promise<CheckFindings> {
  const planned: Planned[] = [];
  for (const subject of subjectsOf(scope, options)) planned.push(await plan(scope, subject, options));
  const { alpha = DEFAULT_ALPHA, margin, strict, failOn } = options;
  const rules = { alpha, margin, strict, failOn };
  const entries = planned.map(({ entry }) => entry);
  const batch = await openBatch(scope, { purpose: 'check', options, entries });
  const checkedOf = ({ entry, baseline }: Planned, all = batch.records()): CheckedRun | undefined => {
    const run = checkedRuns(all).find(
      (other) =>
        other.path === entry.path &&
        other.problem === entry.setup.rules.name &&
        other.revision === entry.revision,
    );
    return run && checkRun(baseline, run, all, rules);
  };
  const isChanged = ({ entry, baseline, reference }: Planned): boolean =>
    reference !== undefined &&
    !isUnchanged(baseline, {
      version: entry.version.hash,
      params: { ...baseline.program?.params, ...entry.params },
    });
  const noisy = planned.filter((subject) => !subject.baseline.deterministic && isChanged(subject));
  await batch.execute(
    new RunAll(
      await batch.addRuns(planned.filter((subject) => !noisy.includes(subject)).map(({ entry }) => entry)),
    ),
  );
  // Scores that were steady where they were saved may follow the speed of a slower machine.
  const alone = planned.some(({ reference }) => reference) ? batch.records() : [];
  const suspects = planned.filter((subject) => {
    const found = checkedOf(subject, alone);
    return (
      found && found.gate.reasons.length > 0 && isChanged(subject) && isNoisy(subject.baseline, found.run)
    );
  });
  for (const subject of [...noisy, ...suspects])
    if (subject.reference && !batch.interrupted)
      await runSideBySide(batch, subject.reference, subject.entry, () => checkedOf(subject)?.gate);
  batch.finish(rules);

  const all = batch.records();
  const runs = checkedRuns(all);
  const assessed = planned.flatMap((subject) => {
    const found = checkedOf(subject, all);
    return found?.run.status === 'complete' ? [assess(scope, subject, found)] : [];
  });
  const gates = assessed.map(({ gate }) => gate);
  const errors = assessed.flatMap((result) => result.errors);
  return withReport(scope, options, { runs, gates, errors, skipped: batch.skipped });
}
