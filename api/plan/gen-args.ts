import { forOption } from '../../common/errors/user-error.ts';
import type { CaseSelection } from '../../model/options/stored.ts';
import { splitGenArgs } from '../../model/problem/gen-args.ts';
import type { ProblemSetup } from '../../runner/workspace/problems.ts';

/** Gives the arguments to every case of the problem that is generated from a seed. */
export function withGenArgs(
  problem: ProblemSetup,
  { genArgs }: Pick<CaseSelection, 'genArgs'>,
): ProblemSetup {
  const words = genArgs === undefined ? [] : forOption('genArgs', () => splitGenArgs(genArgs));
  return words.length === 0 ? problem : { ...problem, rules: { ...problem.rules, genArgs: words } };
}
