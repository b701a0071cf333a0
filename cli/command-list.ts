// Every command's arguments and help. Its code is only loaded when it is the one called.
import { Option } from 'commander';
import type { ExitCode } from './exit-code.ts';
import { CASE_FLAGS, type FlagName, RUNNING_FLAGS, wholeNumber } from './flags.ts';

export interface CommandDefinition {
  /** The name and its arguments, as in `show [case]`. */
  usage: string;
  summary: string;
  own: Option[];
  shared: FlagName[];
  examples: string[];
  /** The module's `main` is given the arguments in order, then the options. */
  load(): Promise<{ main(...args: never[]): ExitCode | Promise<ExitCode> }>;
}

export const COMMANDS: CommandDefinition[] = [
  {
    usage: 'run [solution...]',
    summary: 'judge and record solutions; with none named, all of them',
    own: [
      new Option('--latest', 'the solution that was edited last'),
      new Option('--input <file>', 'run on one input (- for stdin), with output and stderr live').conflicts([
        'only',
        'seeds',
        'where',
        'failed',
        'resume',
      ]),
      new Option('--save-outputs <dir>', 'write each output to <dir>/<case>.out'),
      new Option('--failed', 'only the cases that failed last time').conflicts(['seeds', 'resume']),
      new Option('--fail-fast', 'stop at the first failure'),
      new Option('--resume', 'finish the latest incomplete run').conflicts(['tag', 'note']),
    ],
    shared: ['tag', 'note', 'json', ...CASE_FLAGS, ...RUNNING_FLAGS],
    examples: [
      'run a.cpp --cases tests/',
      'run annealing.cpp --seeds 1..100 --param BUDGET_MS=500',
      'run --latest --failed --sanitize',
    ],
    load: () => import('./commands/run.ts'),
  },
  {
    usage: 'validate <solution>',
    summary: 'say whether a solution is safe to submit',
    own: [
      new Option('--generated <n>', 'how many new cases to generate')
        .argParser(wholeNumber(0, 1_000_000))
        .default(10),
    ],
    shared: ['json', ...CASE_FLAGS, 'jobs', 'repeat', 'timeLimit', 'memoryLimit', 'sandbox'],
    examples: ['validate bitmask.cpp', 'validate a.cpp --cases tests/ --time-limit 1s'],
    load: () => import('./commands/validate.ts'),
  },
  {
    usage: 'score <problem> <input> <output> [answer]',
    summary: 'judge an output file that already exists',
    own: [],
    shared: ['json'],
    examples: ['score knights-and-pawns board.in placement.out'],
    load: () => import('./commands/score.ts'),
  },
  {
    usage: 'show [case]',
    summary: 'show the latest run, or one case of it',
    own: [
      new Option('--run <id>', 'this run instead').argParser(wholeNumber(1, Number.MAX_SAFE_INTEGER)),
      new Option('--solution <name>', "this solution's latest run instead"),
      new Option('--print <what>', "write the case's raw bytes")
        .choices(['input', 'output', 'answer', 'stderr', 'transcript'])
        .conflicts('json'),
      new Option('--all', 'list every case, however many'),
    ],
    shared: ['json', 'problem'],
    examples: [
      'show',
      'show seed-3 --solution greedy.py',
      'show seed-3 --run 12 --print output > placement.out',
    ],
    load: () => import('./commands/show.ts'),
  },
  {
    usage: 'gen <problem>',
    summary: 'write generated inputs as seed-N.in',
    own: [new Option('--out <dir>', "where to write them (default: the problem's folder)")],
    shared: ['json', 'seeds', 'where'],
    examples: [
      'gen knights-and-pawns --seeds 1..100',
      "gen knights-and-pawns --seeds 1..999 --where 'density < 0.05' --out sparse",
    ],
    load: () => import('./commands/gen.ts'),
  },
  {
    usage: 'doctor',
    summary: 'check this machine: toolchains, supervisor, sandbox, timing noise, history',
    own: [],
    shared: ['json'],
    examples: ['doctor'],
    load: () => import('./commands/doctor.ts'),
  },
  {
    usage: 'clean',
    summary: 'free disk space: remove stored outputs and builds, keeping scores and sources',
    own: [],
    shared: ['json'],
    examples: ['clean'],
    load: () => import('./commands/clean.ts'),
  },
];
