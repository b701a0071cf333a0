// `--resume --budget` on a finished tuning: a new tuning that starts where that one ended. The old one stays as it was.
import { binsFor } from '../../../analysis/tuning/bins.ts';
import { hasFixedInputs, parseBudget } from '../../../analysis/tuning/budget.ts';
import { isGain, isGainByBin, type Tuning } from '../../../analysis/tuning/result.ts';
import { parentsAmong } from '../../../analysis/tuning/search/index.ts';
import { allStagesOf } from '../../../analysis/tuning/stages.ts';
import { uniqueBy } from '../../../common/collections.ts';
import { forOption, optionError } from '../../../common/errors/user-error.ts';
import { plural } from '../../../common/text/wording.ts';
import { pickOptions } from '../../../model/options/option.ts';
import { PLAN_OPTIONS } from '../../../model/options/stored.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { RunHeader } from '../../../model/runs/records.ts';
import type { ExtendedTuning, TuningStage } from '../../../model/runs/tuning.ts';
import { findRuns, readPlan, readRequest } from '../../../runner/history/read-runs.ts';
import type { CaseSource } from '../../../runner/workspace/cases/case.ts';
import { readSeeds } from '../../../runner/workspace/cases/seeds.ts';
import { keepWhere, seedCases } from '../../../runner/workspace/cases/select.ts';
import { takesSeeds } from '../../../runner/workspace/cases/tools.ts';
import { caseSourceOf, variantOf } from '../../../runner/workspace/solutions/entry.ts';
import type { Checked } from '../../options/index.ts';
import { checkSameRequest, storedEntry } from '../../plan/resume.ts';
import { commandFindings } from '../../queries/stored/findings.ts';
import type { Scope } from '../../scope/scope.ts';
import { shuffleCases } from '../compare/order.ts';
import { namedPaths } from '../run/plan.ts';
import { fewestCases, heldOutCount, type Split } from './cases.ts';
import { planGrouping } from './grouping.ts';
import { lookedAt } from './looked-at.ts';
import { askedIn, entriesOf, type TunePlan } from './plan.ts';

/** The latest tuning, of the solution if one is named, provided that it has ended. */
export function finishedTuning(scope: Scope, given: Checked<'tune'>): Tuning | undefined {
  const paths = namedPaths(scope, given);
  const latest = findRuns(scope.history, { purposes: ['tune'] }).find(
    ({ path }) => paths.length === 0 || paths.includes(path),
  );
  const tuning = latest?.status === 'complete' ? commandFindings(scope, latest.id).tuning : undefined;
  return tuning?.isComplete && tuning.winner ? tuning : undefined;
}

/** Describes as one stage a tuning that a release stored without stages. */
function asOneStage({ winner, standings, rounds, refutation }: Tuning): TuningStage {
  const age = rounds.at(-1)?.race ?? 0;
  const parents = parentsAmong(standings.filter(({ race }) => race === age).map(({ values }) => values));
  return {
    share: 1,
    startedAt: 0,
    firstRace: 1,
    firstCase: 0,
    result: winner ? { winner, parents, age } : undefined,
    check: refutation && { cases: 0, failure: refutation },
  };
}

function extensionOf(tuning: Tuning): ExtendedTuning {
  const { base, extension, rounds, stages = [] } = tuning;
  return {
    run: base.id,
    batches: [...(extension?.batches ?? []), base.batch],
    races: rounds.at(-1)?.race ?? 0,
    stages: stages.some(({ result }) => result) ? allStagesOf(tuning) : [asOneStage(tuning)],
    confirmedIn: isGain(tuning) || isGainByBin(tuning) ? base.id : extension?.confirmedIn,
  };
}

/**
 * Splits the cases anew, holding out only those that no earlier tuning has seen. The first of `cases` are held out
 * first.
 */
function splitAgain(source: CaseSource, cases: CaseRef[], seen: Set<string>, { id }: RunHeader): Split {
  if (hasFixedInputs(source.rules)) return { heldOut: cases, searched: cases };
  const fresh = cases.filter(({ name }) => !seen.has(name));
  const fewest = fewestCases(source.rules).heldOut;
  if (fresh.length < fewest) {
    throw optionError(
      'resume',
      `the tuning of run ${id} left ${plural(fresh.length, 'case')} that it never looked at, and a new confirmation needs ${fewest}`,
      takesSeeds(source.rules) && source.rules.objective !== null
        ? 'Add new ones, as with --seeds 5001..6000.'
        : 'Add cases, and start afresh.',
    );
  }
  const count = heldOutCount(source.rules, cases.length);
  return {
    heldOut: fresh.slice(0, count),
    searched: [...fresh.slice(count), ...cases.filter(({ name }) => seen.has(name))],
  };
}

export async function extendTuning(
  scope: Scope,
  tuning: Tuning,
  given: Checked<'tune'> & { budget: string },
): Promise<TunePlan> {
  const { history, workspace } = scope;
  const { base, space, seed, asked, confirmation } = tuning;
  const { jobs, queue, ...request } = readRequest(history, base.batch);
  checkSameRequest({ ...pickOptions(PLAN_OPTIONS, given), seeds: undefined }, request, base);
  checkSameRequest({ ...askedIn(given), budget: undefined }, asked, base);
  const budget = forOption('budget', () => parseBudget(given.budget));

  const entry = storedEntry(scope, base);
  const source = caseSourceOf(workspace.root, entry);
  const defaults = findRuns(history, { batch: base.batch, withTrials: true }).findLast(
    ({ setup }) => setup.trial,
  );
  const { seeds = request.seeds } = given;
  const more =
    seeds === undefined || seeds === request.seeds
      ? []
      : seedCases(
          source,
          forOption('seeds', () => readSeeds(seeds, scope.cwd)),
        );
  const cases = [
    ...entry.plan.cases,
    ...shuffleCases(await keepWhere(more, source, more.length > 0 ? request.where : undefined, scope), seed),
    ...(defaults ? readPlan(history, defaults.id).cases : []),
  ];
  const extension = extensionOf(tuning);
  const { names } = lookedAt(history, extension.batches);
  const split = splitAgain(
    source,
    uniqueBy(cases, ({ name }) => name),
    names,
    base,
  );
  const grouping = tuning.grouping && (await planGrouping(scope, source, split.searched, tuning.grouping.by));
  const bins = tuning.grouping?.bins.map((bin) => ({ ...bin, standing: undefined, run: undefined })) ?? [];

  const { repeats } = entry.plan;
  // Halved each time, so that extending until a gain shows adds up to no more false gains than one alpha allows.
  const alpha = confirmation.alpha / 2;
  return {
    entries: entriesOf(
      variantOf(entry, {}, { cases: split.heldOut, repeats }),
      split.searched,
      budget,
      !!grouping,
    ),
    options: { ...given, ...request, seeds, jobs: given.jobs ?? jobs, earlierQueue: queue },
    settings: {
      space,
      marked: tuning.marked,
      budget,
      asked: { ...asked, budget: given.budget },
      seed,
      spentMs: 0,
      rounds: [],
      stages: [],
      standings: [],
      winner: null,
      grouping: grouping && { ...grouping, bins: bins.length > 0 ? bins : binsFor(grouping, 0) },
      extension,
      confirmation: { ...confirmation, alpha, units: 0 },
    },
  };
}
