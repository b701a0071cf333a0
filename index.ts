// The package's public types, for those who write a `module` scorer.
export type { Attempt, Judgement, Measures, Problem, Verdict } from './scorer/problem.ts';
