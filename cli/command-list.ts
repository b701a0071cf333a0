// Every command's arguments and help. Its code is only loaded when it is the one called.
import { Option } from 'commander';
import { OPTION_CHOICES, OPTION_CONFLICTS, OPTION_DEFAULTS } from '../api/options/option-rules.ts';
import type { CommandDefinition } from './command-definition.ts';
import { CASE_FLAGS, flags, MATCHING_FLAGS, QUEUE_FLAGS, RUNNING_FLAGS, wholeNumber } from './flags.ts';
import { HISTORY_COMMANDS } from './history-commands.ts';
import { SETUP_COMMANDS } from './setup-commands.ts';

export const COMMANDS: CommandDefinition[] = [
  {
    usage: 'run [solution...]',
    summary: 'judge and record solutions; with none named, all of them',
    own: [
      new Option('--latest', 'the solution that was edited last'),
      new Option('--input <file>', 'run on one input (- for stdin), with output and stderr live').conflicts(
        OPTION_CONFLICTS.input,
      ),
      new Option('--save-outputs <dir>', 'write each output to <dir>/<case>.out'),
      new Option('--failed', 'only the cases that failed last time').conflicts(OPTION_CONFLICTS.failed),
      new Option('--fail-fast', 'stop at the first failure'),
      new Option('--resume', 'finish the latest incomplete run').conflicts(OPTION_CONFLICTS.resume),
    ],
    shared: ['watch', 'report', 'tag', 'note', 'json', 'events', ...CASE_FLAGS, ...RUNNING_FLAGS, 'debug'],
    examples: [
      'run a.cpp --cases tests/',
      'run annealing.cpp --seeds 1..100 --param BUDGET_MS=500',
      'run --latest --failed --debug',
    ],
    load: () => import('./commands/run.ts'),
  },
  {
    usage: 'validate <solution>',
    summary: 'say whether a solution is safe to submit',
    own: [
      new Option('--fail-fast', 'stop at the first failure'),
      new Option('--generated <n>', 'how many new cases to generate')
        .argParser(wholeNumber('generated'))
        .default(OPTION_DEFAULTS.generated),
      new Option('--out <file>', 'where a bundle that passes is written (default: under submit/)'),
    ],
    shared: [
      'json',
      'events',
      ...CASE_FLAGS,
      'jobs',
      'repeat',
      'timeLimit',
      'memoryLimit',
      'sandbox',
      ...QUEUE_FLAGS,
      ...MATCHING_FLAGS,
    ],
    examples: ['validate bitmask.cpp', 'validate a.cpp --cases tests/ --time-limit 1s'],
    load: () => import('./commands/validate.ts'),
  },
  {
    usage: 'compare <solution...>',
    summary: 'decide which is better; the first is the base, and one alone is set against its @prev',
    own: [
      new Option('--no-early-stop', 'run every case, even once the answer is clear'),
      new Option('--fresh', 'reuse no stored result'),
      new Option(
        '--group-by <expression>',
        "show the change by a feature, a [DATA] value or arithmetic on them: 'T/N'",
      ),
      new Option('--shuffle-seed <n>', 'take the cases in another order').argParser(
        wholeNumber('shuffleSeed'),
      ),
    ],
    shared: [
      'alpha',
      'margin',
      'watch',
      'report',
      'tag',
      'note',
      'json',
      'events',
      ...CASE_FLAGS,
      ...RUNNING_FLAGS,
    ],
    examples: [
      'compare annealing.cpp --seeds 1..1000',
      'compare greedy.py annealing.cpp --seeds 1..200 --no-early-stop --group-by density',
      'compare annealing.cpp --param ACCEPT=table,metropolis --seeds 1..500',
    ],
    load: () => import('./commands/compare.ts'),
  },
  {
    usage: 'best [solution]',
    summary:
      'run the leading versions of a solution or a problem against each other, until the best is known',
    own: [
      new Option('--restore', 'write the best version over its source'),
      new Option('--budget <amount>', 'stop after a time such as 30m, or a count such as 500cases'),
      new Option('--shuffle-seed <n>', 'take the cases in another order').argParser(
        wholeNumber('shuffleSeed'),
      ),
    ],
    shared: [
      'margin',
      'json',
      'events',
      'problem',
      'only',
      'seeds',
      'where',
      'jobs',
      'sandbox',
      ...QUEUE_FLAGS,
    ],
    examples: ['best annealing.cpp --restore', 'best knights-and-pawns --seeds 1..2000 --budget 30m'],
    load: () => import('./commands/best.ts'),
  },
  {
    usage: 'tune [solution]',
    summary: 'search for the best parameters, and confirm them on cases that the search never saw',
    own: [
      Object.assign(flags.param(), {
        description: 'search T=0.1..1, N=1..1000:log or MOVE=swap,shift; T=0.3 holds it fixed',
      }),
      Object.assign(flags.repeat(), { description: 'run each held-out case this many times' }),
      new Option(
        '--budget <amount>',
        `a time such as 30m, or a count such as 5000cases (default: ${OPTION_DEFAULTS.budget})`,
      ),
      new Option(
        '--group-by <expression>',
        "find values for each bin of a feature, or of arithmetic on them: 'T/N'",
      ),
      new Option('--shuffle-seed <n>', 'draw other candidates and cases').argParser(
        wholeNumber('shuffleSeed'),
      ),
      new Option(
        '--resume',
        'go on with an interrupted tuning; with --budget, extend a finished one',
      ).conflicts(OPTION_CONFLICTS.resume),
    ],
    shared: [
      'alpha',
      'margin',
      'report',
      'tag',
      'note',
      'json',
      'events',
      ...CASE_FLAGS,
      ...RUNNING_FLAGS.filter((name) => name !== 'param' && name !== 'repeat'),
    ],
    examples: [
      'tune a.cpp --param T0=0.1..1 --param STEPS=1..1000:log --param MOVE=swap,shift --budget 30m',
      'tune annealing.cpp --param START_TEMP=0.1..2 --param BUDGET_MS=100 --budget 5000cases --report',
      'tune a.cpp --param T0=0.1..1 --seeds 1001..3000    # and no other seed',
      "tune a.cpp --param T0=0.1..1 --group-by 'T/N' --budget 1h",
      'tune --resume',
      'tune --resume --budget 30m    # search on for another half hour',
    ],
    load: () => import('./commands/tune.ts'),
  },
  {
    usage: 'baseline [solution...]',
    summary: 'save the results to hold on to, under reports/baselines/',
    own: [],
    shared: [
      'tag',
      'note',
      'json',
      'events',
      ...CASE_FLAGS,
      ...RUNNING_FLAGS.filter((name) => name !== 'sanitize'),
    ],
    examples: ['baseline greedy.py', 'baseline annealing.cpp --seeds 1..50 --repeat 3'],
    load: () => import('./commands/baseline.ts'),
  },
  {
    usage: 'check [solution...]',
    summary: 'fail on a regression against the baselines; with none named, all that have one',
    own: [
      new Option('--strict', 'fail if any single case drops'),
      new Option('--fail-on <result>', 'also fail when noise hides the answer').choices(
        OPTION_CHOICES.failOn,
      ),
    ],
    shared: ['alpha', 'margin', 'report', 'note', 'json', 'events', ...CASE_FLAGS, ...RUNNING_FLAGS],
    examples: ['check', 'check annealing.cpp --margin 0.5% --fail-on undecided'],
    load: () => import('./commands/check.ts'),
  },
  ...HISTORY_COMMANDS,
  {
    usage: 'score <problem> <input> <output> [answer]',
    summary: 'judge an output file that already exists',
    own: [],
    shared: ['json', ...MATCHING_FLAGS],
    examples: ['score knights-and-pawns board.in placement.out'],
    load: () => import('./commands/score.ts'),
  },
  {
    usage: 'gen [problem]',
    summary: 'write generated inputs as seed-N.in',
    own: [new Option('--out <dir>', "where to write them (default: the problem's folder)")],
    shared: ['json', 'events', 'seeds', 'genArgs', 'where', 'jobs'],
    examples: [
      'gen knights-and-pawns --seeds 1..100',
      "gen knights-and-pawns --seeds 1..999 --where 'density < 0.05' --out sparse",
    ],
    load: () => import('./commands/gen.ts'),
  },
  {
    usage: 'stress <solution>',
    summary: 'search for a case on which a solution fails, shrink it and save it',
    own: [
      new Option(
        '--reference <file>',
        'a solution that is known to be right; without one, crashes and time-outs are found',
      ),
      new Option('--generator <file>', 'a program that prints an input for the seed in its first argument'),
      new Option(
        '--checker <file>',
        'a program that judges "input output answer" by its exit code',
      ).conflicts(OPTION_CONFLICTS.checker),
      new Option('--for <time>', 'how long to search, once all is built').default(OPTION_DEFAULTS.for),
      new Option('--no-shrink', 'save the first failure as it was generated'),
    ],
    shared: [
      'json',
      'events',
      'problem',
      'cases',
      'seeds',
      'genArgs',
      'where',
      ...RUNNING_FLAGS.filter((name) => name !== 'repeat'),
      'debug',
    ],
    examples: [
      'stress a.cpp --reference brute.cpp --generator gen.py',
      'stress a.cpp --generator gen.py --sanitize    # crashes and time-outs only',
      'stress annealing.cpp --param BUDGET_MS=20 --for 5m',
    ],
    load: () => import('./commands/stress.ts'),
  },
  ...SETUP_COMMANDS,
  {
    usage: 'worker',
    summary: 'serve a queue: run the cases of commands that are given --queue',
    own: [
      new Option('--queue <url>', 'redis:// or rediss:// (default: $ARBITER_QUEUE)'),
      new Option('--name <name>', 'what results call this worker (default: host/folder)'),
      new Option('--no-sandbox', 'run jobs in the open: only if you trust all who can reach the queue'),
    ],
    shared: ['json', 'events', 'jobs'],
    examples: ['worker --queue redis://:PASSWORD@10.0.0.1:6379', 'worker -j 30 --name big'],
    load: () => import('./commands/worker.ts'),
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
  {
    usage: 'completion [shell]',
    summary: 'print a completion script for bash, zsh or fish',
    own: [new Option('--line <text>').hideHelp()],
    shared: [],
    examples: ['completion bash >> ~/.bashrc', 'completion fish > ~/.config/fish/completions/arbiter.fish'],
    load: () => import('./commands/completion.ts'),
  },
];
