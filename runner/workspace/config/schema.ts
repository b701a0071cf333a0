// Every key of `arbiter.toml` and `problem.toml`. Inner tables are lazy, as making a schema slows every start.
import * as z from 'zod/mini';
import { parsedText, table } from '../../../common/schema.ts';
import { GIB, parseDuration, parseSize } from '../../../common/text/units.ts';
import { MAX_KEPT_FILES, STANDARD_ARTEFACTS } from '../../../model/problem/kept-files.ts';
import { isPlainFileName } from '../../../model/problem/named-files.ts';
import { SITE_IDS } from '../../../model/problem/sites.ts';
import { MAX_PASSES } from '../../../model/problem/tool-spec.ts';
import { BUILT_IN_NAMES } from '../../../scorer/kinds.ts';
import { parseSeeds } from '../cases/seeds.ts';
import { checkParamName } from '../solutions/params.ts';
import {
  casePatternsSchema,
  declaredGroupsSchema,
  declaredPointsSchema,
  expectSchema,
  groupSchema,
  verdictRuleSchema,
} from './group-schema.ts';

export const MAX_JOBS = 1024;
const SCORER_KINDS = [
  'tokens',
  'exact',
  ...BUILT_IN_NAMES,
  'module',
  'testlib',
  'kattis',
  'exit-code',
  'score-line',
  'self-reported',
] as const;

const word = z.string().check(z.refine((text) => !text.includes('\0'), 'it must not hold a NUL character'));
const words = z.array(word);
const fileName = z.string().check(z.refine(isPlainFileName, 'expected the name of a file, with no folder'));
const keptName = (): typeof fileName =>
  fileName.check(
    z.refine(
      (name) => !STANDARD_ARTEFACTS.some((taken) => taken === name),
      'show --print has another use for that name',
    ),
  );
const tolerance = z.optional(z.number().check(z.gte(0)));

const languageSchema = z.lazy(() =>
  table({
    compiler: z.optional(word),
    flags: z.optional(words),
    build: z.optional(words),
    build_inputs: z.optional(words),
    run: z.optional(words.check(z.minLength(1))),
    extensions: z.optional(words),
    library: z.optional(words),
    judge_includes: z.optional(words),
    judge_libraries: z.optional(words),
    grader: z.optional(words),
    grader_expects: z.optional(fileName),
    cargo_toml: z.optional(word),
    build_time_limit: z.optional(parsedText(parseDuration)),
  }),
);
const languagesSchema = z.optional(z.record(z.string(), languageSchema));

const toolKeys = {
  source: z.optional(word),
  args: z.optional(words),
  command: z.optional(words.check(z.minLength(1))),
  time_limit: z.optional(parsedText(parseDuration)),
};

const scorerSchema = z.lazy(() =>
  table({
    kind: z.optional(z.enum(SCORER_KINDS)),
    case_sensitive: z.optional(z.boolean()),
    space_sensitive: z.optional(z.boolean()),
    abs_tolerance: tolerance,
    rel_tolerance: tolerance,
    path: z.optional(word),
    ...toolKeys,
    interactive: z.optional(z.boolean()),
    passes: z.optional(z.int().check(z.gte(2), z.lte(MAX_PASSES))),
    checker: z.optional(word),
    needs_answer: z.optional(z.boolean()),
    pattern: z.optional(z.string()),
    fail_score: z.optional(z.number()),
    comma: z.optional(z.enum(['thousands', 'decimal'])),
    rejects_without_score: z.optional(z.boolean()),
    full_score: z.optional(z.number().check(z.positive())),
    accept_score: z.optional(z.number()),
  }),
);
const scorersSchema = z.lazy(() => {
  const { shape } = scorerSchema.def.getter();
  return table({ ...shape, overrides: z.optional(z.array(table({ ...shape, cases: casePatternsSchema }))) });
});
const validatorSchema = z.lazy(() =>
  table({
    ...toolKeys,
    valid_exit_code: z.optional(z.int().check(z.gte(0), z.lte(255))),
    overrides: z.optional(z.array(table({ cases: casePatternsSchema, args: words }))),
  }),
);
const validatorsSchema = z.lazy(() =>
  table({ ...validatorSchema.def.getter().shape, also: z.optional(z.array(validatorSchema)) }),
);

const solutionSchema = z.lazy(() =>
  table({
    expect: z.optional(expectSchema),
    points: z.optional(declaredPointsSchema),
    groups: z.optional(declaredGroupsSchema),
    verdicts: z.optional(z.array(verdictRuleSchema)),
    whole_folder: z.optional(z.boolean()),
    deterministic: z.optional(z.boolean()),
    params: z.optional(
      z.record(
        parsedText(checkParamName),
        z.union([word, z.number(), z.bigint(), z.boolean()], 'expected a number, text or a boolean'),
      ),
    ),
  }),
);

export const workspaceSchema = table({
  jobs: z.optional(z.int().check(z.gte(1), z.lte(MAX_JOBS))),
  template: z.optional(word.check(z.minLength(1))),
  languages: languagesSchema,
});

export const problemSchema = table({
  objective: z.optional(z.enum(['max', 'min'])),
  ranking: z.optional(z.enum(['relative', 'sum'])),
  rank_invalid: z.optional(z.boolean()),
  time_limit: z.optional(parsedText(parseDuration)),
  clock: z.optional(z.enum(['cpu', 'wall'])),
  memory_limit: z.optional(parsedText(parseSize)),
  output_limit: z.optional(parsedText((text) => parseSize(text, GIB))),
  source_limit: z.optional(parsedText(parseSize)),
  stack_limit: z.optional(parsedText(parseSize)),
  judge_macros: z.optional(
    z.array(z.string().check(z.regex(/^[A-Za-z_]\w*$/, 'expected the name of a macro'))),
  ),
  url: z.optional(word),
  site: z.optional(z.enum(SITE_IDS)),
  input_file: z.optional(fileName),
  output_file: z.optional(fileName),
  keep_files: z.optional(z.lazy(() => z.array(keptName()).check(z.maxLength(MAX_KEPT_FILES)))),
  features: z.optional(words),
  raw_cases: z.optional(z.boolean()),
  scorer: z.optional(scorersSchema),
  generator: z.optional(z.lazy(() => table({ ...toolKeys, seeds: z.optional(parsedText(parseSeeds)) }))),
  validator: z.optional(validatorsSchema),
  visualiser: z.optional(z.lazy(() => table({ ...toolKeys, web: z.optional(word) }))),
  groups: z.optional(z.array(groupSchema)),
  solutions: z.optional(z.record(z.string(), solutionSchema)),
  languages: languagesSchema,
});

export type LanguageConfig = z.infer<typeof languageSchema>;
export type ScorerConfig = z.infer<typeof scorerSchema>;
export type ValidatorConfig = z.infer<typeof validatorSchema>;
export type SolutionConfig = z.infer<typeof solutionSchema>;
export type ProblemConfig = z.infer<typeof problemSchema>;
