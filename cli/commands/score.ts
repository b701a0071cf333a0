import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { MatchingOptions } from '../../api/types/options.ts';
import { renderJudgement } from '../../reports/terminal/case.ts';
import { isFailure } from '../../scorer/problem.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { optionsOf, present } from '../present.ts';

export function main(
  arbiter: Core,
  problem: string,
  input: string,
  output: string,
  answer: string | undefined,
  flags: Flags<MatchingOptions>,
): Promise<ExitCode> {
  return present(arbiter, arbiter.score({ ...optionsOf(flags), problem, input, output, answer }), flags, {
    render: (result) => renderJudgement(detailsOf(result)),
    exitCode({ verdict }) {
      if (verdict === 'JE') return ExitCode.error;
      return isFailure(verdict) ? ExitCode.failed : ExitCode.ok;
    },
  });
}
