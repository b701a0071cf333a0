// The options of each operation that works on problems, cases or this machine.
import { type Options, without } from '../../model/options/option.ts';
import { BUILD_OPTIONS, CASE_OPTIONS, LIMIT_OPTIONS, MATCHING_OPTIONS } from '../../model/options/stored.ts';
import {
  duration,
  factor,
  flag,
  numberOrText,
  oneOf,
  size,
  text,
  textOrBytes,
} from '../../model/options/value-types.ts';
import { SITE_IDS } from '../../model/problem/sites.ts';
import { EXECUTION_OPTIONS, port, report } from './shared.ts';

const { jobs } = EXECUTION_OPTIONS;
const objective = {
  ...oneOf('way', ['max', 'min']),
  help: 'whether a higher or a lower score is better',
} as const;
const requiredText = { ...text('file'), required: true } as const;

export const WORKSPACE_OPERATIONS = {
  init: {
    problem: text('name'),
    template: {
      ...oneOf('kind', ['exact', 'interactive', 'ahc', 'topcoder', 'module']),
      help: 'the kind of problem to start from (default: exact)',
    },
    example: {
      ...oneOf('name', ['knights-and-pawns', 'n-queens']),
      help: 'copy a problem that ships with arbiter, with its solutions',
      conflicts: ['template', 'objective'],
    },
    objective,
  },
  import: {
    path: requiredText,
    problem: { ...text('name'), help: 'what to call it (default: from the source)' },
    objective,
    scorer: {
      ...text('file'),
      help: 'for bare inputs: a program that takes an input and an output, and prints "Score = N"',
    },
    timeLimit: { ...duration, help: "the statement's time limit: 2s" },
    memoryLimit: { ...size, help: "the statement's memory limit: 256MiB" },
    update: {
      ...flag,
      help: 'refresh a problem that was imported before, keeping your edits and its history',
    },
  },
  verify: {
    path: text('file'),
    all: { ...flag, help: 'run every submission on every case' },
    strict: { ...flag, help: 'fail on warnings too' },
    timeLimit: { ...duration, help: "try this limit instead of the package's: 1.5s" },
    timeScale: LIMIT_OPTIONS.timeScale,
    junit: { ...text('file'), help: 'also write JUnit XML to this file' },
    report,
    sandbox: BUILD_OPTIONS.sandbox,
    jobs,
  },
  listen: { port: { ...port, default: 10_043, help: 'a port that the extension posts to' } },
  add: {
    problem: text('name'),
    expect: { ...textOrBytes('text'), help: 'the answer itself', conflicts: ['answer'] },
    answer: { ...text('file'), help: 'a file that holds the answer' },
    input: { ...textOrBytes('file'), required: true, help: 'a file that holds the input, instead of stdin' },
    name: { ...text('name'), help: 'what to call the case (default: the next number)' },
    cases: { ...text('dir'), help: "add it to this folder instead of a problem's" },
  },
  gen: {
    problem: text('name'),
    out: { ...text('dir'), help: "where to write them (default: the problem's folder)" },
    ...without(CASE_OPTIONS, 'only'),
    jobs,
  },
  score: {
    problem: requiredText,
    input: requiredText,
    output: requiredText,
    answer: text('file'),
    ...MATCHING_OPTIONS,
    record: { ...flag, help: 'keep it in the history, where it can be the best output of its case' },
  },
  worker: {
    queue: { ...text('url'), help: 'redis:// or rediss:// (default: $ARBITER_QUEUE)' },
    name: { ...text('name'), help: 'what results call this worker (default: host/folder)' },
    sandbox: {
      ...flag,
      default: true,
      help: 'run jobs in the open: only if you trust all who can reach the queue',
    },
    jobs,
  },
  calibrate: {
    problem: text('name'),
    language: {
      ...oneOf('language', ['cpp', 'python', 'rust', 'java']),
      default: 'cpp',
      help: "the program's language",
    },
    judgeMs: { ...numberOrText('ms'), help: 'what the program printed on the judge, or its time there' },
    timeScale: {
      ...factor,
      help: 'set this scale instead of measuring one; 1 is no scaling',
      conflicts: ['judgeMs'],
    },
    site: { ...oneOf('site', SITE_IDS), help: "default: the problem's", conflicts: ['problem'] },
  },
  doctor: {},
  clean: {},
} as const satisfies Record<string, Options>;
