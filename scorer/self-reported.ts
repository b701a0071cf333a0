// A score that the solution prints itself. Nothing checks it, or the output.
import type { Judgement, Problem } from './problem.ts';
import { readScoreLineReply, type ScoreLineOptions, UNCLEAR_COMMA } from './replies/score-line.ts';

export type SelfReportedOptions = Pick<ScoreLineOptions, 'pattern' | 'failScore' | 'comma'>;

/** Every result with such a score carries it as its warning. */
const UNCHECKED_SCORE = 'unchecked: the solution reports its own score';

const NOTHING = Buffer.alloc(0);

export function selfReportedProblem({ pattern, failScore, comma }: SelfReportedOptions): Problem {
  return {
    score({ output, stderr = NOTHING }): Judgement {
      const reply = { code: 0, stdout: output, stderr, files: new Map() };
      const { score, message = '' } = readScoreLineReply(reply, { pattern, comma });
      // What would be a checker's fault is the solution's here, unless a setting is missing.
      if (score === undefined)
        return {
          verdict: message.endsWith(UNCLEAR_COMMA) ? 'JE' : 'WA',
          message: message.replace('the checker', 'the solution'),
        };
      if (score === failScore)
        return { verdict: 'WA', message: `the solution reported the failing score ${score}` };
      return { verdict: 'AC', score, warning: UNCHECKED_SCORE };
    },
  };
}
