import { formatDuration } from '../../common/text/units.ts';
import type { CalibrateDocument } from '../../reports/json/types/documents.ts';
import { lines } from '../../reports/terminal/layout/style.ts';
import { invocation } from '../output/invocation.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

function renderScale({ site, scale, hereMs, judgeMs, kinds }: NonNullable<CalibrateDocument['set']>): string {
  const byKind = kinds.map((kind) => `${kind.name} ${kind.scale}`).join(', ');
  return lines([
    hereMs !== null &&
      judgeMs !== null &&
      `The program takes ${formatDuration(hereMs)} here, and ${formatDuration(judgeMs)} on the judge.`,
    `This machine's time scale for ${site ?? 'the problems here that name no site'} is now ${scale}: a limit of 2 s becomes ${formatDuration(2000 * scale)}.`,
    hereMs !== null &&
      `One factor is rough. ${byKind ? `By kind of work, it is: ${byKind}.` : 'To see how rough, give --judge-ms the line that the program prints.'}`,
  ]);
}

export const main = commandFor('calibrate', {
  isInterruptible: true,
  render({ language, program, set }) {
    if (set) return renderScale(set);
    const next = [
      ...invocation,
      'calibrate',
      ...(language === 'cpp' ? [] : ['--language', language]),
      '--judge-ms',
      'WHAT_IT_PRINTS',
    ];
    print(`Run this in the site's custom test. Then: ${next.join(' ')}\n`, process.stderr);
    return program.trimEnd();
  },
});
