import { printable } from '../../common/text/printable.ts';
import { renderJudgement } from '../../reports/terminal/case.ts';
import { lines } from '../../reports/terminal/layout/style.ts';
import { formatScore } from '../../reports/text/format.ts';
import { isFailure } from '../../scorer/problem.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('score', {
  progress: 'none',
  render: ({ recorded, ...judgement }) =>
    lines([
      renderJudgement(judgement),
      recorded &&
        `Recorded as run ${recorded.run}, on case ${printable(recorded.case)}${recorded.bestBefore === null ? '' : `, whose best was ${formatScore(recorded.bestBefore)}`}.`,
    ]),
  exitCode({ verdict }) {
    if (verdict === 'JE') return ExitCode.error;
    return isFailure(verdict) ? ExitCode.failed : ExitCode.ok;
  },
});
