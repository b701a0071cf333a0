import { NO_BYTES } from '../common/bytes.ts';
import type { InProcessKind, OptionsOf } from './kind-entry.ts';
import type { Attempt, Judgement, Problem } from './problem.ts';
import { outputSuffix, textOf } from './replies/reply.ts';
import { readScoreLine, SCORE_LINE_SETTINGS } from './replies/score-line.ts';

/** The warning on every result with a self-reported score. */
export const UNCHECKED_SCORE = 'unchecked: the solution reports its own score';

function judge(
  { output, stderr = NO_BYTES }: Attempt,
  options: OptionsOf<typeof SCORE_LINE_SETTINGS>,
): Judgement {
  const line = readScoreLine([textOf(stderr), textOf(output)], options, 'solution');
  if (!line)
    return {
      verdict: 'WA',
      message: `the solution printed no score line${outputSuffix({ stdout: output, stderr })}`,
    };
  if ('fault' in line) return { verdict: line.lacksSetting ? 'JE' : 'WA', message: line.fault };
  if (line.score === options.failScore)
    return { verdict: 'WA', message: `the solution reported the failing score ${line.score}` };
  return { verdict: 'AC', score: line.score, warning: UNCHECKED_SCORE };
}

export const selfReportedKind = {
  description: 'Takes the score that the solution prints. Nothing checks that score, or the output.',
  settings: SCORE_LINE_SETTINGS,
  revision: 1,
  givesScores: true,
  isSelfReported: true,
  problem: (options): Problem => ({ score: (attempt) => judge(attempt, options) }),
} satisfies InProcessKind<typeof SCORE_LINE_SETTINGS>;
