// `best`: runs the leading versions against each other until the ranking's first place is settled.
import * as path from 'node:path';
import { DEFAULT_MARGINS } from '../../../analysis/comparison/comparison.ts';
import type { BestFindings } from '../../../analysis/findings.ts';
import { firstUnjudged } from '../../../analysis/summary.ts';
import { parseBudget } from '../../../analysis/tuning/budget.ts';
import { forOption, UserError } from '../../../common/errors/user-error.ts';
import { bestDocument } from '../../../reports/json/rankings.ts';
import { describeOutdated } from '../../../reports/text/ranking.ts';
import type { Checked } from '../../options/index.ts';
import { openBatch, warnIfUnjudged } from '../../scope/batch.ts';
import { Scope } from '../../scope/scope.ts';
import { explainBest } from '../../versions/best-choice.ts';
import { lostToNewScorer } from '../../versions/problem-history.ts';
import { writeVersion } from '../restore.ts';
import { planRace } from './plan.ts';
import { Race } from './race.ts';

export const toJson = bestDocument;

export async function perform(scope: Scope, options: Checked<'best'>): Promise<BestFindings> {
  const { margin, budget: given } = options;
  const budget = given === undefined ? undefined : forOption('budget', () => parseBudget(given));
  const plan = await planRace(scope, options);
  const outdated = describeOutdated(lostToNewScorer(plan.readHistory()));
  if (outdated) scope.warn(outdated);

  const batch = await openBatch(scope, {
    purpose: 'best',
    options,
    entries: [plan.entryOf(plan.latest)],
    shuffleSeed: plan.shuffleSeed,
  });
  const race = new Race(scope, plan, batch, { margin, budget });
  const { history, ranking, end } = await race.run();
  batch.finish({ margin });
  const runs = batch.records();
  warnIfUnjudged(scope, firstUnjudged(runs));
  const [leader] = ranking.rows;
  if (!leader)
    throw new UserError(
      'no-version',
      `no version of ${history.rules.name} compiles and has a result to rank`,
      outdated,
    );
  const choice = explainBest(scope, { history, ranking, best: leader });
  const restored =
    options.restore && end !== 'interrupted' ? writeVersion(scope, await plan.solutionOf(leader.run)) : null;
  const file = scope.display(path.resolve(scope.workspace.root, leader.run.path));
  return {
    runs,
    choice,
    path: file,
    margin: margin ?? DEFAULT_MARGINS.score,
    ran: race.spent,
    stopReason: end,
    restored,
  };
}
