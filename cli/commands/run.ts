import { standingOf } from '../../reports/analysis/summary.ts';
import { runJson } from '../../reports/export/json.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { type Context, withContext } from '../context.ts';
import { EXIT_CODE_FOR, ExitCode } from '../exit-code.ts';
import { judgeAll } from '../judging.ts';
import { print, printJson } from '../output.ts';
import { inputView } from '../run-input.ts';
import { planRun, type RunOptions } from '../run-plans.ts';
import { outputSaver } from '../save-outputs.ts';

async function run(context: Context, names: string[], given: RunOptions): Promise<ExitCode> {
  const { entries, options } = await planRun(context, names, given);
  if (entries.length === 0) {
    if (options.json) printJson({ runs: [], skipped: [] });
    else print('There are no failures to run again.');
    return ExitCode.ok;
  }
  const live = options.input === undefined ? undefined : inputView(options);
  const listener =
    options.saveOutputs === undefined
      ? undefined
      : outputSaver(options.saveOutputs, entries, context.workspace.root);
  const purpose = live ? 'input' : 'run';
  const judging = { purpose, options, entries, listener, onOutput: live?.onOutput } as const;
  const { runs, skipped, interrupted } = await judgeAll(context, judging, options.failFast);

  if (options.json) printJson({ runs: runs.map(runJson), skipped });
  else if (live) live.conclude(runs);
  else if (runs.length > 0) print(renderRuns(runs, context.screen()));
  return interrupted ? ExitCode.interrupted : EXIT_CODE_FOR[standingOf(runs)];
}

export function main(names: string[], options: RunOptions): Promise<ExitCode> {
  return withContext((context) => run(context, names, options));
}
