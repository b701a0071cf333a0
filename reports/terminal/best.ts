// What `best` ends with: one version, how sure that is, and what it ran.
import chalk from 'chalk';
import type { BestFindings } from '../../analysis/findings.ts';
import { versionId } from '../../common/text/version-id.ts';
import { plural } from '../../common/text/wording.ts';
import { paramsNamed } from '../../model/runs/params.ts';
import { describeCertainty, describeRaceEnd } from '../text/race.ts';
import { commandLine, pathFrom } from '../text/reproduce.ts';
import type { Screen } from './layout/screen.ts';
import { lines, paragraphs } from './layout/style.ts';
import { renderRanking } from './ranking.ts';
import { describeRestored, renderBestChoice } from './standing.ts';

const ROWS_SHOWN = 8;

export function renderBest(findings: BestFindings, screen: Screen): string {
  const { margin, restored } = findings;
  const { ranking, best } = findings.choice;
  const hidden = ranking.rows.length - ROWS_SHOWN;
  const name = `${pathFrom(screen, best.run.path)}@best`;
  return paragraphs([
    lines([
      renderRanking({ ...ranking, rows: ranking.rows.slice(0, ROWS_SHOWN) }),
      hidden > 0 && chalk.dim(`… and ${plural(hidden, 'more version')}`),
    ]),
    lines([renderBestChoice(findings.choice, screen), describeCertainty(ranking, margin)]),
    lines([
      ...describeRaceEnd(findings),
      restored === null
        ? !screen.isCurrent(best.run) &&
          `To bring it back: ${chalk.cyan(commandLine(screen, ['restore', name]))}`
        : describeRestored(
            restored,
            versionId(best.run.version),
            paramsNamed(best.run.params, (own) => best.run.setup.written?.names.includes(own) ?? false),
          ),
    ]),
  ]);
}
