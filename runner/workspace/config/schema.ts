// Every key of `arbiter.toml` and `problem.toml`. Inner tables are lazy, as making a schema slows every start.
import * as z from 'zod/mini';
import { parsedText, table } from '../../../common/schema.ts';
import { GIB, parseDuration, parseSize } from '../../../common/text/units.ts';
import { MAX_KEPT_FILES, STANDARD_ARTEFACTS } from '../../../model/problem/kept-files.ts';
import { isPlainFileName } from '../../../model/problem/named-files.ts';
import { RANKING_METHODS } from '../../../model/problem/rules.ts';
import { SITE_IDS } from '../../../model/problem/sites.ts';
import { parseSeeds } from '../cases/seeds.ts';
import { checkParamName } from '../solutions/params.ts';
import {
  casePatterns,
  declaredGroupsSchema,
  declaredPointsSchema,
  expectSchema,
  groupSchema,
  verdictRuleSchema,
} from './group-schema.ts';
import { described, key, word, words } from './keys.ts';
import { scorerSchema, toolKeys } from './scorer-schema.ts';

const MAX_JOBS = 1024;

const fileName = z.string().check(z.refine(isPlainFileName, 'expected the name of a file, with no folder'));
// For editors: a limit is text, with a unit after its number.
const WITH_UNIT = { type: 'string', anyOf: undefined, pattern: '[0-9][^0-9]*[^0-9.,]' };
const duration = parsedText(parseDuration).register(z.globalRegistry, WITH_UNIT);
const size = parsedText(parseSize).register(z.globalRegistry, WITH_UNIT);

const keptFilesSchema = z.lazy(() => {
  const isFree = (name: string): boolean => !STANDARD_ARTEFACTS.some((taken) => taken === name);
  const name = fileName.check(z.refine(isFree, 'show --print has another use for that name'));
  return z.array(name).check(z.maxLength(MAX_KEPT_FILES));
});

const languageSchema = z.lazy(() =>
  table({
    compiler: key(
      'Another compiler or interpreter for the usual commands, such as "clang++" or "pypy3".',
      word,
    ),
    flags: key("The compiler's flags, instead of the usual ones.", words),
    build: key('The build command. It may use {source}, {binary}, {dir}, {flags} and {main}.', words),
    build_inputs: key(
      'What else a custom build reads. Without this key, such a build is never cached.',
      words,
    ),
    run: key(
      'The command that starts a solution. It may also use {memory_mib} and {heap_mib}.',
      words.check(z.minLength(1)),
    ),
    extensions: key("The extensions of this language's source files.", words),
    library: key('Folders of your own Python or Java library.', words),
    judge_includes: key('Folders of libraries that the judge may have too.', words),
    judge_libraries: key("The libraries that the judge has installed, beyond its site's list.", words),
    grader: key('Files or folders that are built together with every solution.', words),
    grader_expects: key('The file name under which the grader imports the solution.', fileName),
    cargo_toml: key('The Cargo.toml whose crates a Rust solution may use.', word),
    build_time_limit: key('The time limit of a build, such as "60s".', duration),
  }),
);
const languages = key(
  'How to build and run each language, by its id, such as cpp.',
  z.record(z.string(), languageSchema),
);

const generatorSchema = z.lazy(() =>
  table({
    ...toolKeys,
    seeds: key('The seeds that a command may choose by itself, such as "1..100".', parsedText(parseSeeds)),
  }),
);

const validatorSchema = z.lazy(() =>
  table({
    ...toolKeys,
    valid_exit_code: key(
      'The only exit code that means valid. By default, 0 and 42 both do.',
      z.int().check(z.gte(0), z.lte(255)),
    ),
    overrides: key(
      'Other arguments for some of the cases.',
      z.array(
        table({ cases: casePatterns(), args: described('The arguments for these cases.', z.array(word)) }),
      ),
    ),
  }),
);
const validatorsSchema = z.lazy(() =>
  table({
    ...validatorSchema.def.getter().shape,
    also: key('More validators, which an input must pass as well.', z.array(validatorSchema)),
  }),
);

const visualiserSchema = z.lazy(() =>
  table({ ...toolKeys, web: key('The address of a web visualiser, or the path of a saved copy.', word) }),
);

