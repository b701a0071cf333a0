// A ranking as every screen shows it. A renderer lays the columns out, and works out no figure of its own.
import type { ProblemRanking } from '../../analysis/findings.ts';
import type { Ranking, RankingRow } from '../../analysis/ranking/ranking.ts';
import { MIN_SAMPLES } from '../../analysis/statistics/confidence-sequence.ts';
import type { Interval } from '../../analysis/statistics/decision.ts';
import { largest, smallest } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { capitalised, withThousands } from '../../common/text/wording.ts';
import { contenderKey } from '../../model/identity.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import { formatMemory, formatRelative, formatScore, formatTime, NONE } from '../text/format.ts';
import { labeller } from '../text/labels.ts';
import { formatPoints } from '../text/points.ts';
import { explainRanking, FIGURE_NAMES } from '../text/ranking.ts';

export interface RankingRowView {
  /** A key for the version with its parameters. */
  key: string;
  label: string;
  version: string;
  tags: string[];
  rank: number;
  /** False if no case under equal conditions connects this version with the leader. */
  isLinked: boolean;
  /** The rank, with a question mark where it is a guess. */
  place: string;
  /** From 0 to 1: the row's figure in the ranking's measure. */
  value: number;
  interval: Interval | null;
  /** The figure that decided the row's place, as text. */
  figure: string;
  /** One cell for each column. Sorting by `order` puts the best first. */
  cells: { text: string; order: number | null; isBad: boolean }[];
}

interface GridCell {
  figure: string;
  value: number;
  /** How many of the column's cases the version has run. */
  cases: number;
  /** The version ran too few of the column's cases to be called its best. */
  isThin: boolean;
  isBest: boolean;
}

export interface GridColumnView {
  label: string;
  where: string;
  cases: number;
  /** One cell for each of the ranking's rows. */
  cells: (GridCell | null)[];
}

export interface RankingView extends Pick<Ranking, 'measure' | 'cases'> {
  /** What the measure is called. */
  name: string;
  explanation: string;
  columns: { id: ColumnId; title: string }[];
  rows: RankingRowView[];
}

interface Column {
  title: string;
  applies: (ranking: Ranking) => boolean;
  text: (row: RankingRow) => string;
  order: (row: RankingRow) => number | null;
}

const isScored = ({ measure }: Ranking): boolean => measure === 'score';
const hasBests = ({ measure, rows }: Ranking): boolean =>
  rows.length > 1 && (measure === 'score' || measure === 'speed');
const always = (): boolean => true;

const ESTIMATED_MEAN: Pick<Column, 'text' | 'order'> = {
  text: ({ estimatedMean }) => formatScore(estimatedMean),
  order: ({ rank }) => rank,
};

const COLUMNS = {
  interval: {
    title: 'Interval',
    applies: isScored,
    text: ({ interval }) => interval?.map(formatRelative).join(' to ') ?? NONE,
    order: ({ interval }) => interval && -interval[0],
  },
  cases: {
    title: 'Cases',
    applies: ({ isComplete, measure }) => !isComplete && measure !== 'passed',
    text: ({ cases }) => withThousands(cases),
    order: ({ cases }) => -cases,
  },
  total: {
    title: 'Total',
    applies: (ranking) => ranking.isComplete && isScored(ranking),
    text: ({ total }) => formatScore(total),
    order: ({ total }) => total,
  },
  time: {
    title: 'Time',
    applies: (ranking) => ranking.isComplete && !isScored(ranking),
    text: ({ totalTimeMs }) => formatTime(totalTimeMs),
    order: ({ totalTimeMs }) => totalTimeMs,
  },
  mean: {
    title: 'Estimated mean',
    applies: ({ isComplete, method }) => !isComplete && method === 'sum',
    ...ESTIMATED_MEAN,
  },
  geometric: { title: 'Geometric mean', applies: ({ method }) => method === 'log', ...ESTIMATED_MEAN },
  bests: {
    title: 'Bests',
    applies: hasBests,
    text: ({ bests }) => withThousands(bests),
    order: ({ bests }) => -bests,
  },
  unique: {
    title: 'Unique',
    applies: hasBests,
    text: ({ uniqueBests }) => withThousands(uniqueBests),
    order: ({ uniqueBests }) => -uniqueBests,
  },
  failures: {
    title: 'Failures',
    applies: always,
    text: ({ failures }) => `${failures}`,
    order: ({ failures }) => failures,
  },
  longest: {
    title: 'Longest',
    applies: always,
    text: ({ longestMs }) => formatTime(longestMs),
    order: ({ longestMs }) => longestMs,
  },
  memory: {
    title: 'Memory',
    applies: always,
    text: ({ peakKiB }) => formatMemory(peakKiB),
    order: ({ peakKiB }) => peakKiB,
  },
} satisfies Record<string, Column>;

