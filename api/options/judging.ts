// The options of each operation that runs solutions.
import { type Options, without } from '../../model/options/option.ts';
import { MATCHING_OPTIONS, PLAN_OPTIONS } from '../../model/options/stored.ts';
import {
  flag,
  milliseconds,
  oneOf,
  runNumber,
  text,
  textOrBytes,
  wholeNumber,
} from '../../model/options/value-types.ts';
import {
  EXECUTION_OPTIONS,
  RECORDING_OPTIONS,
  report,
  SOLUTION_OPTIONS,
  THRESHOLD_OPTIONS,
} from './shared.ts';

/** The usual budget is not the option's default, as a budget that is given with `resume` extends a tuning. */
export const TUNING_BUDGET = '10m';

const JUDGING = { ...SOLUTION_OPTIONS, ...without(PLAN_OPTIONS, 'debug', 'warmStart'), ...EXECUTION_OPTIONS };
const { problem, seeds, only, where, param, repeat, debug, sandbox, warmStart } = PLAN_OPTIONS;
const failFast = { ...flag, help: 'stop at the first failure' } as const;
const resume = { ...flag, help: 'finish the latest incomplete run', conflicts: ['tag', 'note'] } as const;
const shuffleSeed = { ...wholeNumber(0), help: 'take the cases in another order' } as const;

export const JUDGING_OPERATIONS = {
  run: {
    latest: { ...flag, help: 'the solution that was edited last' },
    input: {
      ...textOrBytes('file'),
      help: 'run on one input (- for stdin), with output and stderr live',
      conflicts: ['only', 'seeds', 'genArgs', 'where', 'failed', 'resume'],
    },
    /** With a stream as `input`: passes it on as it comes, in place of the interactor if there is one. */
    byHand: flag,
    saveOutputs: { ...text('dir'), help: 'write each output to <dir>/<case>.out' },
    failed: {
      ...flag,
      help: 'only the cases that failed last time',
      conflicts: ['seeds', 'genArgs', 'resume'],
    },
    failFast,
    resume,
    report,
    ...JUDGING,
    debug,
    warmStart,
    ...RECORDING_OPTIONS,
  },
  validate: {
    failFast,
    generated: {
      ...wholeNumber(0, 1_000_000),
      default: 10,
      help: 'how many new cases to generate',
      field: { label: 'New cases' },
    },
    out: { ...text('file'), help: 'where a bundle that passes is written (default: under submit/)' },
    ...without(JUDGING, 'param', 'sanitize'),
  },
  compare: {
    earlyStop: {
      ...flag,
      default: true,
      help: 'run every case, even once the answer is clear',
      field: { label: 'Run every case' },
    },
    fresh: { ...flag, help: 'reuse no stored result', field: { label: 'Reuse no result' } },
    groupBy: {
      ...text('expression'),
      help: "show the change by a feature, a [DATA] value or arithmetic on them: 'T/N'",
    },
    shuffleSeed,
    ...THRESHOLD_OPTIONS,
    report,
    ...JUDGING,
    ...RECORDING_OPTIONS,
  },
  best: {
    restore: { ...flag, help: 'write the best version over its source' },
    budget: {
      ...text('amount'),
      help: 'stop after a time such as 30m, or a count such as 500cases',
      field: { label: 'Budget', example: 'e.g. 30m' },
    },
    shuffleSeed,
    margin: THRESHOLD_OPTIONS.margin,
    ...SOLUTION_OPTIONS,
    problem,
    seeds,
    only,
    where,
    sandbox,
    ...EXECUTION_OPTIONS,
  },
  tune: {
    param: {
      ...param,
      group: 'Options:',
      help: 'search T=0.1..1, N=1..1000:log or MOVE=swap,shift instead of the marks; T=0.3 holds it fixed',
      field: { label: 'Parameters to search', example: 'e.g. T=0.1..1' },
    },
    budget: {
      ...text('amount'),
      help: `a time such as 30m, or a count such as 5000cases (default: ${TUNING_BUDGET})`,
      field: { label: 'Budget', example: TUNING_BUDGET },
    },
    groupBy: {
      ...text('expression'),
      help: "find values for each bin of a feature, or of arithmetic on them: 'T/N'",
    },
    apply: { ...flag, help: 'write the confirmed values into the source; alone, those of the latest tuning' },
    run: {
      ...runNumber,
      help: 'with --apply, take the values of the tuning that made this run',
      conflicts: ['resume', 'budget', 'param'],
    },
    shuffleSeed: { ...shuffleSeed, help: 'draw other candidates and cases' },
    resume: {
      ...resume,
      help: 'go on with an interrupted tuning; with --budget, extend a finished one',
      field: { label: 'Go on with the last tuning' },
    },
    ...THRESHOLD_OPTIONS,
    report,
    ...without(JUDGING, 'param'),
    repeat: { ...repeat, help: 'run each held-out case this many times' },
    ...RECORDING_OPTIONS,
  },
  baseline: { ...without(JUDGING, 'sanitize'), ...RECORDING_OPTIONS },
  check: {
    strict: { ...flag, help: 'fail if any single case drops' },
    failOn: { ...oneOf('result', ['undecided']), help: 'also fail when noise hides the answer' },
    ...THRESHOLD_OPTIONS,
    report,
    ...JUDGING,
    note: RECORDING_OPTIONS.note,
  },
  stress: {
    reference: {
      ...text('file'),
      help: 'a solution that is known to be right; without one, crashes and time-outs are found',
      field: { label: 'Reference' },
    },
    generator: {
      ...text('file'),
      help: 'a program that prints an input for the seed in its first argument',
      field: { label: 'Generator', example: "the problem's own" },
    },
    checker: {
      ...text('file'),
      help: 'a program that judges "input output answer" by its exit code',
      conflicts: Object.keys(MATCHING_OPTIONS),
      field: { label: 'Checker', example: "the problem's own" },
    },
    for: {
      ...milliseconds,
      default: '60s',
      help: 'how long to search, once all is built',
      field: { label: 'Search for' },
    },
    shrink: { ...flag, default: true, help: 'save the first failure as it was generated' },
    ...without(JUDGING, 'only', 'repeat'),
    debug,
  },
} as const satisfies Record<string, Options>;
