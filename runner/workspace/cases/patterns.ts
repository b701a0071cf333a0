// How problem.toml names cases, and the tools that apply to each.
import picomatch from 'picomatch';
import { memoise } from '../../../common/memoise.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import type { ScorerSpec, ToolSpec } from '../../../model/problem/tool-spec.ts';

type Matcher = (name: string) => boolean;

/** Compiles a pattern, which is a case's name, a folder or a glob. */
export function matcherOf(pattern: string): Matcher {
  const folder = pattern.replace(/\/$/, '');
  const matchesGlob = picomatch([folder, `${folder}/**`], { dot: true });
  return (name) => name === pattern || name.startsWith(`${folder}/`) || matchesGlob(name);
}

export function isExclusion(pattern: string): boolean {
  return pattern.startsWith('!');
}

const matcherOfAll = memoise((patterns: string[]): Matcher => {
  const included = patterns.filter((pattern) => !isExclusion(pattern)).map(matcherOf);
  const excluded = patterns.filter(isExclusion).map((pattern) => matcherOf(pattern.slice(1)));
  return (name) => included.some((test) => test(name)) && !excluded.some((test) => test(name));
});

/** Whether some pattern matches a name, and none of those that start with `!` does. */
export function isAmong(name: string, patterns: string[]): boolean {
  return matcherOfAll(patterns)(name);
}

/** A scorer without its overrides. Memoised, as executors cache by identity. */
export const withoutOverrides = memoise((scorer: ScorerSpec): ScorerSpec =>
  scorer.overrides ? { ...scorer, overrides: undefined } : scorer,
);

export function scorerFor({ scorer }: Pick<ProblemRules, 'scorer'>, name: string): ScorerSpec {
  return scorer.overrides?.find(({ cases }) => isAmong(name, cases))?.scorer ?? withoutOverrides(scorer);
}

/** The validators for the case of this name, or the usual ones if no name is given. */
export function validatorsFor(rules: ProblemRules, name?: string): ToolSpec[] {
  return [rules, ...(rules.furtherValidators ?? [])].flatMap(
    ({ validator, validatorOverrides }) =>
      validatorOverrides?.find(({ cases }) => name !== undefined && isAmong(name, cases))?.validator ??
      validator ??
      [],
  );
}

export function withoutValidators<Problem extends { rules: ProblemRules }>(problem: Problem): Problem {
  const none = { validator: null, validatorOverrides: undefined, furtherValidators: undefined };
  return { ...problem, rules: { ...problem.rules, ...none } };
}
