import type { History } from '../../../runner/history/history.ts';
import { findRuns, readSettings } from '../../../runner/history/read-runs.ts';
import { readResults } from '../../../runner/history/results/read.ts';
import { sortRuns } from './runs.ts';

/**
 * The cases that these tunings searched or compared on. Checking that a winner passes a case reads no score, so it
 * does not count.
 */
export function lookedAt(history: History, batches: number[]): { names: Set<string>; inputs: Set<string> } {
  const [names, inputs] = [new Set<string>(), new Set<string>()];
  for (const batch of batches) {
    const settings = readSettings(history, batch, 'tune');
    if (!settings) continue;
    const headers = findRuns(history, { batch, withTrials: true }).toReversed();
    // The defaults and the winner meet the same held-out cases, and the bins' winners some of those.
    const { base, defaults, candidates } = sortRuns(headers, settings, ({ planned }) => planned);
    for (const { id } of [base, defaults, ...candidates]) {
      for (const result of readResults(history, id)) {
        names.add(result.case);
        inputs.add(result.input);
      }
    }
  }
  return { names, inputs };
}
