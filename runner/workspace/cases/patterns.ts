// How problem.toml names cases, and the tools that apply to each.
import picomatch from 'picomatch';
import { memoise } from '../../../common/memoise.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import type { ScorerSpec, ToolSpec } from '../../../model/problem/tool-spec.ts';

type Matcher = (name: string) => boolean;

/** A case's name, a folder or a glob. */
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

/** Some pattern matches it, and none of those that start with `!`. */
export function isAmong(name: string, patterns: string[]): boolean {
  return matcherOfAll(patterns)(name);
}

/** The same object each time, as executors cache by it. */
export const withoutOverrides = memoise((scorer: ScorerSpec): ScorerSpec =>
  scorer.overrides ? { ...scorer, overrides: undefined } : scorer,
);

export function scorerFor({ scorer }: Pick<ProblemRules, 'scorer'>, name: string): ScorerSpec {
  return scorer.overrides?.find(({ cases }) => isAmong(name, cases))?.scorer ?? withoutOverrides(scorer);
}

/** Without a case's name, the usual ones. */
export function validatorsFor(rules: ProblemRules, name?: string): ToolSpec[] {
  return [rules, ...(rules.furtherValidators ?? [])].flatMap(
    ({ validator, validatorOverrides }) =>
      validatorOverrides?.find(({ cases }) => name !== undefined && isAmong(name, cases))?.validator ??
      validator ??
      [],
  );
}
