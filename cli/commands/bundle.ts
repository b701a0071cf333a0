import { printable } from '../../common/text/printable.ts';
import { formatBytes } from '../../common/text/units.ts';
import { plural } from '../../common/text/wording.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('bundle', {
  progress: 'none',
  render({ out, bytes, files }) {
    if (out !== null)
      return `Wrote ${printable(out)}: ${formatBytes(bytes.length)}, with ${plural(files.length, 'library file')}.`;
    process.stdout.write(bytes);
    return '';
  },
  exitCode: ({ bytes, limitBytes }) => (bytes.length <= limitBytes ? ExitCode.ok : ExitCode.failed),
});
