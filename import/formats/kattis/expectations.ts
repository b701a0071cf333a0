// What a package asks of a submission, as `expect`, `verdicts`, `points` and `groups`.
import * as path from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod/mini';
import { largest, smallest, uniqueBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { checkAgainst, parsedText } from '../../../common/schema.ts';
import type { PointsRange } from '../../../model/problem/groups.ts';
import type { DeclaredPointsConfig } from '../../../runner/workspace/config/group-schema.ts';
import { ANY_VERDICT } from '../../../scorer/expectation.ts';
import type { ProblemToml, TimingBound } from '../../draft.ts';
import { patternsFor } from '../by-case.ts';
import { isFalse, parseNumber } from './yaml.ts';

const verdict = z.pipe(
  z.enum(['AC', 'WA', 'TLE', 'RTE']),
  z.transform((name) => (name === 'RTE' ? 'RE' : name)),
);
const verdicts = z.optional(z.array(verdict).check(z.minLength(1)));
const bound = parsedText(parseNumber);
const ruleKeys = {
  permitted: verdicts,
  required: verdicts,
  score: z.optional(z.union([bound, z.tuple([bound, bound])], 'expected a number, or a list of two')),
  message: z.optional(z.string()),
  use_for_time_limit: z.optional(z.string().check(z.toLowerCase())),
  language: z.optional(z.string()),
  entrypoint: z.optional(z.string()),
  authors: z.optional(z.unknown()),
  model_solution: z.optional(z.unknown()),
};
/** A rule of submissions.yaml. Any other key names test groups or cases, and holds a rule for those. */
export const ruleSchema = z.looseObject(ruleKeys);

export type KattisVerdict = (typeof ANY_VERDICT)[number] | 'CE';
export type Rule = Omit<z.infer<z.ZodMiniObject<typeof ruleKeys>>, 'permitted' | 'required'> & {
  permitted?: KattisVerdict[] | undefined;
  required?: KattisVerdict[] | undefined;
};
export type Declaration = NonNullable<ProblemToml['solutions']>[string];

/** A rule with the cases that it is for. `pattern` is undefined for the submission as a whole. */
export interface ScopedRule extends Rule {
  pattern: string | undefined;
  cases: string[];
}

/** Compiles one of the format's globs, which have `*` and braces. A glob that matches a folder matches all within. */
export function globOf(pattern: string): (name: string) => boolean {
  // BAPCtools allows spaces in braces, and a single choice.
  const plain = pattern.replace(/\s*([{,}])\s*/g, '$1').replace(/\{([^{,}]*)\}/g, '$1');
  const isMatch = picomatch(plain || pattern, { noextglob: true, nonegate: true, literalBrackets: true });
  const matches = (name: string): boolean => name !== '.' && (isMatch(name) || matches(path.dirname(name)));
  return matches;
}

export function declaresScore(rule: Rule): boolean {
  return [rule, ...Object.values(rule)].some(
    (own) => typeof own === 'object' && own !== null && 'score' in own,
  );
}

export function scopedRules(rules: Rule[], cases: string[]): ScopedRule[] {
  return rules.flatMap((rule) => [
    { ...rule, pattern: undefined, cases },
    ...Object.entries(rule)
      .filter(([key]) => !Object.hasOwn(ruleKeys, key) && key !== '')
      .map(([pattern, given]) => ({
        ...(typeof given === 'object' && checkAgainst(ruleSchema, given)),
        pattern,
        cases: cases.filter(globOf(pattern)),
      })),
  ]);
}

/** The verdicts that all the rules permit. CE is permitted only by name. */
function permittedBy(rules: Rule[]): KattisVerdict[] {
  const named = new Set([...ANY_VERDICT, ...rules.flatMap(({ permitted = [] }) => permitted)]);
  return [...named].filter((name) => rules.every((rule) => rule.permitted?.includes(name) ?? true));
}

/** `expect` requires one failure, its first, and always permits AC. What it cannot say goes into `verdicts`. */
function verdictsOf(rules: ScopedRule[], all: string[]): Pick<Declaration, 'expect' | 'verdicts'> {
  const overall = rules.filter(({ cases }) => cases.length === all.length);
  const permitted = permittedBy(overall);
  if (permitted.length === 0) throw new UserError('import', 'its rules permit no verdict');
  const demands = overall.map(({ required }) => required?.filter((name) => permitted.includes(name)));
  const first = demands.find((demand) => demand?.length === 1 && demand[0] !== 'AC')?.[0] ?? 'AC';

  const further = rules.flatMap(({ cases, ...rule }) => {
    const isOverall = cases.length === all.length;
    const isImplied = (given: KattisVerdict[]): boolean => permitted.every((name) => given.includes(name));
    const own = {
      permitted: rule.permitted && !isImplied(rule.permitted) ? rule.permitted : undefined,
      required:
        rule.required &&
        !isImplied(rule.required) &&
        !(isOverall && first !== 'AC' && rule.required.includes(first))
          ? rule.required
          : undefined,
      message: rule.message || undefined,
    };
    if (cases.length === 0 || !(own.permitted ?? own.required ?? own.message)) return [];
    return [{ cases: isOverall ? undefined : patternsFor(cases, all), ...own }];
  });
  const listed = uniqueBy([...(permitted.includes('AC') ? [] : [{ permitted }]), ...further], JSON.stringify);
  return {
    expect: [first, ...permitted.filter((name) => name !== 'AC' && name !== first)],
    verdicts: listed.length > 0 ? listed : undefined,
  };
}

function pointsOf(rules: Rule[]): DeclaredPointsConfig | undefined {
  const ranges = rules.flatMap((rule) => (rule.score === undefined ? [] : [[rule.score].flat()]));
  const min = largest(ranges.map((range) => range[0] ?? null));
  const max = smallest(ranges.flatMap((range) => range.slice(-1)));
  if (min === null || max === null) return undefined;
  return min === max ? min : [min, max];
}

interface Setting {
  cases: string[];
  groupNames: string[];
  /** The points that apply if no score is stated. */
  partial: PointsRange | undefined;
  /** Whether the package has its own output validator. The format leaves the default one's messages open. */
  hasValidator: boolean;
}

/** What a submission declares. `unchecked` lists what cannot be. */
export function declarationOf(
  rules: ScopedRule[],
  { cases, groupNames, partial, hasValidator }: Setting,
): Declaration & { unchecked: string[] } {
  const scored = rules.filter(({ score }) => score !== undefined);
  // The score of `secret` is the submission's.
  const total = groupNames.length > 0 ? scored.filter(({ pattern = 'secret' }) => pattern === 'secret') : [];
  const byGroup = groupNames.flatMap((name) => {
    const own = scored.filter(
      (rule) => rule.pattern && !total.includes(rule) && picomatch.isMatch(name, rule.pattern),
    );
    return own.length > 0 ? [{ name, own }] : [];
  });
  const held = new Set([...total, ...byGroup.flatMap(({ own }) => own)]);
  const groups = byGroup.map(({ name, own }) => [name, { points: pointsOf(own) }] as const);
  return {
    ...verdictsOf(hasValidator ? rules : rules.map((rule) => ({ ...rule, message: undefined })), cases),
    points: groupNames.length > 0 ? (pointsOf(total) ?? partial) : undefined,
    groups: groups.length > 0 ? Object.fromEntries(groups) : undefined,
    unchecked: [
      ...(scored.every((rule) => held.has(rule)) ? [] : ['`score`']),
      ...(!hasValidator && rules.some(({ message }) => message)
        ? ['`message`, which needs an output validator,']
        : []),
      ...rules.flatMap(({ pattern, cases: own }) =>
        own.length === 0 ? [`"${pattern}", which matches no case,`] : [],
      ),
    ],
  };
}

/** A submission bounds the time limit from below on cases where it must not time out, and from above where it must. */
export function boundsOf(
  solution: string,
  rules: ScopedRule[],
): { lower: TimingBound[]; upper: TimingBound[] } {
  const counted = rules.filter(({ use_for_time_limit: use, cases }) => !isFalse(use) && cases.length > 0);
  const lower = counted.filter(
    (rule) => rule.use_for_time_limit === 'lower' || !permittedBy([rule]).includes('TLE'),
  );
  const upper = counted.filter(
    (rule) => rule.use_for_time_limit === 'upper' || rule.required?.join() === 'TLE',
  );
  const permitted = permittedBy(rules.filter(({ pattern }) => pattern === undefined));
  const cases = [...new Set(lower.flatMap((rule) => rule.cases))];
  return {
    lower:
      cases.length > 0 ? [{ solution, cases, permitted: permitted.filter((name) => name !== 'TLE') }] : [],
    upper: upper.map((rule) => ({ solution, cases: rule.cases, permitted })),
  };
}
