import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { RestoreOptions } from '../../api/types/options.ts';
import { describeRestored, renderBestChoice } from '../../reports/terminal/standing.ts';
import { lines } from '../../reports/terminal/style.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, solution: string, flags: Flags<RestoreOptions>): Promise<ExitCode> {
  return present(arbiter, arbiter.restore({ ...optionsOf(flags), solution }), flags, {
    render(result, screen) {
      const { files, version } = result;
      const choice = detailsOf(result);
      return lines([describeRestored(files, version), choice && renderBestChoice(choice, screen)]);
    },
  });
}
