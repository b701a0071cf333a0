// Faults that every candidate would meet, which end a tuning as soon as it shows.
import { UserError } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import { plural } from '../../../common/text/wording.ts';
import { paramSettings } from '../../../model/runs/params.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import { shellWord } from '../../../reports/text/reproduce.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import { macroIn } from '../../../runner/programs/languages/flags/judge.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import { mentions } from '../../../runner/workspace/solutions/entry.ts';
import { marksOf } from '../../../runner/workspace/solutions/marks/index.ts';

/** A mistake in how the tuning was set up. Its runs are taken out of the history, unlike after other errors. */
export class TuningError extends UserError {
  constructor(message: string, hint?: string, option?: string) {
    super('tuning', message, hint, option);
  }
}

export interface Trial {
  run: Run;
  result: ResultRecord;
}

export function doesNotCompile({ solution, params, setup, buildLog }: BuiltEntry): TuningError {
  const values = setup.written ? ` with ${printable(paramSettings(params).join(' '))}` : '';
  return new TuningError(`${solution} does not compile${values}:\n${buildLog.trimEnd()}`);
}

export function changesNothing({ version, setup }: Run, name: string, evidence: string): TuningError {
  const macro = setup.build.build
    .flatMap((word) => macroIn(word) ?? [])
    .find((own) => mentions(version, own));
  const mark = marksOf(version).get(name);
  const cause = macro
    ? `. The build defines ${macro}, which may compile its ${mark ? 'use' : 'getenv'} away`
    : '';
  const remedy = mark
    ? `Remove its mark, or hold it with --param ${name}=${mark.value}.`
    : `Read the variable in every build, or mark the literal with a comment such as "tune: 1..9".`;
  return new TuningError(
    `${name} changes nothing: ${evidence}${cause}`,
    `${remedy} If only some cases use it, choose them with --where or --only.`,
    'param',
  );
}

export function checkJudged(trials: Trial[]): void {
  const [first] = trials;
  if (!first) return;
  const { run, result } = first;
  if (result.verdict === 'CE') throw doesNotCompile(run);
  if (trials.some((other) => other.result.verdict !== result.verdict)) return;
  if (result.verdict === 'JE')
    throw new TuningError(`${printable(result.case)} could not be judged: ${result.message}`);
  if (result.verdict === 'UNCHECKED') {
    throw new TuningError(
      `${printable(result.case)} has no answer, so a wrong output would count as a pass`,
      'Tune on cases that have answers.',
    );
  }
}

export function nothingPasses({ run, result }: Trial, cases: number): TuningError {
  const settings = paramSettings(run.params);
  const values = printable(settings.join(' '));
  const again = [
    run.solution,
    ...settings.flatMap((setting) => ['--param', setting]),
    ...(result.origin === 'seed' ? ['--seeds', `${result.seed}`] : ['--only', result.case]),
  ];
  return new TuningError(
    `no candidate passed any of the first ${plural(cases, 'case')}. ${values} got ${result.verdict} on ${printable(result.case)}: ${result.message}`,
    `Check the ranges. To see why: arbiter run ${again.map(shellWord).join(' ')}`,
  );
}
