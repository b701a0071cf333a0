// Where a version stands: the end of `run`, and of `restore NAME@best`.
import chalk from 'chalk';
import { regressionReasons } from '../../analysis/checks/regression.ts';
import { type Comparison, showsAnything } from '../../analysis/comparison/comparison.ts';
import type { BestChoice, RunProgress } from '../../analysis/findings.ts';
import { printable } from '../../common/text/printable.ts';
import { type Params, paramSettings } from '../../model/runs/params.ts';
import { versionId } from '../../common/text/version-id.ts';
import { plural } from '../../common/text/wording.ts';

import { asBuilt } from '../../model/runs/records.ts';
import { labelAmong } from '../text/labels.ts';
import { describeLead, describeOpenLead, rankingCaveats, versionLabel } from '../text/ranking.ts';
import { againstOtherBest, describeStanding } from '../text/standing.ts';
import { renderHeadline } from './comparison.ts';
import type { Screen } from './layout/screen.ts';
import { lines } from './layout/style.ts';

export function describeRestored(files: string[], version: string, marked: Params): string {
  const values = paramSettings(marked).join(' ');
  return printable(
    files.length === 0
      ? 'It is that version already.'
      : `Restored ${files.join(', ')} to version ${version}${values && `, with ${values} written in`}.`,
  );
}

export function renderBestChoice(choice: BestChoice, screen: Screen): string {
  const { ranking, best, againstRunnerUp } = choice;
  const params = printable(paramSettings(asBuilt(best.run).params).join(' '));

  return lines([
    `${versionLabel(best.run)} ranks first of ${plural(ranking.rows.length, 'stored version')}, with ${describeLead(best, ranking)}.`,
    best.failures > 0 && chalk.red(`It has failed ${plural(best.failures, 'case')}.`),
    params && `It ran with ${params}, which the source does not mark, so restore does not write it in.`,
    againstRunnerUp && `Against the runner-up: ${renderHeadline(againstRunnerUp)}`,
    ...rankingCaveats(ranking),
    describeOpenLead(ranking, screen),
  ]);
}

/** The lines that close `run`. */
export function renderProgress(progress: RunProgress, isAlone: boolean): string {
  const { run, againstPrevious } = progress;
  const againstBest = againstOtherBest(progress);
  const source = ({ base }: Comparison): string => chalk.dim(` (version ${versionId(base.run.version)})`);
  const place = describeStanding(progress);
  const subject = isAlone ? 'It' : labelAmong(run, []);
  return lines([
    againstPrevious &&
      showsAnything(againstPrevious) &&
      renderHeadline(againstPrevious) + source(againstPrevious),
    againstPrevious &&
      regressionReasons(againstPrevious).length > 0 &&
      chalk.red(
        `That is a regression${againstPrevious.newFailures.length > 0 ? `: ${plural(againstPrevious.newFailures.length, 'new failure')}` : ''}.`,
      ),
    againstBest && renderHeadline(againstBest) + source(againstBest),
    place && `${subject} ${place.text}${place.isBest ? chalk.green(': the best so far') : ''}.`,
  ]);
}
