// A whole `tune`, and what may be said of it. Only the confirmation ever speaks of a gain.
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import type { Applied } from '../../../analysis/findings.ts';
import { hasFixedInputs } from '../../../analysis/tuning/budget.ts';
import {
  binResultsOf,
  type BinsComparison,
  isGain,
  isGainByBin,
  type Tuning,
} from '../../../analysis/tuning/result.ts';
import { keyOf, positionOf } from '../../../analysis/tuning/space.ts';
import { winnerFailuresOf } from '../../../analysis/tuning/stages.ts';
import { sum } from '../../../common/collections.ts';
import { printable } from '../../../common/text/printable.ts';
import { plural } from '../../../common/text/wording.ts';
import { type Params, paramSettings } from '../../../model/runs/params.ts';
import type { TuneSettings, TuningCandidate, TuningRound } from '../../../model/runs/tuning.ts';
import { describeLastCase } from '../comparison/caveats.ts';
import type { Conclusion } from '../comparison/conclusion.ts';
import {
  asGains,
  describeBaseFailures,
  describeLosingRegion,
  formatInterval,
  headline,
  moreNeeded,
  nameNewFailures,
} from '../comparison/sentences.ts';
import { formatChange } from '../format.ts';
import { commandLine, FROM_ROOT, pathFrom } from '../reproduce.ts';
import { printableFacts } from '../run-facts.ts';
import { describeApplied, howToApply, WRITE_BY_HAND } from './applying.ts';
import { codeOfBins } from './code.ts';

const EDGE = 0.03;
const LABELS = { base: 'the default setting', candidate: 'the winner' };
const BY_BIN = 'tuning by bin';
const EXTEND = 'arbiter tune --resume --budget 10m';

export const RATING_CAVEAT =
  'Ratings are changes from the first row, and mostly luck at the top. So the middle of the best is preferred to the leader.';

function describeValues(values: Params): string {
  return printable(paramSettings(values).join(' '));
}

export function describeSearch({ standings, rounds, grouping }: TuneSettings): string {
  const racesIn = (isOfBin: boolean): number =>
    new Set(rounds.flatMap(({ race, bin }) => (race > 0 && (bin !== undefined) === isOfBin ? race : [])))
      .size;
  const failing = standings.filter(({ failures }) => failures > 0).length;
  const runs = plural(sum(standings.map(({ cases }) => cases)), 'time');
  const tried = `${plural(standings.length, 'candidate')} ran ${runs} in ${plural(racesIn(false), 'race')}${grouping ? ' for all cases' : ''}`;
  const ofBins = grouping ? ` The bins had ${plural(racesIn(true), 'race')} of their own.` : '';
  return `${tried}${failing > 0 ? `; ${failing} of them failed a case` : ''}.${ofBins}`;
}

/** The header, and a row for each leading candidate. */
export function leadersTable(
  { space, standings }: Pick<TuneSettings, 'space' | 'standings'>,
  count: number,
): [string[], ...string[][]] {
  return [
    ['Run', ...space.map(({ name }) => name), 'Rating', 'Cases', 'Failed'],
    ...standings
      .slice(0, count)
      .map(({ run, values, rating, cases, failures }) => [
        `${run}`,
        ...space.map(({ name }) => printable(values[name] ?? '')),
        formatChange(rating),
        `${cases}`,
        `${failures}`,
      ]),
  ];
}

export interface BinsView {
  /** The header, and a row for each bin. */
  table: [string[], ...string[][]];
  caption: string;
  /** The code that chooses the values, if they are confirmed. */
  code: string;
}

export function binsView(tuning: Tuning): BinsView | undefined {
  const { space, byBin, isComplete } = tuning;
  const rows = binResultsOf(tuning).map(({ label, values, region }) => {
    const gains = region && byBin && asGains(region, byBin.againstWinner);
    return [
      printable(label),
      ...space.map(({ name }) => printable(values[name] ?? '')),
      ...(gains
        ? [`${gains.cases}`, formatChange(gains.change), formatInterval(gains.interval)]
        : ['', '', '']),
    ];
  });
  if (!isComplete || !byBin) return undefined;
  return {
    table: [['Bin', ...space.map(({ name }) => name), 'Cases', 'Change', 'Interval'], ...rows],
    caption: 'Changes are from the one setting for all, on the held-out cases of each bin.',
    code: isGainByBin(tuning) ? codeOfBins(tuning).join('\n') : '',
  };
}

