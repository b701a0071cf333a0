import type { Judgement } from '../problem.ts';
import { lastWords, type Reply, textOf } from './reply.ts';

export function readExitCodeReply({ code, stdout, stderr }: Reply): Judgement {
  if (code === 0) return { verdict: 'AC' };
  return {
    verdict: 'WA',
    message: lastWords(textOf(stderr), textOf(stdout)) || `the checker gave exit code ${code}`,
  };
}
