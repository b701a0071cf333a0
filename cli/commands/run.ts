import { UserError } from '../../common/user-error.ts';
import { standingOf } from '../../reports/analysis/summary.ts';
import { runJson } from '../../reports/export/json.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { readRuns } from '../../runner/history/read-runs.ts';
import { RunAll } from '../../runner/schedule/run-all.ts';
import { type Context, withContext } from '../context.ts';
import { EXIT_CODE_FOR, ExitCode } from '../exit-code.ts';
import { describeSkipped, judge } from '../judging.ts';
import { print, printJson, warn } from '../output.ts';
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
  const batch = await judge(
    context,
    { purpose, options, entries, listener, onOutput: live?.onOutput },
    async (started) => {
      await started.play(new RunAll(await started.enter(entries), options.failFast));
      return started;
    },
  );

  const runs = readRuns(
    context.history,
    batch.runs.map(({ id }) => id),
  );
  for (const skipped of batch.skipped) warn(describeSkipped(skipped));
  if (runs.length === 0 && !batch.interrupted) throw new UserError('nothing ran: every solution was skipped');
  if (options.json) printJson({ runs: runs.map(runJson), skipped: batch.skipped });
  else if (live) live.conclude(runs);
  else if (runs.length > 0) print(renderRuns(runs, context.screen()));
  return batch.interrupted ? ExitCode.interrupted : EXIT_CODE_FOR[standingOf(runs)];
}

export function main(names: string[], options: RunOptions): Promise<ExitCode> {
  return withContext((context) => run(context, names, options));
}