type ColumnId = keyof typeof COLUMNS;

const MEASURE_NAMES = {
  score: 'Relative score',
  speed: 'Relative speed',
  passed: 'Cases passed',
  points: 'Points',
};

/** The columns that the report's page and the dashboard have no room for. */
export const NOT_ON_PAGES: ColumnId[] = ['time', 'unique', 'memory'];

function figureOf(row: RankingRow, { measure }: Ranking): string {
  if (measure === 'points') return formatPoints(row.points);
  return measure === 'passed' ? `${row.passed}/${row.cases}` : formatRelative(row.relative);
}

export function rankingView(
  ranking: Ranking,
  leftOut: ColumnId[],
  labelOf: (run: RunHeader) => string = labeller(ranking.rows.map(({ run }) => run)),
): RankingView {
  const { measure, cases } = ranking;
  const ids = (Object.keys(COLUMNS) as ColumnId[]).filter(
    (id) => !leftOut.includes(id) && COLUMNS[id].applies(ranking),
  );
  return {
    measure,
    cases,
    name: ranking.method === 'rank' ? capitalised(FIGURE_NAMES.rank) : MEASURE_NAMES[measure],
    explanation: explainRanking(ranking),
    columns: ids.map((id) => ({ id, title: COLUMNS[id].title })),
    rows: ranking.rows.map((row) => ({
      key: contenderKey(row.run),
      label: labelOf(row.run),
      version: versionId(row.run.version),
      tags: row.run.tags,
      rank: row.rank,
      isLinked: row.isLinked,
      place: row.isLinked ? `${row.rank}` : row.mismatch ? `${row.rank}?` : '?',
      value: measure === 'passed' ? row.passed / row.cases : row.relative,
      interval: row.interval,
      figure: figureOf(row, ranking),
      cells: ids.map((id) => ({
        text: COLUMNS[id].text(row),
        order: COLUMNS[id].order(row),
        isBad: id === 'failures' && row.failures > 0,
      })),
    })),
  };
}

/** A version can be a column's best only if it ran this share of the cases that the busiest version ran there. */
const SHARE_FOR_BEST = 0.5;

/** Points have no meaning on a part of the cases, so a grid shows the cases passed instead. */
function gridFigure(row: RankingRow, { measure }: Ranking): Pick<GridCell, 'figure' | 'value'> {
  if (measure !== 'score') return { figure: `${row.passed}/${row.cases}`, value: row.passed / row.cases };
  return {
    figure: row.estimatedMean === null ? formatRelative(row.relative) : formatScore(row.estimatedMean),
    value: row.relative,
  };
}

export function gridCells(rows: (RankingRow | undefined)[], ranking: Ranking): GridColumnView['cells'] {
  const enough = SHARE_FOR_BEST * (largest(rows.map((row) => row?.cases ?? 0)) ?? 0);
  const bestRank = smallest(rows.flatMap((row) => (row && row.cases >= enough ? row.rank : [])));
  return rows.map((row) => {
    if (!row) return null;
    const isThin = row.cases < enough;
    return {
      ...gridFigure(row, ranking),
      cases: row.cases,
      isThin,
      isBest: !isThin && row.rank === bestRank,
    };
  });
}

/** A cell is placed as in a ranking of its column's cases, where a version with few of them is marked down. */
export function noteOnFewCases({ ranking, grid }: ProblemRanking): string | false {
  const hasFew = grid?.columns.some(({ cases, cells }) =>
    cells.some((row) => row && row.cases < Math.min(MIN_SAMPLES, cases)),
  );
  return (
    isScored(ranking) &&
    hasFew === true &&
    `A version that ran fewer than ${MIN_SAMPLES} of a column's cases may have been lucky, so its figure there can be far below its results.`
  );
}

export function gridView({ ranking, grid }: ProblemRanking): GridColumnView[] {
  return (grid?.columns ?? []).map(({ label, where, cases, cells }) => ({
    label: printable(label),
    where,
    cases,
    cells: gridCells(cells, ranking),
  }));
}