const solutionSchema = z.lazy(() =>
  table({
    expect: key(
      'The failure that the solution should show. In an array, the first must occur and the others may.',
      expectSchema,
    ),
    points: key('The points that the solution should earn: a number or a range.', declaredPointsSchema),
    groups: key('What the solution should get in each group.', declaredGroupsSchema),
    verdicts: key('Finer rules than `expect`, for all cases or for some.', z.array(verdictRuleSchema)),
    whole_folder: key("Whether every file in the solution's folder is part of it.", z.boolean()),
    deterministic: key("Whether the solution's score on a case never varies.", z.boolean()),
    params: key(
      'Default values for --param.',
      z.record(
        parsedText(checkParamName),
        z.union([word, z.number(), z.bigint(), z.boolean()], 'expected a number, text or a boolean'),
      ),
    ),
  }),
);

export const workspaceSchema = table({
  jobs: key(
    'How many cases run at a time. The default is the number of physical cores.',
    z.int().check(z.gte(1), z.lte(MAX_JOBS)),
  ),
  template: key('The file that a new solution starts as a copy of.', word.check(z.minLength(1))),
  languages,
});

export const problemSchema = table({
  objective: key(
    'Whether a higher or a lower score is better. Leave it out for a pass/fail problem.',
    z.enum(['max', 'min']),
  ),
  ranking: key(
    'How cases add up: each relative to its best score (the default), as raw scores, by rank, or as logarithms.',
    z.enum(RANKING_METHODS),
  ),
  submit: key(
    'What the contest takes: a source file (the default), or output files for fixed inputs.',
    z.enum(['source', 'outputs']),
  ),
  rank_invalid: key('Whether a wrong answer that has a score is ranked by that score.', z.boolean()),
  time_limit: key('The time limit for one case. The default is "2s".', duration),
  derived_time_limit: key(
    "The limit that import derived from this machine's timings. While `time_limit` equals it, no time scale applies.",
    duration,
  ),
  clock: key('The clock that the time limit is on. The default is "cpu".', z.enum(['cpu', 'wall'])),
  memory_limit: key('The memory limit. The default is "1024MiB".', size),
  output_limit: key(
    'The limit on stdout, and again on stderr. The default is "64MiB".',
    parsedText((text) => parseSize(text, GIB)),
  ),
  output_counts_stderr: key('Whether `output_limit` is on stdout and stderr together.', z.boolean()),
  source_limit: key("The limit on the size of the file to submit, instead of the site's.", size),
  stack_limit: key("The limit on the stack, instead of the site's.", size),
  judge_macros: key(
    "The macros that the judge defines, instead of the site's.",
    z.array(z.string().check(z.regex(/^[A-Za-z_]\w*$/, 'expected the name of a macro'))),
  ),
  url: key("The problem's address, which tells its site unless `site` is set.", word),
  site: key('The contest site whose rules apply.', z.enum(SITE_IDS)),
  input_file: key('The file that a solution reads instead of stdin.', fileName),
  output_file: key('The file that a solution writes instead of stdout.', fileName),
  keep_files: key('Files that a solution writes, to keep with its result.', keptFilesSchema),
  features: key('Names for the numbers that start an input, for --where and --group-by.', words),
  raw_cases: key(
    'Whether cases are used byte for byte, with no cleaning of line ends or encoding.',
    z.boolean(),
  ),
  scorer: key(
    'How an output is judged. By default, it is compared with the answer word by word.',
    scorerSchema,
  ),
  generator: key('The program that makes an input from a seed.', generatorSchema),
  validator: key('The program that checks each input.', validatorsSchema),
  visualiser: key('The program or web page that shows a case.', visualiserSchema),
  groups: key('Subtasks: which cases earn which points.', z.array(groupSchema)),
  solutions: key('Settings for single solutions, by file name.', z.record(z.string(), solutionSchema)),
  languages,
});

export type LanguageConfig = z.infer<typeof languageSchema>;
export type ValidatorConfig = z.infer<typeof validatorSchema>;
export type SolutionConfig = z.infer<typeof solutionSchema>;
export type ProblemConfig = z.infer<typeof problemSchema>;