function describeEdgeValues({ space }: Tuning, winners: Params[]): string[] {
  return space.flatMap((dimension) => {
    if (dimension.kind === 'choice') return [];
    const isAtEdge = winners.some((winner) => {
      const position = positionOf(dimension, winner);
      return (
        Math.min(position, 1 - position) < EDGE ||
        [dimension.low, dimension.high].includes(Number(winner[dimension.name]))
      );
    });
    return isAtEdge
      ? [`${dimension.name} is near an end of its range; a wider one may hold better values.`]
      : [];
  });
}

/** Mentions the winner's failures in the search, as the held-out cases may hold none like them. */
function failuresInTheSearch(standing: TuningCandidate | undefined, subject = 'it'): string[] {
  if (!standing?.failures) return [];
  const { failures, cases, run } = standing;
  return [
    `But in the search ${subject} failed ${failures} of ${plural(cases, 'case')}: arbiter show --run ${run}`,
  ];
}

function onHeldOut(comparison: Comparison, labels: typeof LABELS): string {
  const { pairs, candidate } = comparison;
  const cases = hasFixedInputs(candidate.run.setup.rules)
    ? `fresh runs of ${plural(pairs.length, 'input')}`
    : plural(pairs.length, 'held-out case');
  return `On ${cases}, ${headline(comparison, labels).replace(/^It/, 'it')}`;
}

function describeBinsAgainstWinner({ againstWinner }: BinsComparison): string {
  return onHeldOut(againstWinner, { base: 'one setting for all', candidate: BY_BIN });
}

function concludeByBin(tuning: Tuning, byBin: BinsComparison): Conclusion {
  const { bins, againstDefaults } = byBin;
  return {
    tone: 'good',
    text: `Gain confirmed, with values for each bin of ${printable(tuning.grouping?.by ?? '')}`,
    notes: [
      describeBinsAgainstWinner(byBin),
      `That one setting is ${describeValues(tuning.winner ?? {})}.`,
      onHeldOut(againstDefaults, { ...LABELS, candidate: BY_BIN }),
      ...nameNewFailures(againstDefaults),
      ...bins.flatMap(({ standing, label }) =>
        failuresInTheSearch(standing, `the values for ${printable(label)}`),
      ),
      ...describeEdgeValues(
        tuning,
        bins.map(({ values }) => values),
      ),
      WRITE_BY_HAND,
    ],
  };
}

function describeUnconfirmedBins({ grouping, byBin, winner }: Tuning): string[] {
  if (!grouping || !winner) return [];
  const by = printable(grouping.by);
  if (!byBin) return [`No bin of ${by} has other values to confirm.`];
  const { decision, change, margin } = byBin.againstWinner;
  const lead = `Values for each bin of ${by} are not confirmed.`;
  const whyNot =
    (change ?? 0) > margin ? 'But it is not shown to beat the defaults.' : 'That is within --margin.';
  return [[lead, describeBinsAgainstWinner(byBin), ...(decision === 'better' ? [whyNot] : [])].join(' ')];
}

function describeRefuted(tuning: Tuning): string[] {
  const failures = winnerFailuresOf(tuning);
  const last = failures.at(-1);
  if (!last || tuning.refutation) return [];
  const winners = plural(new Set(failures.map(({ run }) => run)).size, 'other winner');
  return [
    `${winners} of the search failed a case, as with ${last.verdict} on ${printable(last.case)}. This one passes them all.`,
  ];
}

function describeExtension({ extension }: Tuning, isConfirmed: boolean): string[] {
  if (!extension) return [];
  const { run, confirmedIn } = extension;
  return [
    `This extends the tuning of run ${run}, and holds out only cases that were not looked at before.`,
    ...(isConfirmed || confirmedIn === undefined
      ? []
      : [`The gain that was confirmed earlier still stands: arbiter report --run ${confirmedIn}`]),
  ];
}

