import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { BundleOptions } from '../../api/types/bundle.ts';
import { plural, printable } from '../../common/text/printable.ts';
import { formatBytes } from '../../common/text/units.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, solution: string, flags: Flags<BundleOptions>): Promise<ExitCode> {
  return present(arbiter, arbiter.bundle({ ...optionsOf(flags), solution }), flags, {
    progress: 'none',
    render(result) {
      const { out, bytes, files } = result;
      if (out !== null)
        return `Wrote ${printable(out)}: ${formatBytes(bytes)}, with ${plural(files.length, 'library file')}.`;
      process.stdout.write(detailsOf(result));
      return '';
    },
    exitCode: ({ fits }) => (fits ? ExitCode.ok : ExitCode.failed),
  });
}
