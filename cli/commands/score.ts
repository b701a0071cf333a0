import { renderJudgement } from '../../reports/terminal/case.ts';
import { isFailure } from '../../scorer/problem.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('score', {
  render: renderJudgement,
  exitCode({ verdict }) {
    if (verdict === 'JE') return ExitCode.error;
    return isFailure(verdict) ? ExitCode.failed : ExitCode.ok;
  },
});
