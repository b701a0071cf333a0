import { tuningJson } from '../../reports/export/tuning-json.ts';
import {
  renderRace,
  renderRound,
  renderSpace,
  renderSplit,
  renderTuning,
} from '../../reports/terminal/tuning.ts';
import type { Batch } from '../../runner/schedule/batch.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { judge } from '../judging.ts';
import { redraws } from '../live-view.ts';
import { print, printJson, warn } from '../output.ts';
import { commandFindings } from '../report-findings.ts';
import { reportIfAsked } from '../report-flag.ts';
import { planTuning, resumeTuning, type TuneOptions } from '../tune-plan.ts';
import { Tuner } from '../tuner.ts';

async function tune(context: Context, name: string | undefined, given: TuneOptions): Promise<ExitCode> {
  const { entries, settings, options } = given.resume
    ? resumeTuning(context, name, given)
    : await planTuning(context, name, given);
  const [heldOut = 0, searched = 0] = entries.map(({ plan }) => plan.cases.length);
  print(
    `${renderSpace(settings.space, entries[0]?.params ?? {})}\n${renderSplit(searched, heldOut)}\n`,
    process.stderr,
  );

  let tuner: Tuner | undefined;
  const onRound = (): void => {
    if (!redraws(process.stderr)) print(renderRound(settings, tuner?.spent ?? 0), process.stderr);
  };
  const play = async (batch: Batch): Promise<Batch> => {
    const runs = await batch.enter(entries);
    if (runs.length > 0) await (tuner = new Tuner(context, batch, settings, runs)).play(onRound);
    return batch;
  };
  const status = (): string => renderRace(settings, tuner?.spent ?? 0);
  const { runs, interrupted } = await judge(
    context,
    { purpose: 'tune', options, entries, shuffleSeed: settings.seed, status, quiet: true },
    play,
  );

  const findings = runs[0] && commandFindings(context, runs[0].id);
  if (options.json) printJson({ tuning: findings?.tuning ? tuningJson(findings.tuning) : null });
  else if (findings?.tuning) print(renderTuning(findings.tuning, context.screen()));
  if (findings) await reportIfAsked(context, options, findings);
  if (interrupted) return ExitCode.interrupted;
  const unjudged =
    tuner?.unjudged ??
    findings?.runs.flatMap(({ results }) => results).find(({ verdict }) => verdict === 'JE');
  if (unjudged) warn(`some cases could not be judged, such as ${unjudged.case}: ${unjudged.message}`);
  return unjudged ? ExitCode.error : ExitCode.ok;
}

export function main(name: string | undefined, options: TuneOptions): Promise<ExitCode> {
  return withContext((context) => tune(context, name, options));
}
