// What `best` runs next: whatever the ranking still needs in order to tell its leader from its rivals.
import { contenderKey } from '../../model/identity.ts';
import { CASES_TO_PROVE } from '../../model/runs/conditions.ts';
import { MIN_SAMPLES } from '../statistics/confidence-sequence.ts';
import { OPEN_PLACES } from './lead.ts';
import type { Ranking } from './ranking.ts';
import { currentCaseMatches, isFair } from './selection.ts';
import { hasSameLimits } from './series.ts';
import { isSteady, type ScoreTable, type TableRow } from './table.ts';

/** Each round takes a rival to this many times the cases that it has shared with the leader. */
const GROWTH = 1.2;
/** This many of the newest contenders, and any with few cases, first run a fair sample: chosen cases mislead. */
const NEWEST_SAMPLED = 3;
const FEW_CASES = 30;

export interface RaceState {
  /** The names of the cases, in the order in which they are taken. */
  order: string[];
  /** The cases that each contender has run in this race, by `contenderKey`. */
  ran: Map<string, Set<string>>;
  /** Whether to go on until the lead is settled, even if the order is unlikely to change. */
  isThorough: boolean;
}

/** The cases that each contender is to run. Empty when nothing more can be learnt. */
export type CasesToRun = Map<TableRow, Set<string>>;

/** The cases that a contender has run at the problem's own limits. */
function casesAtOwnLimits({ cases, limits }: ScoreTable, { series }: TableRow): Set<string | undefined> {
  return new Set(
    series.flatMap((own) =>
      hasSameLimits(own.limits, limits) ? own.cases.map((index) => cases[index]?.case) : [],
    ),
  );
}

function lackingSample(table: ScoreTable, ranked: TableRow[], sample: string[]): TableRow[] {
  const newest = ranked.toSorted((left, right) => right.firstRun - left.firstRun).slice(0, NEWEST_SAMPLED);
  // A contender that exceeded the limits may only have used the time that it was given.
  const untried = ranked.filter(({ needsLooserLimits }) => needsLooserLimits).slice(0, OPEN_PLACES);
  return ranked.filter((row) => {
    if (!newest.includes(row) && !untried.includes(row) && row.cases.length >= FEW_CASES) return false;
    const has = untried.includes(row)
      ? casesAtOwnLimits(table, row)
      : new Set(row.cases.map((index) => table.cases[index]?.case));
    return sample.filter((name) => has.has(name)).length < sample.length / 2;
  });
}

export function nextCasesToRun(
  table: ScoreTable,
  ranking: Ranking,
  { order, ran, isThorough }: RaceState,
): CasesToRun {
  const byRun = new Map(table.rows.map((row) => [row.run, row]));
  const ranked = ranking.rows.flatMap(({ run }) => byRun.get(run) ?? []);
  const rivals = ranking.rivals
    .filter(({ toRun }) => toRun === 'both' || (isThorough && toRun === 'optional'))
    .map(({ row }) => row);
  const round: CasesToRun = new Map();
  const hasRun = (row: TableRow, name: string): boolean => ran.get(contenderKey(row.run))?.has(name) === true;
  const plan = (row: TableRow, names: string[]): void => {
    for (const name of names) if (!hasRun(row, name)) round.set(row, (round.get(row) ?? new Set()).add(name));
  };
  const [leader] = ranked;
  if (!leader) return round;

  const sample = order.slice(0, MIN_SAMPLES);
  const unsampled = [
    ...lackingSample(table, ranked, sample),
    ...table.rows.filter(({ run, cases }) => run.compiled && cases.length === 0),
  ];
  for (const row of unsampled) plan(row, sample);
  const leaderHas = casesAtOwnLimits(table, leader);
  const leaderLacks = (name: string): boolean => !leaderHas.has(name);
  if (round.size > 0) {
    plan(leader, sample.filter(leaderLacks));
    return round;
  }

  // Stored scores are trusted only after some of them have been measured again.
  for (const row of table.objective.isScored ? [leader, ...rivals.filter((rival) => !isSteady(rival))] : []) {
    const has = casesAtOwnLimits(table, row);
    if (!ran.has(contenderKey(row.run)))
      plan(row, order.filter((name) => has.has(name)).slice(0, CASES_TO_PROVE));
  }
  if (round.size > 0) return round;

  for (const rival of rivals) {
    const rivalHas = casesAtOwnLimits(table, rival);
    const met = new Set(
      currentCaseMatches(leader, rival, table.limits)
        .filter(isFair)
        .map((caseMatch) => table.cases[caseMatch.case]?.case),
    );
    const isNew = (name: string): boolean => leaderLacks(name) || !rivalHas.has(name);
    const open = order.filter((name) => !met.has(name) && !(hasRun(leader, name) && hasRun(rival, name)));
    const count = Math.max(MIN_SAMPLES - met.size, Math.ceil(met.size * (GROWTH - 1)));

    for (const name of [...open.filter(isNew), ...open.filter((other) => !isNew(other))].slice(0, count)) {
      const needsBoth = !isSteady(leader) || !isSteady(rival) || !isNew(name);
      if (needsBoth || leaderLacks(name)) plan(leader, [name]);
      if (needsBoth || !rivalHas.has(name)) plan(rival, [name]);
    }
  }
  if (round.size === 0 && ranking.rivals.some(({ toRun }) => toRun === 'leader')) {
    const untried = order.filter((name) => leaderLacks(name) && !hasRun(leader, name));
    plan(leader, untried.slice(0, Math.ceil(leaderHas.size * (GROWTH - 1))));
  }
  return round;
}
