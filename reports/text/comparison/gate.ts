import type { Gate } from '../../../analysis/checks/gate.ts';
import { gainInterval, gainOf } from '../../../analysis/comparison/gain.ts';
import { printable } from '../../../common/text/printable.ts';
import { plural } from '../../../common/text/wording.ts';
import { formatChange, formatPercent } from '../format.ts';
import { describeGroupChanges, describePointsOfBoth } from '../points.ts';
import { printableFacts } from '../run-facts.ts';
import { markUnchecked } from '../unchecked.ts';
import type { Conclusion } from './conclusion.ts';
import { formatInterval, nameNewFailures } from './sentences.ts';

export function describeReasons({
  comparison: { newFailures, margin, exact, metric },
  dropped,
  reasons,
}: Gate): string[] {
  const allowance = [!exact && 'noise', margin > 0 && `the margin of ${formatPercent(margin)}`]
    .filter(Boolean)
    .join(' and ');
  const texts = {
    'new-failures': `${plural(newFailures.length, 'case')} that passed now ${newFailures.length === 1 ? 'fails' : 'fail'}`,
    worse:
      metric === 'points'
        ? 'it earns fewer points'
        : `the score is worse${allowance && ` by more than ${allowance}`}`,
    dropped: `${plural(dropped.length, 'case')} dropped (--strict)`,
    undecided: 'the noise leaves it undecided (--fail-on)',
  };
  return reasons.map((reason) => texts[reason]);
}

export function describeOutliers({ outliers }: Gate): string[] {
  return printableFacts([
    outliers.length > 0 && `Left out of the change, as the repeats lie far apart: ${outliers.join(', ')}.`,
  ]);
}

export function concludeGate(gate: Gate): Conclusion {
  const { comparison } = gate;
  const reasons = describeReasons(gate);
  const { candidate, pairs, metric, exact, interval, change } = comparison;
  const name = printable(`${candidate.run.problem}/${candidate.run.solution}`);
  if (pairs.length === 0)
    return { tone: 'open', text: `${name} has no case in common with its baseline.`, notes: [] };
  const mark = markUnchecked(candidate.run.setup.rules);
  const cases =
    plural(pairs.length, 'case') +
    (mark ? ` with ${mark}` : '') +
    (gate.isSideBySide ? ', measured side by side' : '');
  const figure =
    metric === 'score'
      ? `${formatChange(gainOf(change ?? 0, comparison))} on ${cases} (${exact ? 'exact' : `interval ${formatInterval(gainInterval(interval, comparison))}`})`
      : printableFacts([
          `${cases} checked`,
          describePointsOfBoth(comparison),
          describeGroupChanges(comparison),
        ]).join(', ');
  const notes = [...nameNewFailures(comparison), ...describeOutliers(gate)];
  return reasons.length > 0
    ? { tone: 'bad', text: `Regression: ${name}: ${reasons.join('; ')}. ${figure}.`, notes }
    : { tone: 'good', text: `No regression: ${name}: ${figure}.`, notes };
}
