// submissions/: each becomes a solution, and its rules become what it declares.
import * as path from 'node:path';
import * as z from 'zod/mini';
import { groupBy } from '../../../common/collections.ts';
import { inContext } from '../../../common/errors/user-error.ts';
import { listSome, type TimingBound } from '../../draft.ts';
import { subtree, topNames, type Tree } from '../../sources/tree.ts';
import type { PackageLanguages } from '../languages.ts';
import type { TestData } from './data.ts';
import { readTaggedRules } from './domjudge.ts';
import {
  boundsOf,
  type Declaration,
  declarationOf,
  globOf,
  type Rule,
  ruleSchema,
  scopedRules,
} from './expectations.ts';
import { type PackageProgram, programNames, readProgram } from './programs.ts';
import { readYaml } from './yaml.ts';

const MAX_PATTERN_LENGTH = 500;

const rulesSchema = z.record(z.string().check(z.minLength(1), z.maxLength(MAX_PATTERN_LENGTH)), ruleSchema);

export interface StatedRules {
  /** The rules of submissions.yaml. */
  byPattern: Record<string, Rule>;
  /** The rules of DOMjudge's tags, by submission. */
  tagged: Map<string, Rule>;
}

const CURRENT_RULES = new Map<string, Rule>([
  ['accepted', { permitted: ['AC'] }],
  ['rejected', { required: ['WA', 'TLE', 'RE'] }],
  ['wrong_answer', { permitted: ['AC', 'WA'], required: ['WA'] }],
  ['time_limit_exceeded', { permitted: ['AC', 'TLE'], required: ['TLE'] }],
  ['run_time_error', { permitted: ['AC', 'RE'], required: ['RE'] }],
  ['brute_force', { permitted: ['AC', 'TLE', 'RE'], required: ['TLE', 'RE'] }],
]);
const LEGACY_RULES = new Map<string, Rule>([
  ...CURRENT_RULES,
  // Only accepted submissions set the time limit.
  ['wrong_answer', { permitted: ['AC', 'WA'], required: ['WA'], use_for_time_limit: 'false' }],
  ['time_limit_exceeded', { permitted: ['AC', 'WA', 'TLE'], required: ['TLE'] }],
  ['run_time_error', { required: ['RE'] }],
]);
// A grader gives one overall verdict, and stops each group at its first failure, so any other failure may follow.
const GRADED_RULES = new Map<string, Rule>([
  ...LEGACY_RULES,
  ['wrong_answer', { required: ['WA'] }],
  ['time_limit_exceeded', { required: ['TLE'] }],
]);

export interface Submissions {
  files: Tree;
  settings: Record<string, Declaration>;
  /** The solutions that must pass every case. */
  accepted: string[];
  lower: TimingBound[];
  upper: TimingBound[];
  notes: string[];
}

export async function readStatedRules(tree: Tree): Promise<StatedRules> {
  const byPattern = await readYaml(tree, 'submissions/submissions.yaml', rulesSchema);
  return { byPattern, tagged: await readTaggedRules(tree) };
}

/** A submission's rules. Its tag, and a key that is exactly its folder, override the folder's rule. Others add. */
function rulesFor(
  group: string,
  name: string,
  { byPattern, tagged }: StatedRules,
  defaults: Map<string, Rule>,
): Rule[] {
  const tag = tagged.get(`${group}/${name}`);
  const own = { ...(!tag?.permitted && defaults.get(group)), ...tag, ...byPattern[group] };
  const matching = Object.entries(byPattern).filter(
    ([pattern]) => pattern !== group && globOf(pattern)(`${group}/${name}`),
  );
  return [own, ...matching.map(([, rule]) => rule)];
}

/** Names a submission's files under solutions/NAME/. */
function placeProgram(
  stem: string,
  isFolder: boolean,
  { files, main, language }: PackageProgram,
  languages: PackageLanguages,
): { solution: string; files: Tree } {
  const extension = path.extname(main);
  const fitting = language ? path.extname(languages.nameFor(main, language)) : extension;
  const isWhole = files.size > 1 || !language;
  const base = isFolder && !stem.endsWith(extension) ? stem : path.basename(stem, extension);
  const solution = isWhole ? `${stem}/${path.basename(main, extension)}${fitting}` : `${base}${fitting}`;
  return {
    solution,
    files: new Map([...files].map(([name, file]) => [name === main ? solution : `${stem}/${name}`, file])),
  };
}

export async function readSubmissions(
  tree: Tree,
  stated: StatedRules,
  { cases, scoring, groups = [] }: TestData,
  { isLegacy, hasValidator }: { isLegacy: boolean; hasValidator: boolean },
  languages: PackageLanguages,
): Promise<Submissions> {
  const defaults = scoring?.partial ? GRADED_RULES : isLegacy ? LEGACY_RULES : CURRENT_RULES;
  const groupNames = groups.map(({ name }) => name);
  const result: Submissions = {
    files: new Map(),
    settings: {},
    accepted: [],
    lower: [],
    upper: [],
    notes: [],
  };
  const leftOut: { id: string; reason: string }[] = [];
  const partlyChecked: { id: string; reason: string }[] = [];
  for (const group of topNames(subtree(tree, 'submissions'))) {
    const folder = subtree(tree, `submissions/${group}`);
    for (const name of programNames(folder)) {
      const id = `${group}/${name}`;
      const rules = rulesFor(group, name, stated, defaults);
      const program = await readProgram(folder, name, languages, Object.assign({}, ...rules));
      if (typeof program === 'string') {
        leftOut.push({ id, reason: program });
        continue;
      }
      const stem = group === 'accepted' ? name : `${group}-${name}`;
      const { solution, files } = placeProgram(stem, !folder.has(name), program, languages);
      if (topNames(result.files).some((taken) => taken === solution.split('/')[0])) {
        leftOut.push({ id, reason: 'a name that another has too' });
        continue;
      }
      for (const entry of files) result.files.set(...entry);
      if (program.language) languages.use(program.language);

      const partial = group === 'partially_accepted' ? scoring?.partial : undefined;
      const context = `submissions/submissions.yaml, for ${id}`;
      const scoped = inContext(context, () => scopedRules(rules, cases));
      const { unchecked, ...declaration } = inContext(context, () =>
        declarationOf(scoped, { cases, groupNames, partial, hasValidator }),
      );
      const settings = { ...declaration, whole_folder: solution.includes('/') || undefined };
      if (JSON.stringify(settings) !== JSON.stringify({ expect: ['AC'] }))
        result.settings[solution] = settings;
      if (declaration.expect?.toString() === 'AC' && !partial) result.accepted.push(solution);
      partlyChecked.push(...unchecked.map((reason) => ({ id, reason })));
      const { lower, upper } = boundsOf(solution, scoped);
      result.lower.push(...lower);
      result.upper.push(...upper);
    }
  }
  for (const [reason, own] of groupBy(leftOut, (one) => one.reason))
    result.notes.push(`left out of submissions/ for ${reason}: ${own.map(({ id }) => id).join(', ')}`);
  for (const [reason, own] of groupBy(partlyChecked, (one) => one.reason))
    result.notes.push(
      `${reason} in submissions.yaml is not checked for ${listSome(own.map(({ id }) => id))}`,
    );
  return result;
}
