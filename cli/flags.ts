// Flags that mean the same in every command that has them.
import { InvalidArgumentError, Option } from 'commander';
import { OPTION_DEFAULTS, OPTION_RANGES, PERCENTAGE, TAG_NAME } from '../api/options/option-rules.ts';
import { UserError } from '../common/errors/user-error.ts';
import { parseDecimal } from '../common/text/decimal.ts';
import { quote } from '../common/text/printable.ts';

export function wholeNumber(option: keyof typeof OPTION_RANGES): (text: string) => number {
  const [min, max] = OPTION_RANGES[option];
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

function probability(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (value > 0 && value <= 0.5) return value;
  throw new InvalidArgumentError('Expected a chance above 0 and up to 0.5, such as 0.05.');
}

function percentage(text: string): number {
  if (PERCENTAGE.test(text)) return Number.parseFloat(text) / 100;
  throw new InvalidArgumentError('Expected a percentage with its % sign, such as 0.5%.');
}

function allowedError(text: string): number {
  const value = parseDecimal(text);
  if (value !== undefined && value >= 0) return value;
  throw new InvalidArgumentError('Expected a number from 0 up, such as 1e-6.');
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function tagName(text: string): string {
  if (TAG_NAME.test(text)) return text;
  throw new InvalidArgumentError('Use letters, digits and _ . + -; "prev", "best" and "runN" are taken.');
}

const CASES = 'Choosing cases:';
const RUNNING = 'Running:';
const MATCHING = 'Matching the answer:';

export const flags = {
  problem: () =>
    new Option('--problem <name>', 'the problem, for a file outside solutions/').helpGroup(CASES),
  cases: () => new Option('--cases <dir>', 'take the cases from this folder').helpGroup(CASES),
  only: () =>
    new Option('--only <glob>', 'only cases with this name; may be repeated')
      .argParser(collect)
      .helpGroup(CASES),
  seeds: () => new Option('--seeds <list>', 'generate the cases: 1..100,205 or @file').helpGroup(CASES),
  genArgs: () =>
    new Option(
      '--gen-args <words>',
      "for the generator, or the tester that makes the input: '--N 30'",
    ).helpGroup(CASES),
  where: () =>
    new Option('--where <test>', "only cases whose features pass: 'density < 0.1'").helpGroup(CASES),
  jobs: () =>
    new Option('-j, --jobs <n>', 'cases at a time (default: physical cores)')
      .argParser(wholeNumber('jobs'))
      .helpGroup(RUNNING),
  repeat: () =>
    new Option('--repeat <n>', 'run each case this many times')
      .argParser(wholeNumber('repeat'))
      .helpGroup(RUNNING),
  timeLimit: () => new Option('--time-limit <time>', "instead of the problem's: 1.5s").helpGroup(RUNNING),
  memoryLimit: () =>
    new Option('--memory-limit <size>', "instead of the problem's: 256MiB").helpGroup(RUNNING),
  param: () =>
    new Option('--param <name=value>', 'set an environment variable; T=1,2 tries each')
      .argParser(collect)
      .helpGroup(RUNNING),
  sanitize: () =>
    new Option('--sanitize', 'build C and C++ with ASan, UBSan and checked containers').helpGroup(RUNNING),
  debug: () =>
    new Option(
      '--debug',
      'build with LOCAL, warnings and sanitizers, and show stderr beside each failure',
    ).helpGroup(RUNNING),
  sandbox: () =>
    new Option('--sandbox', 'build and run in a sandbox, for code you do not trust').helpGroup(RUNNING),
  queue: () =>
    new Option('--queue <url>', 'run on the workers of this Redis (default: $ARBITER_QUEUE)').helpGroup(
      RUNNING,
    ),
  noQueue: () => new Option('--no-queue', 'run here, whatever ARBITER_QUEUE says').helpGroup(RUNNING),
  queueWait: () =>
    new Option(
      '--queue-wait <time>',
      `how long to wait for Redis or a worker (default: ${OPTION_DEFAULTS.queueWait})`,
    ).helpGroup(RUNNING),
  tolerance: () =>
    new Option('--tolerance <error>', 'accept numbers within this absolute or relative error: 1e-6')
      .argParser(allowedError)
      .helpGroup(MATCHING),
  ignoreCase: () => new Option('--ignore-case', 'accept Yes for YES').helpGroup(MATCHING),
  alpha: () =>
    new Option('--alpha <chance>', 'the chance of a false answer to allow (default: 0.05)').argParser(
      probability,
    ),
  margin: () =>
    new Option('--margin <percent>', 'a change too small to matter, such as 0.5%').argParser(percentage),
  watch: () => new Option('--watch', 'run again on every save').conflicts(['json', 'resume', 'tag']),
  report: () => new Option('--report', 'also write the HTML report'),
  tag: () => new Option('--tag <name>', 'name this version, for NAME@tag').argParser(tagName),
  note: () => new Option('--note <text>', 'keep a remark with the run'),
  json: () => new Option('--json', 'print one JSON document on stdout, and nothing else'),
  events: () =>
    new Option('--events', 'print events on stdout as JSON, one to a line, and nothing else').conflicts(
      'json',
    ),
} satisfies Record<string, () => Option>;

export type FlagName = keyof typeof flags;

export const CASE_FLAGS: FlagName[] = ['problem', 'cases', 'only', 'seeds', 'genArgs', 'where'];
export const QUEUE_FLAGS: FlagName[] = ['queue', 'noQueue', 'queueWait'];
export const MATCHING_FLAGS: FlagName[] = ['tolerance', 'ignoreCase'];
export const RUNNING_FLAGS: FlagName[] = [
  'jobs',
  'repeat',
  'timeLimit',
  'memoryLimit',
  'param',
  'sanitize',
  'sandbox',
  ...QUEUE_FLAGS,
  ...MATCHING_FLAGS,
];

export function runNumber(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new UserError(
    'invalid-value',
    `expected a run's number, got ${quote(text)}`,
    'arbiter history lists them.',
  );
}
