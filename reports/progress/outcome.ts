// What a finished operation came to, in a sentence.
import { sum } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import type { CompareDocument, StressDocument, TuneDocument } from '../json/types/documents.ts';
import { type Conclusion, TONES } from '../text/comparison/conclusion.ts';
import type { Activity } from './activity.ts';

function ofStress({ compiled, found, checked, tried, result, file }: StressDocument): Conclusion {
  const cases = plural(tried, 'case');
  if (!compiled) return { tone: 'bad', text: 'It does not compile.', notes: [] };
  if (found && result) {
    const notes = [result.message, file === null ? '' : `Saved as ${file}`].filter(Boolean).map(printable);
    return { tone: 'bad', text: `Found ${result.verdict} in ${cases}.`, notes };
  }
  if (checked) return { tone: 'good', text: `No failure in ${cases}.`, notes: [] };
  const notes = ['The outputs were not checked. Give a reference to find wrong answers too.'];
  return { tone: 'neutral', text: `No crash or time-out in ${cases}.`, notes };
}

function ofComparison({ comparisons: [first, ...others] }: CompareDocument): Conclusion | null {
  if (!first) return null;
  return { tone: TONES[first.decision], text: first.sentence, notes: others.map(({ sentence }) => sentence) };
}

function ofTuning({ tuning }: TuneDocument): Conclusion | null {
  return tuning && { tone: tuning.gain === null ? 'open' : 'good', text: tuning.sentence, notes: [] };
}

function ofRuns({ runs, status }: Activity): Conclusion | null {
  if (runs.length === 0) return null;
  const [done, failed] = [sum(runs.map((run) => run.done)), sum(runs.map((run) => run.failed))];
  const ran = plural(done, 'case');
  if (failed > 0) return { tone: 'bad', text: `${failed} of ${ran} failed.`, notes: [] };
  if (status === 'cancelled') return { tone: 'open', text: `Stopped after ${ran}.`, notes: [] };
  return { tone: 'good', text: `Ran ${ran} with no unexpected failure.`, notes: [] };
}

/** The event's result is rendered on first use, so a run's, which may be large, is left alone. */
export function outcomeOf(activity: Activity, finished: { result: unknown }): Conclusion | null {
  if (activity.operation === 'stress') return ofStress(finished.result as StressDocument);
  if (activity.operation === 'compare') return ofComparison(finished.result as CompareDocument);
  if (activity.operation === 'tune') return ofTuning(finished.result as TuneDocument);
  // The verdict of a check or a validation is more than its cases' verdicts.
  return activity.operation === 'run' ? ofRuns(activity) : null;
}