function concludeForAll(tuning: Tuning, applied?: Applied): Conclusion {
  const { comparison, winner, refutation, isComplete } = tuning;
  if (!isComplete) {
    const text = 'The tuning is unfinished, so no gain is claimed.';
    return { tone: 'open', text, notes: ['Go on with: arbiter tune --resume'] };
  }
  if (!winner)
    return { tone: 'bad', text: 'The tuning ended with an error, before it had a winner.', notes: [] };
  const values = describeValues(winner);
  if (refutation) {
    return {
      tone: 'bad',
      text: `No gain is confirmed: the search's winner, ${values}, gets ${refutation.verdict} on case ${printable(refutation.case)}.`,
      notes: [
        `The budget ran out before any winner passed every case. Narrow the ranges to values that pass, or search on: ${EXTEND}`,
        `To see the failure: arbiter show --run ${refutation.run}`,
      ],
    };
  }
  if (!comparison)
    return { tone: 'neutral', text: `Keep the defaults: they won the search (${values}).`, notes: [] };
  const evidence = [
    onHeldOut(comparison, LABELS),
    describeLastCase(comparison) ?? [],
    nameNewFailures(comparison),
    failuresInTheSearch(tuning.standings.find((standing) => keyOf(standing.values) === keyOf(winner))),
    describeBaseFailures(comparison, LABELS) ?? [],
    describeLosingRegion(comparison) ?? [],
  ]
    .flat()
    .map(printable);
  if (isGain(tuning)) {
    return {
      tone: 'good',
      text: `Gain confirmed: ${values}`,
      notes: [...evidence, ...describeEdgeValues(tuning, [winner]), ...(applied ? [] : [howToApply(tuning)])],
    };
  }
  if (comparison.unconfirmed === 'better') {
    const sides = [comparison.base, comparison.candidate].map(
      ({ run }) => `${pathFrom(FROM_ROOT, run.path)}@run${run.id}`,
    );
    const cases = plural(comparison.pairs.length + (moreNeeded(comparison) ?? 0), 'case');
    return {
      tone: 'open',
      text: `The budget ran out before the gain was confirmed: ${values}`,
      notes: [
        ...evidence,
        `A rare failure could still undo it. To rule that out, give this ${cases} or more: ${commandLine(FROM_ROOT, ['compare', ...sides])}`,
      ],
    };
  }
  const isOpen = comparison.decision === 'undecided';
  const advice = tuning.extension?.confirmedIn === undefined ? ', so keep the defaults' : ' this time';
  return {
    tone: isOpen ? 'open' : 'neutral',
    text: `No gain is confirmed${advice}. The search's winner was ${values}`,
    notes: [
      ...evidence,
      ...(isOpen
        ? [
            `More budget, with enough cases, can confirm a smaller gain: ${EXTEND}`,
            'To use these values anyway, write them into the source: a contest sets no parameters.',
          ]
        : []),
    ],
  };
}

export function concludeTuning(tuning: Tuning, applied?: Applied): Conclusion {
  if (!tuning.isComplete) return concludeForAll(tuning);
  const byBin = isGainByBin(tuning) ? tuning.byBin : undefined;
  const { tone, text, notes } = byBin ? concludeByBin(tuning, byBin) : concludeForAll(tuning, applied);
  return {
    tone,
    text,
    notes: [
      ...notes,
      ...(byBin ? [] : describeUnconfirmedBins(tuning)),
      ...describeRefuted(tuning),
      ...describeExtension(tuning, tone === 'good'),
      ...(applied ? [describeApplied(applied)] : []),
    ],
  };
}

export function describeRace({
  race,
  candidates,
  bin,
}: Pick<TuningRound, 'race'> & { candidates: number; bin?: string | undefined }): string[] {
  return printableFacts([
    race === 0 ? 'trying the defaults' : `race ${race}`,
    bin,
    race > 0 && `${plural(candidates, 'candidate')} in`,
  ]);
}
