// What a stress test came to.
import * as path from 'node:path';
import type { StressFindings } from '../../analysis/findings.ts';
import { printable } from '../../common/text/printable.ts';
import { formatBytes, formatDuration } from '../../common/text/units.ts';
import { plural } from '../../common/text/wording.ts';
import type { Conclusion } from './comparison/conclusion.ts';
import { printableFacts } from './run-facts.ts';

const SHRINKING_NOTES: Partial<Record<StressFindings['shrinking'], string>> = {
  'timed-out':
    'The time for shrinking ran out, so a smaller input may fail too. A longer --for gives it more.',
  interrupted: 'Interrupted before the shrinking was done.',
  'unknown-layout':
    'It was not shrunk, as the layout of the input is not clear. With a [validator] it would be.',
};

function concludeSearch(
  { tried, distinct, checked, timedOut, durationMs }: StressFindings,
  isStopped: boolean,
): Conclusion {
  if (tried === 0)
    return {
      tone: 'open',
      text: `${isStopped ? 'Stopped' : 'It ended'} before any case was tried.`,
      notes: [],
    };
  const cases = plural(tried, 'case') + (distinct < tried ? ` (${plural(distinct, 'distinct input')})` : '');
  const ending = timedOut
    ? ` The time ran out after ${formatDuration(durationMs)}; --for gives it more.`
    : '';
  return {
    tone: isStopped ? 'open' : checked ? 'good' : 'neutral',
    text: `${isStopped ? 'Stopped. ' : ''}No ${checked ? 'failure' : 'crash or time-out'} in ${cases}.${ending}`,
    notes: checked
      ? []
      : ['The outputs were not checked. Add --reference FILE or --checker FILE to find wrong answers too.'],
  };
}

export function concludeStress(findings: StressFindings, isStopped: boolean): Conclusion {
  const { tried, found, smallest, file, original, compilerLog, shrinking } = findings;
  if (compilerLog !== undefined) return { tone: 'bad', text: 'It does not compile.', notes: [] };
  if (!found || !smallest) return concludeSearch(findings, isStopped);
  const [before, after] = [found, smallest].map(({ input }) => formatBytes(input.length));
  const shrunk = before === after ? '' : `, and shrank it from ${before} to ${after}`;
  const saved = file === undefined ? '' : ` Saved as ${printable(file)}`;
  return {
    tone: 'bad',
    text: `Found ${smallest.result.verdict} in ${plural(tried, 'case')}${shrunk}.${saved}`,
    notes: printableFacts([
      SHRINKING_NOTES[shrinking],
      original !== undefined &&
        `No validator has checked the shrunk input, so later runs judge by its original, ${path.basename(original)}`,
    ]),
  };
}
