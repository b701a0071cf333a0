import type { Core } from '../../api/session/core.ts';
import type { ReportOptions } from '../../api/types/options.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { displayPath } from '../../common/text/paths.ts';
import { printable } from '../../common/text/printable.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, solutions: string[], flags: Flags<ReportOptions>): Promise<ExitCode> {
  if (flags.out === '-' && flags.json)
    throw new UserError(
      'invalid-option',
      'out - and --json both need stdout: give one or the other',
      undefined,
      'out',
    );
  return present(arbiter, arbiter.report({ ...optionsOf(flags), solutions }), flags, {
    render(result, { cwd }) {
      if (result.text === undefined) return printable(displayPath(cwd, result.path));
      process.stdout.write(result.text);
      return '';
    },
  });
}
