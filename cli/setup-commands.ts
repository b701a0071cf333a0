// The commands that bring a problem into a workspace.
import { Option } from 'commander';
import { OPTION_CHOICES, OPTION_CONFLICTS, OPTION_DEFAULTS } from '../api/options/option-rules.ts';
import type { CommandDefinition } from './command-definition.ts';
import { wholeNumber } from './flags.ts';

function objective(): Option {
  return new Option('--objective <way>', 'whether a higher or a lower score is better').choices(
    OPTION_CHOICES.objective,
  );
}

export const SETUP_COMMANDS: CommandDefinition[] = [
  {
    usage: 'init [problem]',
    summary: 'make this folder a workspace, or add a problem that works at once',
    own: [
      new Option('--template <kind>', 'the kind of problem to start from (default: exact)').choices(
        OPTION_CHOICES.template,
      ),
      new Option('--example <name>', 'copy a problem that ships with arbiter, with its solutions')
        .choices(OPTION_CHOICES.example)
        .conflicts(OPTION_CONFLICTS.example),
      objective(),
    ],
    shared: ['json'],
    examples: ['init', 'init --example knights-and-pawns', 'init tour --template ahc --objective min'],
    load: () => import('./commands/init.ts'),
  },
  {
    usage: 'import <path>',
    summary:
      "bring in a folder of cases, a problem package, AtCoder's or TopCoder's tools, pahcer's config, or cph's .prob",
    own: [
      new Option('--problem <name>', 'what to call it (default: from the source)'),
      objective(),
      new Option('--time-limit <time>', "the statement's time limit: 2s"),
      new Option('--memory-limit <size>', "the statement's memory limit: 256MiB"),
      new Option(
        '--update',
        'refresh a problem that was imported before, keeping your edits and its history',
      ),
    ],
    shared: ['json', 'events'],
    examples: [
      'import tools.zip --problem ahc030 --objective min --time-limit 3s',
      'import tester.jar --objective max',
      'import hello.kpp',
      'import contest/hello --update',
      'import pahcer_config.toml',
    ],
    load: () => import('./commands/import.ts'),
  },
  {
    usage: 'listen',
    summary: 'receive problems from the Competitive Companion browser extension, until Ctrl-C',
    own: [
      new Option('--port <n>', 'a port that the extension posts to')
        .argParser(wholeNumber('port'))
        .default(OPTION_DEFAULTS.port),
    ],
    shared: ['json', 'events'],
    examples: ['listen', 'listen --port 27121'],
    load: () => import('./commands/listen.ts'),
  },
  {
    usage: 'add [problem]',
    summary: 'add a case from stdin, with or without its answer',
    own: [
      new Option('--expect <text>', 'the answer itself').conflicts(OPTION_CONFLICTS.expect),
      new Option('--answer <file>', 'a file that holds the answer'),
      new Option('--input <file>', 'a file that holds the input, instead of stdin'),
      new Option('--name <name>', 'what to call the case (default: the next number)'),
      new Option('--cases <dir>', "add it to this folder instead of a problem's"),
    ],
    shared: ['json'],
    examples: [
      'add b    # asks for the input, then for the answer',
      "add b --expect 3 <<< '1 2'",
      'add b --name large < large.txt',
    ],
    load: () => import('./commands/add.ts'),
  },
];
