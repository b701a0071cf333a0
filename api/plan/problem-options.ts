// Lays options over a problem. A looser comparison is another scorer, so its results never mix with the problem's own.
import { forOption, optionError } from '../../common/errors/user-error.ts';
import { pickOptions } from '../../model/options/option.ts';
import {
  type CaseSelection,
  changesScorer,
  MATCHING_OPTIONS,
  type MatchingFlags,
} from '../../model/options/stored.ts';
import { splitGenArgs } from '../../model/problem/gen-args.ts';
import type { ScorerSpec } from '../../model/problem/tool-spec.ts';
import type { ProblemSetup } from '../../runner/workspace/problems.ts';
import { loosened } from '../../scorer/tokens.ts';

function loosenedScorer(
  { overrides, ...scorer }: ScorerSpec,
  problem: string,
  comparison: MatchingFlags,
): ScorerSpec {
  if (scorer.kind !== 'tokens' && scorer.kind !== 'exact') {
    throw optionError(
      Object.keys(pickOptions(MATCHING_OPTIONS, comparison))[0] ?? '',
      `problem ${problem} is judged by its "${scorer.kind}" scorer, and not by comparing with an answer`,
    );
  }
  return {
    kind: 'tokens',
    ...loosened(scorer.kind === 'tokens' ? scorer : { caseSensitive: true }, comparison),
    overrides: overrides?.map((override) => ({
      ...override,
      scorer: loosenedScorer(override.scorer, problem, comparison),
    })),
  };
}

export function withComparison(problem: ProblemSetup, flags: MatchingFlags): ProblemSetup {
  if (!changesScorer(flags)) return problem;
  const { rules } = problem;
  return {
    ...problem,
    rules: { ...rules, scorer: loosenedScorer(rules.scorer, rules.name, flags) },
  };
}

/** Gives the arguments to every case of the problem that is generated from a seed. */
export function withGenArgs(
  problem: ProblemSetup,
  { genArgs }: Pick<CaseSelection, 'genArgs'>,
): ProblemSetup {
  const words = genArgs === undefined ? [] : forOption('genArgs', () => splitGenArgs(genArgs));
  return words.length === 0 ? problem : { ...problem, rules: { ...problem.rules, genArgs: words } };
}
