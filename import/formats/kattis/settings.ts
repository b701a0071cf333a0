// The settings that groups and single cases have, in testdata.yaml, test_group.yaml and NAME.yaml.
import * as path from 'node:path';
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors/user-error.ts';
import { parsedText } from '../../../common/schema.ts';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { quote } from '../../../common/text/printable.ts';
import { unsupported } from '../../draft.ts';
import type { Tree } from '../../sources/tree.ts';
import { isValidatorTest } from './validator-tests.ts';
import { number, parseNumber, readYaml, words } from './yaml.ts';

const GROUP_FILE = /(^|\/)(test_group|testdata)\.yaml$/;

function parseRange(text: string): [number, number] {
  const [low, high, extra] = text
    .trim()
    .split(/\s+/)
    .map((word) =>
      /^[+-]?inf$/i.test(word) ? Number(word.replace(/inf/i, 'Infinity')) : parseDecimal(word),
    );
  if (low !== undefined && high !== undefined && extra === undefined && low <= high) return [low, high];
  throw new UserError('import', `expected the lowest and the highest score, got ${quote(text)}`);
}

/** The score keys of testdata.yaml, which the oldest packages have in problem.yaml too. */
export const legacyScoreKeys = {
  accept_score: number,
  reject_score: number,
  range: z.optional(parsedText(parseRange)),
};

const flags = z.optional(
  z.union([words, z.record(z.string(), words)], 'expected text, a list, or a map of those'),
);
const maxScore = z.optional(parsedText((text) => (text === 'unbounded' ? Infinity : parseNumber(text))));
const aggregation = z.optional(z.enum(['pass-fail', 'sum', 'min']));
const settingsSchema = z.object({
  output_validator_flags: flags,
  output_validator_args: flags,
  input_validator_flags: flags,
  input_validator_args: flags,
  answer_validator_args: flags,
  output_visualizer_args: z.optional(words),
  args: z.optional(words),
  grading: z.optional(z.enum(['default', 'custom'])),
  grader_flags: z.optional(words),
  on_reject: z.optional(z.enum(['break', 'continue'])),
  ...legacyScoreKeys,
  max_score: maxScore,
  score_aggregation: aggregation,
  require_pass: z.optional(words),
  /** Where the 2023-07 draft has the three keys above. */
  scoring: z.optional(
    z.object({ score: maxScore, aggregation, require_pass: z.optional(words), max_score: maxScore }),
  ),
});

export type GroupSettings = z.infer<typeof settingsSchema>;
/** Settings by the folder or the case that they are for, as a path from data/, which itself is ".". */
export type AllSettings = Map<string, GroupSettings>;

function checkSettings({ args, grading, scoring }: GroupSettings, file: string): void {
  if (args?.length) throw unsupported(`command-line arguments for submissions: args in ${file}`);
  if (grading === 'custom')
    throw unsupported(
      `custom graders: grading in ${file}`,
      'Without `grading: custom` and the grader_flags for it, the cases get the same verdicts, but the points may differ.',
    );
  // In the first drafts, `score` was that of each case, and had a maximum beside it.
  if (scoring?.max_score !== undefined && scoring.max_score !== scoring.score)
    throw unsupported(`an early draft's score aggregation: scoring.max_score in ${file}`);
}

function withCurrentKeys({ scoring, ...settings }: GroupSettings): GroupSettings {
  if (!scoring) return settings;
  const { score, aggregation: mode, require_pass: required } = scoring;
  return { max_score: score, score_aggregation: mode, require_pass: required, ...settings };
}

/** `generated` are the cases whose input is not in the tree yet. */
export async function readSettings(tree: Tree, generated = new Set<string>()): Promise<AllSettings> {
  const all: AllSettings = new Map();
  for (const file of tree.keys()) {
    const name = /^data\/(.*)\.yaml$/.exec(file)?.[1];
    if (name === undefined || !(/^((sample|secret)\/|[^/]*$)/.test(name) || isValidatorTest(name))) continue;
    if (!GROUP_FILE.test(file) && !tree.has(`data/${name}.in`) && !generated.has(name)) continue;
    const settings = await readYaml(tree, file, settingsSchema);
    checkSettings(settings, file);
    all.set(GROUP_FILE.test(file) ? path.dirname(name) : name, withCurrentKeys(settings));
  }
  return all;
}

export function inherited(subject: string, all: AllSettings): GroupSettings {
  return { ...(subject !== '.' && inherited(path.dirname(subject), all)), ...all.get(subject) };
}

/** A map gives each validator its own flags: by its name, or in the legacy format as `name` and `flags`. */
function statedFlags(given: GroupSettings['input_validator_args'], validator: string): string[] {
  if (given === undefined || Array.isArray(given)) return given ?? [];
  const byName = new Map(
    given.name && given.flags ? [[given.name.join(' '), given.flags]] : Object.entries(given),
  );
  return byName.get(validator) ?? byName.get(path.parse(validator).name) ?? [];
}

/** The flags for one validator, with braces doubled so that they are not taken for placeholders. */
export function flagsFor(given: GroupSettings['input_validator_args'], validator: string): string[] {
  return statedFlags(given, validator).map((flag) => flag.replace(/(?<!\$)\{\w+\}/g, '{$&}'));
}
