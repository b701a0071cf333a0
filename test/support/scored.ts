// A scored problem whose results a test can dictate, for trying comparisons through the real command.
import { cProgram, type Files } from './folder.ts';

/** Prints the C expression `score` of the input's numbers `a` and `b`. A negative one crashes instead. */
export function scoring(score: string): string {
  return cProgram(
    `long repeat = atol(getenv("ARBITER_REPEAT")), score = ${score};\n  (void)repeat;\n  if (score < 0) abort();\n  printf("%ld\\n", score);`,
  );
}

export const ECHO_SCORER =
  'export default { score: ({ output }) => ({ verdict: "AC", score: Number(output.toString()) }) };';

/** Cases 1 to `count`, in which `a` is the case's number. The output is the score. */
export function scoredProblem(count: number, config = 'objective = "max"'): Files {
  return {
    ...Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`cases/p/${index + 1}.in`, `${index + 1} 0\n`]),
    ),
    'cases/p/scorer.mjs': ECHO_SCORER,
    'cases/p/problem.toml': `features = ["A"]\ntime_limit = "20s"\n${config}\n[scorer]\nkind = "module"\npath = "scorer.mjs"\n`,
  };
}
