// Every command's arguments and help. Its code is loaded only when it is the one called.
import { OPTIONS } from '../api/index.ts';
import type { Options } from '../model/options/option.ts';
import type { Flags } from './flags.ts';
import type { Main } from './output/present.ts';

export interface CommandDefinition {
  /** The name and its arguments, as in `show [case]`. An argument sets the option of its name, or else adds a solution. */
  usage: string;
  summary: string;
  options: Options;
  flags: (keyof Flags)[];
  examples: string[];
  load(): Promise<{ main: Main<never> }>;
}

/** The commands, by the heading that they stand under in the help. The everyday ones come first. */
export const COMMAND_GROUPS: Record<string, CommandDefinition[]> = {
  'Test a solution:': [
    {
      usage: 'run [solution...]',
      summary: 'judge and record solutions; with none named, all of them',
      options: OPTIONS.run,
      flags: ['quiet', 'watch', 'json', 'events'],
      examples: [
        'run a.cpp --cases tests/',
        'run annealing.cpp --seeds 1..100 --param BUDGET_MS=500',
        'run --latest --failed --debug',
      ],
      load: () => import('./commands/run.ts'),
    },
    {
      usage: 'show [case]',
      summary: 'show the latest run, or one case of it',
      options: { ...OPTIONS['history.results'], case: OPTIONS['history.case'].case },
      flags: ['print', 'all', 'json'],
      examples: [
        'show',
        "show --sort relative --where 'density < 0.1'",
        'show seed-3 --solution greedy.py',
        'show seed-3 --run 12 --print output > placement.out',
      ],
      load: () => import('./commands/show.ts'),
    },
    {
      usage: 'stress <solution>',
      summary: 'search for a case on which a solution fails, shrink it and save it',
      options: OPTIONS.stress,
      flags: ['quiet', 'json', 'events'],
      examples: [
        'stress a.cpp --reference brute.cpp --generator gen.py',
        'stress a.cpp --generator gen.py --sanitize    # crashes and time-outs only',
        'stress annealing.cpp --param BUDGET_MS=20 --for 5m',
      ],
      load: () => import('./commands/stress.ts'),
    },
    {
      usage: 'validate <solution>',
      summary: 'say whether a solution is safe to submit',
      options: OPTIONS.validate,
      flags: ['quiet', 'json', 'events'],
      examples: ['validate bitmask.cpp', 'validate a.cpp --cases tests/ --time-limit 1s'],
      load: () => import('./commands/validate.ts'),
    },
    {
      usage: 'bundle <solution>',
      summary: 'join a solution and its library into the one file to submit',
      options: OPTIONS.bundle,
      flags: ['json'],
      examples: ['bundle a.cpp', 'bundle annealing.cpp@best --out submit.cpp'],
      load: () => import('./commands/bundle.ts'),
    },
  ],
  'Find the best version:': [
    {
      usage: 'compare <solution...>',
      summary: 'decide which is better; the first is the base, and one alone is set against its @prev',
      options: OPTIONS.compare,
      flags: ['quiet', 'watch', 'json', 'events'],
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
      options: OPTIONS.best,
      flags: ['quiet', 'json', 'events'],
      examples: ['best annealing.cpp --restore', 'best knights-and-pawns --seeds 1..2000 --budget 30m'],
      load: () => import('./commands/best.ts'),
    },
    {
      usage: 'tune [solution]',
      summary: 'search for the best parameters, and confirm them on cases that the search never saw',
      options: OPTIONS.tune,
      flags: ['quiet', 'json', 'events'],
      examples: [
        'tune annealing.cpp --budget 30m --apply    # the constants that it marks',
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
      usage: 'history [solution]',
      summary: 'show past runs, with regressions marked',
      options: { ...OPTIONS['history.rankings'], ...OPTIONS['history.runs'] },
      flags: ['rank', 'json'],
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
      options: OPTIONS.diff,
      flags: ['json'],
      examples: ['diff annealing.cpp', 'diff annealing.cpp@best annealing.cpp@HEAD~3'],
      load: () => import('./commands/diff.ts'),
    },
    {
      usage: 'restore <solution@version>',
      summary: 'bring back an earlier version, never over work that is not recorded',
      options: OPTIONS.restore,
      flags: ['json'],
      examples: ['restore annealing.cpp@best', 'restore annealing.cpp@v1 --out old.cpp'],
      load: () => import('./commands/restore.ts'),
    },
    {
      usage: 'ui',
      summary: 'open the dashboard: every version, any two compared, and runs as they go',
      options: {},
      flags: ['port', 'open', 'job'],
      examples: ['ui', 'ui --port 8642 --no-open'],
      load: () => import('./commands/ui.ts'),
    },
  ],
  'Set up a problem:': [
    {
      usage: 'init [problem]',
      summary: 'make this folder a workspace, or add a problem that works at once',
      options: OPTIONS.init,
      flags: ['json'],
      examples: ['init', 'init --example knights-and-pawns', 'init tour --template ahc --objective min'],
      load: () => import('./commands/init.ts'),
    },
    {
      usage: 'import <path>',
      summary:
        "bring in a folder of cases, a problem package or a contest, AtCoder's or TopCoder's tools, pahcer's config, or cph's .prob",
      options: OPTIONS.import,
      flags: ['json', 'events'],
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
      usage: 'verify [path]',
      summary: "check a setter's package, or all of a contest's; by default, the one here",
      options: OPTIONS.verify,
      flags: ['quiet', 'json', 'events'],
      examples: ['verify', 'verify contest/ --junit verify.xml --report', 'verify hello --time-limit 1.5s'],
      load: () => import('./commands/verify.ts'),
    },
    {
      usage: 'listen',
      summary: 'receive problems from the Competitive Companion browser extension, until Ctrl-C',
      options: OPTIONS.listen,
      flags: ['json', 'events'],
      examples: ['listen', 'listen --port 27121'],
      load: () => import('./commands/listen.ts'),
    },
    {
      usage: 'add [problem]',
      summary: 'add a case from stdin, with or without its answer',
      options: OPTIONS.add,
      flags: ['json'],
      examples: [
        'add b    # asks for the input, then for the answer',
        "add b --expect 3 <<< '1 2'",
        'add b --name large < large.txt',
      ],
      load: () => import('./commands/add.ts'),
    },
    {
      usage: 'gen [problem]',
      summary: 'write generated inputs as seed-N.in',
      options: OPTIONS.gen,
      flags: ['json', 'events'],
      examples: [
        'gen knights-and-pawns --seeds 1..100',
        "gen knights-and-pawns --seeds 1..999 --where 'density < 0.05' --out sparse",
      ],
      load: () => import('./commands/gen.ts'),
    },
  ],
  'Look at results:': [
    {
      usage: 'view [case]',
      summary: "open a stored case, or the latest run's worst, in the problem's visualiser",
      options: OPTIONS.view,
      flags: ['open', 'json', 'events'],
      examples: [
        'view',
        'view seed-9',
        'view seed-9 --solution main.cpp@v2',
        "view --where 'N > 50' --picture",
      ],
      load: () => import('./commands/view.ts'),
    },
    {
      usage: 'report [solution...]',
      summary: 'write a report on the latest command, or on the history of the solutions named',
      options: OPTIONS.report,
      flags: ['json'],
      examples: ['report', 'report annealing.cpp', 'report --format md --out -'],
      load: () => import('./commands/report.ts'),
    },
    {
      usage: 'outputs [problem]',
      summary: 'list or write the best stored output of each case',
      options: OPTIONS.outputs,
      flags: ['json', 'events'],
      examples: ['outputs', 'outputs mentorship --out submission.zip'],
      load: () => import('./commands/outputs.ts'),
    },
    {
      usage: 'score <problem> <input> <output> [answer]',
      summary: 'judge an output file that already exists',
      options: OPTIONS.score,
      flags: ['json'],
      examples: ['score knights-and-pawns board.in placement.out'],
      load: () => import('./commands/score.ts'),
    },
  ],
  'Guard against regressions:': [
    {
      usage: 'baseline [solution...]',
      summary: 'save the results to hold on to, under reports/baselines/',
      options: OPTIONS.baseline,
      flags: ['quiet', 'json', 'events'],
      examples: ['baseline greedy.py', 'baseline annealing.cpp --seeds 1..50 --repeat 3'],
      load: () => import('./commands/baseline.ts'),
    },
    {
      usage: 'check [solution...]',
      summary: 'fail on a regression against the baselines; with none named, all that have one',
      options: OPTIONS.check,
      flags: ['quiet', 'json', 'events'],
      examples: ['check', 'check annealing.cpp --margin 0.5% --fail-on undecided'],
      load: () => import('./commands/check.ts'),
    },
  ],
  'Keep the history in order:': [
    {
      usage: 'annotate <run>',
      summary: 'give a stored run a tag or a note',
      options: OPTIONS.annotate,
      flags: ['json'],
      examples: ["annotate 12 --tag submitted --note 'place 41'"],
      load: () => import('./commands/annotate.ts'),
    },
    {
      usage: 'forget <run>',
      summary: 'leave a run out of bests and rankings; nothing is deleted',
      options: OPTIONS.forget,
      flags: ['json'],
      examples: ['forget 12', 'forget 12 --undo'],
      load: () => import('./commands/forget.ts'),
    },
    {
      usage: 'rescore [problem]',
      summary: "judge stored outputs again with today's scorer, keeping the old judgements",
      options: OPTIONS.rescore,
      flags: ['json', 'events'],
      examples: ['rescore', 'rescore ahc040'],
      load: () => import('./commands/rescore.ts'),
    },
  ],
  'Set up this machine:': [
    {
      usage: 'calibrate [problem]',
      summary: "measure this machine's speed against the judge's, and scale time limits by it",
      options: OPTIONS.calibrate,
      flags: ['json', 'events'],
      examples: ['calibrate --language rust', 'calibrate --site atcoder --judge-ms 151,160,212,174'],
      load: () => import('./commands/calibrate.ts'),
    },
    {
      usage: 'doctor',
      summary: 'check this machine: toolchains, supervisor, sandbox, timing noise, history',
      options: OPTIONS.doctor,
      flags: ['json'],
      examples: ['doctor'],
      load: () => import('./commands/doctor.ts'),
    },
    {
      usage: 'clean',
      summary:
        'free disk space: remove stored outputs and builds, keeping scores, sources and record outputs',
      options: OPTIONS.clean,
      flags: ['json'],
      examples: ['clean'],
      load: () => import('./commands/clean.ts'),
    },
    {
      usage: 'worker',
      summary: 'serve a queue: run the cases of commands that are given --queue',
      options: OPTIONS.worker,
      flags: ['json', 'events'],
      examples: ['worker --queue redis://:PASSWORD@10.0.0.1:6379', 'worker -j 30 --name big'],
      load: () => import('./commands/worker.ts'),
    },
    {
      usage: 'completion [shell]',
      summary: 'print a completion script for bash, zsh or fish',
      options: {},
      flags: ['shell', 'line'],
      examples: ['completion bash >> ~/.bashrc', 'completion fish > ~/.config/fish/completions/arbiter.fish'],
      load: () => import('./commands/completion.ts'),
    },
  ],
};

export const COMMANDS = Object.values(COMMAND_GROUPS).flat();
