// What `best` ends with: one version, how sure that is, and what it ran.
import chalk from 'chalk';
import type { BestFindings } from '../../analysis/findings.ts';
import { sum } from '../../common/collections.ts';
import { versionId } from '../../common/text/version-id.ts';
import { listFirst, plural } from '../../common/text/wording.ts';
import { formatPercent } from '../text/format.ts';
import { versionLabel } from '../text/ranking.ts';
import { commandLine, pathFrom } from '../text/reproduce.ts';
import type { Screen } from './layout/screen.ts';
import { lines, paragraphs } from './layout/style.ts';
import { renderRanking } from './ranking.ts';
import { describeRestored, renderBestChoice } from './standing.ts';

const ROWS_SHOWN = 8;

const STOPS = {
  futile:
    'The cases that are left are unlikely to change the order. To be sure, the same command goes on with them.',
  budget: 'The budget ran out. The same command goes on from here.',
  interrupted: 'Interrupted. The same command goes on from here.',
};

function describeCertainty({ choice: { ranking }, margin }: BestFindings): string | false {
  const { rivals, rows, measure } = ranking;
  if (rows.length === 1) return 'It is the only version with a result.';
  if (measure !== 'score')
    return (
      rivals.length === 0 &&
      (rows[1]?.rank === 1 ? 'It ties for first on verdicts. For speed, use compare.' : 'That is settled.')
    );
  if (rivals.length === 0)
    return `That is settled: with about 95% confidence, no other version is better by more than ${formatPercent(margin)}.`;
  const reach = Math.max(...rivals.map((rival) => rival.reach));
  return Number.isFinite(reach) && `Another version could be better by ${formatPercent(reach)} at most.`;
}

function describeWork({ runs }: BestFindings): string {
  const busiest = runs.toSorted((left, right) => right.results.length - left.results.length);
  const total = sum(runs.map(({ results }) => results.length));
  if (total === 0) return 'It ran nothing.';
  const counts = busiest.map((run) => `${run.results.length} of ${versionLabel(run)}`);
  return `It ran ${plural(total, 'case')}: ${listFirst(counts, ROWS_SHOWN)}. The rest is from the history.`;
}

export function renderBest(findings: BestFindings, screen: Screen): string {
  const { stopReason, restored } = findings;
  const { ranking, best } = findings.choice;
  const hidden = ranking.rows.length - ROWS_SHOWN;
  const name = `${pathFrom(screen, best.run.path)}@best`;
  return paragraphs([
    lines([
      renderRanking({ ...ranking, rows: ranking.rows.slice(0, ROWS_SHOWN) }),
      hidden > 0 && chalk.dim(`… and ${plural(hidden, 'more version')}`),
    ]),
    lines([renderBestChoice(findings.choice, screen), describeCertainty(findings)]),
    lines([
      describeWork(findings),
      stopReason !== 'settled' && stopReason !== 'no-cases' && STOPS[stopReason],
      restored === null
        ? !screen.isCurrent(best.run) &&
          `To bring it back: ${chalk.cyan(commandLine(screen, ['restore', name]))}`
        : describeRestored(restored, versionId(best.run.version)),
    ]),
  ]);
}
