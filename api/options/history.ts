// The options of each operation and query that works on stored runs and versions.
import type { Options } from '../../model/options/option.ts';
import { CASE_OPTIONS, PLAN_OPTIONS, PROBLEM_OPTIONS } from '../../model/options/stored.ts';
import { condition, flag, oneOf, runNumber, text, wholeNumber } from '../../model/options/value-types.ts';
import { port, RECORDING_OPTIONS, SOLUTION_OPTIONS } from './shared.ts';

const { problem, sandbox } = PLAN_OPTIONS;

const RUN_CHOICE = {
  run: { ...runNumber, help: 'this run instead' },
  solution: { ...text('name'), help: "this solution's latest run instead" },
  problem,
} as const satisfies Options;

export const RESULT_SELECTION = {
  where: {
    ...condition,
    help: "only cases that pass, by features, score, relative, time or memory: 'relative < 0.9'",
  },
  sort: { ...text('expression'), help: 'by name, or by anything that --where can name; the lowest first' },
  reverse: { ...flag, help: 'the highest first' },
} as const satisfies Options;

export const HISTORY_OPERATIONS = {
  diff: SOLUTION_OPTIONS,
  restore: { out: { ...text('file'), help: 'write its source here instead' }, ...SOLUTION_OPTIONS },
  bundle: {
    out: { ...text('file'), help: 'write it here, and not to stdout; only an earlier bundle is replaced' },
    ...SOLUTION_OPTIONS,
    ...PROBLEM_OPTIONS,
    sandbox,
  },
  view: {
    case: text('name'),
    ...RESULT_SELECTION,
    picture: { ...flag, help: 'its picture, and not the web visualiser or the window' },
    refresh: { ...flag, help: 'download the web visualiser again' },
    port,
    ...RUN_CHOICE,
  },
  report: {
    format: {
      ...oneOf('format', ['html', 'md', 'csv', 'junit']),
      help: "default: by --out's extension, else html",
    },
    out: { ...text('file'), help: 'where to write it, or - for stdout (default: under reports/out/)' },
    run: { ...runNumber, help: 'the command that made this run' },
    ...SOLUTION_OPTIONS,
    problem,
  },
  annotate: { run: { ...runNumber, required: true }, ...RECORDING_OPTIONS },
  forget: { run: { ...runNumber, required: true }, undo: { ...flag, help: 'count it again' } },
  rescore: { problem },
  outputs: {
    problem: text('name'),
    out: { ...text('path'), help: 'write them to this folder, or to this .zip' },
    ...CASE_OPTIONS,
  },
  'history.runs': {
    limit: { ...wholeNumber(1, 100_000), default: 15, help: 'runs to show for each solution' },
    solution: text('name'),
    problem,
  },
  'history.rankings': {
    groupBy: { ...text('expression'), help: "rank them within each bin of a feature: 'T/N'" },
    where: { ...condition, help: "rank them on the cases whose features pass: 'N > 50'" },
    solution: text('name'),
    problem,
  },
  'history.results': { ...RESULT_SELECTION, ...RUN_CHOICE },
  'history.case': { case: { ...text('name'), required: true }, ...RUN_CHOICE },
  'history.artefact': { artefact: { ...text('name'), required: true }, case: text('name'), ...RUN_CHOICE },
} as const satisfies Record<string, Options>;
