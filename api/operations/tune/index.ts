import type { Findings, TuneFindings } from '../../../analysis/findings.ts';
import { firstUnjudged } from '../../../analysis/summary.ts';
import { hasFixedInputs } from '../../../analysis/tuning/budget.ts';
import { optionError } from '../../../common/errors/user-error.ts';
import { pickOptions, without } from '../../../model/options/option.ts';
import { PLAN_OPTIONS } from '../../../model/options/stored.ts';
import { tuneDocument } from '../../../reports/json/tuning.ts';
import { discardCommand, rememberTag } from '../../../runner/history/discard.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import type { Checked } from '../../options/index.ts';
import { commandFindings } from '../../queries/stored/findings.ts';
import { openBatch } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';
import { withReport } from '../report/option.ts';
import { applyTuning, checkApplicable, confirmedIn, isStillOnDisk } from './apply.ts';
import { TuningError } from './errors.ts';
import { extendTuning, finishedTuning } from './extend.ts';
import { askedIn, planTuning, resumeTuning, type TunePlan } from './plan.ts';
import { Tuner } from './tuner.ts';

async function planOf(scope: Scope, given: Checked<'tune'>): Promise<TunePlan> {
  if (!given.resume) return planTuning(scope, given);
  const { budget } = given;
  const finished = finishedTuning(scope, given);
  if (finished && budget !== undefined) return extendTuning(scope, finished, { ...given, budget });
  const interrupted = findRuns(scope.history, { status: 'incomplete', purposes: ['run', 'tune'], limit: 1 });
  if (finished && interrupted.length === 0)
    throw optionError(
      'resume',
      'there is no incomplete tune',
      'To extend the finished one, add a budget: --budget 10m',
    );
  return resumeTuning(scope, given);
}

/** With `apply` and no other wish, a confirmed tuning of the file as it is needs no second search. */
function storedToApply(scope: Scope, given: Checked<'tune'>): Findings | undefined {
  if (given.run !== undefined) {
    const findings = commandFindings(scope, given.run);
    if (!given.apply) throw optionError('run', 'it names the tuning for --apply');
    if (!findings.tuning) throw optionError('run', `run ${given.run} is no part of a tuning`);
    return findings;
  }
  const wishes = { ...askedIn(given), ...pickOptions(without(PLAN_OPTIONS, 'problem', 'cases'), given) };
  if (!given.apply || Object.values(wishes).some((wish) => wish !== undefined)) return undefined;
  const finished = finishedTuning(scope, given);
  if (!finished && given.solutions.length === 0 && !given.resume)
    throw optionError(
      'apply',
      'there is no tuning, or the latest one has not finished',
      'Name a solution to tune, add --resume to finish one, or choose an earlier one with --run.',
    );
  const confirmed = confirmedIn(scope, finished);
  const isMeant =
    given.solutions.length === 0 || given.resume || (confirmed && isStillOnDisk(scope, confirmed));
  return finished && isMeant ? commandFindings(scope, finished.base.id) : undefined;
}

export const toJson = tuneDocument;

export async function perform(scope: Scope, given: Checked<'tune'>): Promise<TuneFindings> {
  const stored = storedToApply(scope, given);
  if (stored)
    return withReport(scope, given, {
      ...stored,
      isUnjudged: false,
      applied: applyTuning(scope, stored.tuning),
    });
  const { entries, settings, options } = await planOf(scope, given);
  if (given.apply && entries[0]) checkApplicable(entries[0].version, settings.space);
  const [heldOutCases = 0, searchCases = 0] = entries.map(({ plan }) => plan.cases.length);
  const { space, budget, seed } = settings;
  scope.emit({
    type: 'tuning-started',
    space,
    defaults: { ...settings.marked, ...entries[0]?.params },
    budget,
    searchCases,
    heldOutCases: entries[0] && hasFixedInputs(entries[0].setup.rules) ? 0 : heldOutCases,
    ...(settings.extension && { extends: settings.extension.run }),
  });

  const batch = await openBatch(scope, { purpose: 'tune', options, entries, shuffleSeed: seed });
  const [base] = entries;
  const restoreTag =
    base && options.tag !== undefined
      ? rememberTag(scope.history, { problem: base.setup.rules.name, path: base.path }, options.tag)
      : undefined;
  const runs = await batch.addRuns(entries);
  const tuner = runs.length > 0 ? new Tuner(scope, batch, settings, runs) : undefined;
  try {
    await tuner?.run();
  } catch (error) {
    if (error instanceof TuningError && runs[0]) {
      // The batch's lock is released first, as the next command may be given the same id.
      batch.close();
      discardCommand(scope.history, runs[0].id);
      restoreTag?.();
    }
    throw error;
  }

  const findings = runs[0] && commandFindings(scope, runs[0].id);
  const unjudged = tuner?.unjudged ?? firstUnjudged(findings?.runs ?? []);
  if (unjudged) scope.warn(`some cases could not be judged, such as ${unjudged.case}: ${unjudged.message}`);
  const isUnjudged = unjudged !== undefined;
  const applied = given.apply && !batch.interrupted ? applyTuning(scope, findings?.tuning) : undefined;
  return findings ? withReport(scope, given, { ...findings, isUnjudged, applied }) : { runs: [], isUnjudged };
}
