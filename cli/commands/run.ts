import { UserError } from '../../common/user-error.ts';
import { standingOf } from '../../reports/analysis/summary.ts';
import { runJson } from '../../reports/export/json.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { type Context, withContext } from '../context.ts';
import { EXIT_CODE_FOR, ExitCode } from '../exit-code.ts';
import { judgeAll } from '../judging.ts';
import { print, printJson } from '../output.ts';
import { reportIfAsked } from '../report-flag.ts';
import { inputView } from '../run-input.ts';
import { planRun, type RunOptions } from '../run-plans.ts';
import { outputSaver } from '../save-outputs.ts';

async function run(context: Context, names: string[], given: RunOptions): Promise<ExitCode> {
  const { options, ...planned } = await planRun(context, names, given);
  const onSave = options.watch ? await import('../watch-steps.ts') : undefined;
  const entries = planned.entries.map((entry) => onSave?.withFailuresFirst(context, entry) ?? entry);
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

  if (interrupted && onSave) return ExitCode.interrupted;
  if (options.json) printJson({ runs: runs.map(runJson), skipped });
  else if (live) live.conclude(runs);
  else if (runs.length > 0) print(renderRuns(runs, context.screen()));
  if (onSave) print(onSave.renderChangeSinceLastVersion(context, runs));
  await reportIfAsked(context, options, { runs });
  return interrupted ? ExitCode.interrupted : EXIT_CODE_FOR[standingOf(runs)];
}

export async function main(names: string[], options: RunOptions): Promise<ExitCode> {
  const once = (context: Context): Promise<ExitCode> => run(context, names, options);
  if (options.watch && options.input === '-')
    throw new UserError('--watch needs --input to be a file, as stdin can be read only once');
  return options.watch
    ? (await import('../watch.ts')).runOnEverySave(names, options, once)
    : withContext(once);
}
