import { printable } from '../common/printable.ts';
import type { Findings } from '../reports/analysis/report.ts';
import { displayPath } from '../runner/files.ts';
import type { Context } from './context.ts';
import type { JudgingOptions } from './flags.ts';
import { print } from './output.ts';

/** `--report`. The renderers are large, and are loaded only for it. */
export async function reportIfAsked(
  context: Context,
  { report, json }: JudgingOptions,
  findings: Findings,
): Promise<void> {
  if (!report) return;
  const { writeReport } = await import('./write-report.ts');
  print(
    `\nReport: ${printable(displayPath(writeReport(context, findings)))}`,
    json ? process.stderr : process.stdout,
  );
}
