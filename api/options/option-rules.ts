// What options may hold. The API checks these, and the command line's help and parser quote them.

export const OPTION_RANGES = {
  jobs: [1, 1024],
  repeat: [1, 100_000],
  generated: [0, 1_000_000],
  shuffleSeed: [0, Number.MAX_SAFE_INTEGER],
  run: [1, Number.MAX_SAFE_INTEGER],
  limit: [1, 100_000],
  port: [0, 65_535],
} as const;

export const OPTION_CHOICES = {
  failOn: ['undecided'],
  format: ['html', 'md', 'csv', 'junit'],
  objective: ['max', 'min'],
  template: ['exact', 'interactive', 'ahc', 'topcoder', 'module'],
  example: ['knights-and-pawns', 'n-queens'],
} as const;

export const OPTION_CONFLICTS = {
  expect: ['answer'],
  input: ['only', 'seeds', 'genArgs', 'where', 'failed', 'resume'],
  failed: ['seeds', 'genArgs', 'resume'],
  resume: ['tag', 'note'],
  checker: ['tolerance', 'ignoreCase'],
  example: ['template', 'objective'],
};

export const OPTION_DEFAULTS = {
  generated: 10,
  limit: 15,
  port: 10_043,
  for: '60s',
  budget: '10m',
  queueWait: '1m',
};

export const TAG_NAME = /^(?!prev$|best$|run\d+$|git:)[\p{L}\p{N}][\p{L}\p{N}_.+-]*$/u;
export const PERCENTAGE = /^(\d+\.?\d*|\.\d+) ?%$/;
