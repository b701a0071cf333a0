// `--tolerance` and `--ignore-case` give a problem another scorer, so its results never mix with those under its own.
import { optionError } from '../../common/errors/user-error.ts';
import type { ScorerSpec } from '../../model/problem/tool-spec.ts';
import { changesScorer, type JudgingFlags } from '../../model/runs/records.ts';
import type { ProblemSetup } from '../../runner/workspace/problems.ts';
import { loosened } from '../../scorer/tokens.ts';

type Comparison = Pick<JudgingFlags, 'tolerance' | 'ignoreCase'>;

function loosenedScorer(
  { overrides, ...scorer }: ScorerSpec,
  problem: string,
  comparison: Comparison,
): ScorerSpec {
  if (scorer.kind !== 'tokens' && scorer.kind !== 'exact') {
    throw optionError(
      comparison.tolerance === undefined ? 'ignoreCase' : 'tolerance',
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

export function withComparison(problem: ProblemSetup, { tolerance, ignoreCase }: Comparison): ProblemSetup {
  if (!changesScorer({ tolerance, ignoreCase })) return problem;
  const { rules } = problem;
  return {
    ...problem,
    rules: { ...rules, scorer: loosenedScorer(rules.scorer, rules.name, { tolerance, ignoreCase }) },
  };
}
