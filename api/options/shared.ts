// Options that mean the same in every operation that has them.
import type { Options } from '../../model/options/option.ts';
import { RUNNING } from '../../model/options/stored.ts';
import {
  chance,
  flag,
  milliseconds,
  percentage,
  tagName,
  text,
  textOrFalse,
  texts,
  wholeNumber,
} from '../../model/options/value-types.ts';

/**
 * Solutions are named as on the command line: `a.cpp`, `a.cpp@best` or a problem. `solution` is short for one of
 * `solutions`.
 */
export const SOLUTION_OPTIONS = { solutions: texts('name'), solution: text('name') };

export const EXECUTION_OPTIONS = {
  jobs: {
    ...wholeNumber(1, 1024),
    short: 'j',
    group: RUNNING,
    help: 'cases at a time (default: physical cores)',
    field: { label: 'Jobs', example: 'as configured' },
  },
  queue: {
    ...textOrFalse('url'),
    group: RUNNING,
    help: 'run on the workers of this Redis (default: $ARBITER_QUEUE)',
    negation: 'run here, whatever ARBITER_QUEUE says',
  },
  queueWait: {
    ...milliseconds,
    group: RUNNING,
    default: '1m',
    help: 'how long to wait for Redis or a worker',
  },
} as const satisfies Options;

export const RECORDING_OPTIONS = {
  tag: { ...tagName, help: 'name this version, for NAME@tag' },
  note: {
    ...text('text'),
    help: 'keep a remark with the run',
    field: { label: 'Note', example: 'what has changed' },
  },
} as const satisfies Options;

export const THRESHOLD_OPTIONS = {
  alpha: { ...chance, help: 'the chance of a false answer to allow (default: 0.05)' },
  margin: {
    ...percentage,
    help: 'a change too small to matter, such as 0.5%',
    field: { label: 'Margin', example: 'e.g. 0.5%' },
  },
} as const satisfies Options;

export const report = { ...flag, help: 'also write the HTML report' } as const;
export const port = { ...wholeNumber(0, 65_535), help: 'default: a free one' } as const;
