import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { GenOptions } from '../../api/types/options.ts';
import { plural, printable } from '../../common/text/printable.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { optionsOf, present } from '../present.ts';

export function main(
  arbiter: Core,
  problem: string | undefined,
  flags: Flags<Omit<GenOptions, 'problem'>>,
): Promise<ExitCode> {
  return present(arbiter, arbiter.gen({ ...optionsOf(flags), problem }), flags, {
    render: (result) =>
      `Wrote ${plural(result.files.length, 'case')} to ${printable(detailsOf(result).folder)}`,
  });
}
