// The commands that work on stored runs and versions.
import { Option } from 'commander';
import { OPTION_CHOICES, OPTION_DEFAULTS } from '../api/options/option-rules.ts';
import { STANDARD_ARTEFACTS } from '../model/problem/kept-files.ts';
import type { CommandDefinition } from './command-definition.ts';
import { wholeNumber } from './flags.ts';

function runOptions(): Option[] {
  return [
    new Option('--run <id>', 'this run instead').argParser(wholeNumber('run')),
    new Option('--solution <name>', "this solution's latest run instead"),
  ];
}

function selectionOptions(): Option[] {
  return [
    new Option(
      '--where <test>',
      "only cases that pass, by features, score, relative, time or memory: 'relative < 0.9'",
    ),
    new Option('--sort <expression>', 'by name, or by anything that --where can name; the lowest first'),
    new Option('--reverse', 'the highest first'),
  ];
}

export const HISTORY_COMMANDS: CommandDefinition[] = [
  {
    usage: 'history [solution]',
    summary: 'show past runs, with regressions marked',
    own: [
      new Option('--rank', 'rank the stored versions, running nothing'),
      new Option('--group-by <expression>', "rank them within each bin of a feature: 'T/N'").implies({
        rank: true,
      }),
      new Option('--where <test>', "rank them on the cases whose features pass: 'N > 50'").implies({
        rank: true,
      }),
      new Option('--limit <n>', 'runs to show for each solution')
        .argParser(wholeNumber('limit'))
        .default(OPTION_DEFAULTS.limit),
    ],
    shared: ['json', 'problem'],
    examples: [
      'history annealing.cpp',
      'history knights-and-pawns --rank',
      "history annealing.cpp --rank --group-by density --where 'height >= 50'",
    ],
    load: () => import('./commands/history.ts'),
  },
  {
    usage: 'diff <a> [b]',
    summary: 'show how two versions differ',
    own: [],
    shared: ['json'],
    examples: ['diff annealing.cpp', 'diff annealing.cpp@best annealing.cpp@HEAD~3'],
    load: () => import('./commands/diff.ts'),
  },
  {
    usage: 'restore <solution@version>',
    summary: 'bring back an earlier version, never over work that is not recorded',
    own: [new Option('--out <file>', 'write its source here instead')],
    shared: ['json'],
    examples: ['restore annealing.cpp@best', 'restore annealing.cpp@v1 --out old.cpp'],
    load: () => import('./commands/restore.ts'),
  },
  {
    usage: 'bundle <solution>',
    summary: 'join a solution and its library into the one file to submit',
    own: [new Option('--out <file>', 'write it here, and not to stdout; only an earlier bundle is replaced')],
    shared: ['json', 'problem', 'cases', 'sandbox'],
    examples: ['bundle a.cpp', 'bundle annealing.cpp@best --out submit.cpp'],
    load: () => import('./commands/bundle.ts'),
  },
  {
    usage: 'show [case]',
    summary: 'show the latest run, or one case of it',
    own: [
      ...runOptions(),
      new Option('--print <what>', "write the case's raw bytes, or a file that keep_files names")
        .choices(STANDARD_ARTEFACTS)
        .argParser((name) => name)
        .conflicts('json'),
      new Option('--all', 'list every case, however many'),
      ...selectionOptions().map((option) => option.conflicts('print')),
    ],
    shared: ['json', 'problem'],
    examples: [
      'show',
      "show --sort relative --where 'density < 0.1'",
      'show seed-3 --solution greedy.py',
      'show seed-3 --run 12 --print output > placement.out',
    ],
    load: () => import('./commands/show.ts'),
  },
  {
    usage: 'view [case]',
    summary: "open a stored case, or the latest run's worst, in the problem's visualiser",
    own: [
      ...runOptions(),
      ...selectionOptions(),
      new Option('--picture', 'its picture, and not the web visualiser or the window'),
      new Option('--refresh', 'download the web visualiser again'),
      new Option('--port <n>', 'default: a free one').argParser(wholeNumber('port')),
      new Option('--no-open', 'only print the address'),
    ],
    shared: ['json', 'events', 'problem'],
    examples: [
      'view',
      'view seed-9',
      'view seed-9 --solution main.cpp@v2',
      "view --where 'N > 50' --picture",
    ],
    load: () => import('./commands/view.ts'),
  },
  {
    usage: 'ui',
    summary: 'open the dashboard: every version, any two compared, and runs as they go',
    own: [
      new Option('--port <n>', 'default: a free one').argParser(wholeNumber('port')),
      new Option('--no-open', 'only print the address'),
      new Option('--job').hideHelp(),
    ],
    shared: [],
    examples: ['ui', 'ui --port 8642 --no-open'],
    load: () => import('./commands/ui.ts'),
  },
  {
    usage: 'report [solution...]',
    summary: 'write a report on the latest command, or on the history of the solutions named',
    own: [
      new Option('--format <format>', "default: by --out's extension, else html").choices(
        OPTION_CHOICES.format,
      ),
      new Option('--out <file>', 'where to write it, or - for stdout (default: under reports/out/)'),
      new Option('--run <id>', 'the command that made this run').argParser(wholeNumber('run')),
    ],
    shared: ['json', 'problem'],
    examples: ['report', 'report annealing.cpp', 'report --format md --out -'],
    load: () => import('./commands/report.ts'),
  },
  {
    usage: 'annotate <run>',
    summary: 'give a stored run a tag or a note',
    own: [],
    shared: ['tag', 'note', 'json'],
    examples: ["annotate 12 --tag submitted --note 'place 41'"],
    load: () => import('./commands/annotate.ts'),
  },
  {
    usage: 'forget <run>',
    summary: 'leave a run out of bests and rankings; nothing is deleted',
    own: [new Option('--undo', 'count it again')],
    shared: ['json'],
    examples: ['forget 12', 'forget 12 --undo'],
    load: () => import('./commands/forget.ts'),
  },
  {
    usage: 'rescore [problem]',
    summary: "judge stored outputs again with today's scorer, keeping the old judgements",
    own: [],
    shared: ['json', 'events'],
    examples: ['rescore', 'rescore ahc040'],
    load: () => import('./commands/rescore.ts'),
  },
];
