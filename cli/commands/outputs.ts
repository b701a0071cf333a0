import chalk from 'chalk';
import { printable } from '../../common/text/printable.ts';
import { listFirst, plural } from '../../common/text/wording.ts';
import { paramSettings } from '../../model/runs/params.ts';
import type { OutputsDocument } from '../../reports/json/types/documents.ts';
import { lines } from '../../reports/terminal/layout/style.ts';
import { headed } from '../../reports/terminal/layout/table.ts';
import { formatScore } from '../../reports/text/format.ts';
import { ExitCode } from '../exit-code.ts';
import { commandFor } from '../output/present.ts';

function madeBy({ solution, version, params, warmStart }: OutputsDocument['outputs'][number]): string {
  const name = version === null ? `${solution} (recorded)` : `${solution}@${version}`;
  return printable([name, ...paramSettings(params), ...(warmStart ? ['(warm start)'] : [])].join(' '));
}

export const main = commandFor('outputs', {
  isInterruptible: true,
  render: ({ outputs, missing, total, out, kept }) =>
    lines([
      outputs.length > 0 &&
        headed(
          ['case', 'score', 'run', 'made by'],
          outputs.map((output) => [
            printable(output.case),
            formatScore(output.score),
            `${output.run}`,
            madeBy(output),
          ]),
          'lrrl',
        ),
      total !== null && chalk.bold(`Total: ${formatScore(total)}`),
      missing.length > 0 &&
        chalk.red(`No accepted output is stored for ${printable(listFirst(missing, 5))}.`),
      out !== null && `Wrote ${plural(outputs.length - kept.length, 'output')} to ${printable(out)}.`,
      kept.length > 0 &&
        `It keeps ${plural(kept.length, 'better file')} of its own, so it scores better than this list.`,
    ]),
  exitCode: ({ missing }) => (missing.length > 0 ? ExitCode.failed : ExitCode.ok),
});
