// problem.yaml, in the legacy format and in those from 2023-07 on.
import * as z from 'zod/mini';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import type { Direction } from '../../../model/problem/rules.ts';
import { unsupported } from '../../draft.ts';
import { readText, type Tree } from '../../sources/tree.ts';
import { flagsOfNamedPrograms, iniValue } from './domjudge.ts';
import { legacyScoreKeys, readSettings, type GroupSettings } from './settings.ts';
import { isFalse, parsePositive, positive, readYaml, words } from './yaml.ts';

const VERSIONS = /^(legacy(-icpc)?|draft|(2023-07|2025-09)(-draft)?)$/;
const KNOWN_TYPES = ['pass-fail', 'scoring', 'interactive', 'multi-pass'];
const KNOWN_VALIDATIONS = ['default', 'custom', 'interactive', 'score', 'multi-pass'];

const grading = z.optional(
  z.object({
    objective: z.optional(z.enum(['max', 'min'])),
    on_reject: z.optional(z.string()),
    ...legacyScoreKeys,
  }),
);
const limitsSchema = z.object({
  time_limit: positive,
  time_multiplier: positive,
  time_safety_margin: positive,
  time_multipliers: z.optional(z.object({ ac_to_time_limit: positive, time_limit_to_tle: positive })),
  time_resolution: positive,
  memory: positive,
  output: positive,
  code: positive,
  validation_time: positive,
  validation_passes: positive,
});
const problemSchema = z.object({
  problem_format_version: z.optional(z.string()),
  type: z.optional(words),
  validation: z.optional(words),
  validator_flags: z.optional(words),
  /** The oldest packages have one key for both: `custom`, or the flags. */
  validator: z.optional(words),
  grading,
  scoring: grading,
  limits: z.optional(limitsSchema),
  constants: z.optional(
    z.record(
      z.string(),
      z.union([z.string(), z.record(z.string(), z.string())], 'expected a value, or a map of them'),
    ),
  ),
  libraries: z.optional(z.unknown()),
  languages: z.optional(words),
  ans_is_output: z.optional(z.string()),
});

export interface Metadata {
  version: string;
  isLegacy: boolean;
  isInteractive: boolean;
  /** The most passes on one case. Undefined unless it is a multi-pass problem. */
  passes: number | undefined;
  hasOwnValidator: boolean;
  /** The direction of a better score. Undefined for a pass/fail problem. */
  objective: Direction | undefined;
  /** Whether a legacy package says that its validator writes score.txt. */
  writesScores: boolean;
  /** The grader settings that the oldest packages have here, and later ones in data/testdata.yaml. */
  grading: GroupSettings;
  validatorFlags: string[];
  limits: z.infer<typeof limitsSchema>;
  /** The constants' values, by `name` and by `name.variant`. */
  constants: Map<string, string>;
  needsLibraries: boolean;
  languages: string[];
  /** BAPCtools' key for whether every answer is a valid output. Undefined if the package does not say. */
  answerIsOutput: boolean | undefined;
}

/** The time limit in seconds from a judge's own file. Legacy packages have no key for it. */
async function judgesTimeLimit(tree: Tree): Promise<number | undefined> {
  const seconds = (await readText(tree, '.timelimit')).trim() || (await iniValue(tree, 'timelimit'));
  return seconds ? inContext('the time limit', () => parsePositive(seconds)) : undefined;
}

function spellingsOf([name, given]: [string, string | Record<string, string>]): [string, string][] {
  const variants = typeof given === 'string' ? { value: given } : given;
  if (variants.value === undefined)
    throw new UserError('import', `problem.yaml: the constant ${printable(name)} has no \`value\``);
  return [
    [name, variants.value],
    ...Object.entries(variants).map(([variant, text]): [string, string] => [`${name}.${variant}`, text]),
  ];
}

export async function readMetadata(tree: Tree): Promise<Metadata> {
  const problem = await readYaml(tree, 'problem.yaml', problemSchema);
  const { problem_format_version: version = 'legacy', type = [], validation = [], limits } = problem;
  if (!VERSIONS.test(version)) throw unsupported(`the problem_format_version ${version}`);
  const unknown =
    type.find((word) => !KNOWN_TYPES.includes(word)) ??
    validation.find((word) => !KNOWN_VALIDATIONS.includes(word));
  if (unknown !== undefined) throw unsupported(`${unknown} problems`);

  const isLegacy = version.startsWith('legacy');
  // Test data is also published without its problem.yaml.
  const isScored = tree.has('problem.yaml')
    ? type.includes('scoring') || validation.includes('score')
    : [...(await readSettings(tree)).values()].some((own) => own.accept_score ?? own.max_score);
  const { objective = 'max', on_reject: onReject, ...scores } = problem.grading ?? problem.scoring ?? {};
  const hasFolder = (pattern: RegExp): boolean =>
    [...tree.keys()].some((name) => pattern.test(name) && !name.includes('/.'));
  // With no problem.yaml to say otherwise, a validator that is there is meant to be used.
  const isDeclared = isLegacy && tree.has('problem.yaml');
  const hasOwnValidator =
    [...validation, ...(problem.validator ?? [])].includes('custom') ||
    hasFolder(isDeclared ? /^output_validator\// : /^output_validators?\//);
  const flags = problem.validator_flags ?? problem.validator?.filter((word) => word !== 'custom') ?? [];
  return {
    version,
    isLegacy,
    isInteractive: [...type, ...validation].includes('interactive'),
    passes: [...type, ...validation].includes('multi-pass') ? (limits?.validation_passes ?? 2) : undefined,
    hasOwnValidator,
    objective: isScored ? objective : undefined,
    writesScores: validation.includes('score'),
    grading: { ...scores, ...(onReject === 'grade' && { on_reject: 'continue' }) },
    validatorFlags: hasOwnValidator ? flags : [...(await flagsOfNamedPrograms(tree)), ...flags],
    limits: { ...limits, time_limit: limits?.time_limit ?? (await judgesTimeLimit(tree)) },
    constants: new Map(Object.entries(problem.constants ?? {}).flatMap(spellingsOf)),
    needsLibraries: problem.libraries !== undefined,
    languages: (problem.languages ?? []).filter((name) => name !== 'all'),
    answerIsOutput: problem.ans_is_output === undefined ? undefined : !isFalse(problem.ans_is_output),
  };
}

export function fillConstants(
  text: string,
  { constants }: Metadata,
  encoding: BufferEncoding = 'utf8',
): string {
  return text.replace(/\{\{(\w+(?:\.\w+)?)\}\}/g, (whole, name: string) =>
    Buffer.from(constants.get(name) ?? whole).toString(encoding),
  );
}

/** Fills in `{{name}}` where the format does: in programs and group settings, never in test data. */
export function withConstants(tree: Tree, metadata: Metadata): Tree {
  if (metadata.constants.size === 0) return tree;
  // latin1 gives every other byte back as it was.
  const fill = (bytes: Buffer): Buffer =>
    Buffer.from(fillConstants(bytes.toString('latin1'), metadata, 'latin1'), 'latin1');
  // Unlike the format, BAPCtools leaves submissions as they are.
  const isForBapctools = tree.has('generators/generators.yaml');
  return new Map(
    [...tree].map(([name, file]) => {
      const isData = name.startsWith('data/') && !/\/(test_group|testdata)\.yaml$/.test(name);
      const isKept = isData || (isForBapctools && name.startsWith('submissions/'));
      return [name, isKept ? file : { ...file, read: async () => fill(await file.read()) }];
    }),
  );
}
