// The command that runs one case again, as it ran, from where the user stands.
import * as path from 'node:path';
import { flagName } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { type Options, pickOptions } from '../../model/options/option.ts';
import { JUDGING_OPTIONS, type JudgingFlags, MATCHING_OPTIONS } from '../../model/options/stored.ts';
import { genArgsOf } from '../../model/problem/gen-args.ts';
import { paramSettings } from '../../model/runs/params.ts';
import type { ResultRecord, RunHeader } from '../../model/runs/records.ts';
import { formatTolerance } from '../../scorer/tokens.ts';

export interface CommandContext {
  root: string;
  /** The folder that paths are relative to. */
  cwd: string;
  /** The command up to its first own argument, such as `arbiter -C contest`. */
  program: string[];
  /** Whether the file on disk is still this run's version. */
  isCurrent(run: RunHeader): boolean;
}

/** The context for a command that is read elsewhere, and so starts from the workspace's root. */
export const FROM_ROOT: CommandContext = {
  root: '.',
  cwd: '.',
  program: ['arbiter'],
  isCurrent: () => false,
};

export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word) || /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const bytes = [...Buffer.from(word)].map((byte) =>
    /[\w ./-]/.test(String.fromCharCode(byte))
      ? String.fromCharCode(byte)
      : `\\x${byte.toString(16).padStart(2, '0')}`,
  );
  return `$'${bytes.join('')}'`;
}

export function commandLine(context: CommandContext, words: string[]): string {
  return [...context.program, ...words].map(shellWord).join(' ');
}

export function pathFrom(context: CommandContext, fromRoot: string): string {
  return (path.relative(context.cwd, path.resolve(context.root, fromRoot)) || '.').replace(/^-/, './-');
}

/** The flags that would give these options. `declared` tells which are on by default, and so have a `--no-` flag. */
export function optionWords(
  options: Record<string, string | number | boolean | string[] | undefined>,
  declared: Options = {},
): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (value === false && declared[name]?.default === true) return flagName(`no-${name}`);
    if (value === undefined || value === false) return [];
    if (value === true) return flagName(name);
    return [value]
      .flat()
      .flatMap((one) => [flagName(name), typeof one === 'number' ? formatTolerance(one) : one]);
  });
}

export function matchingWords(flags: JudgingFlags): string[] {
  return optionWords(pickOptions(MATCHING_OPTIONS, flags));
}

export function solutionWords(run: RunHeader, context: CommandContext): string[] {
  const { problem, cases, ...others } = pickOptions(JUDGING_OPTIONS, run.setup.flags);
  return [
    pathFrom(context, run.path) + (context.isCurrent(run) ? '' : `@${versionId(run.version)}`),
    ...optionWords({
      problem,
      cases: cases && pathFrom(context, cases),
      param: paramSettings(run.params),
      ...others,
    }),
  ];
}

/** Returns a function that gives the command for each of the run's results. */
export function reproducerOf(run: RunHeader, context: CommandContext): (result: ResultRecord) => string {
  const start = commandLine(context, [
    run.setup.asContest ? 'validate' : 'run',
    ...solutionWords(run, context),
  ]);
  return (result) => {
    const seeds = optionWords({ seeds: result.seed ?? undefined, genArgs: genArgsOf(result) });
    const ending = (...words: string[]): string => [start, ...words.map(shellWord)].join(' ');
    if (run.setup.asContest) return ending(...seeds, '--only', result.case);
    const repeat = result.repeat > 0 ? ['--repeat', `${result.repeat + 1}`] : [];
    if (result.origin === 'file') return ending(...repeat, '--only', result.case);
    if (result.origin === 'seed') return ending(...repeat, ...seeds);
    const print = commandLine(context, ['show', result.case, '--run', `${run.id}`, '--print', 'input']);
    return `${print} | ${ending(...repeat, '--input', '-')}`;
  };
}

export function reproduceCommand(run: RunHeader, result: ResultRecord, context: CommandContext): string {
  return reproducerOf(run, context)(result);
}
