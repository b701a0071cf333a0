// Tries `--gen-args` before a run. A mistake in them would otherwise be a JE for every seed, or go unseen: TopCoder's
// testers ignore an unknown option, and clamp a value that is out of range.
import { optionError } from '../../../../common/errors/user-error.ts';
import type { CaseRef } from '../../../../model/problem/case-ref.ts';
import type { Measures } from '../../../../scorer/problem.ts';
import { type CaseSource, seedCase } from '../case.ts';
import type { Planner } from '../planner.ts';
import { measure } from './index.ts';

/** Several seeds are tried, because a generator may fail on one of many. */
const SEEDS_TRIED = 3;
const SETTING = /(?<=^| )--?(\w+)[ =](-?[\d.]+)(?:,(-?[\d.]+))?(?= |$)/g;

/** The options named after a feature, such as `-N 30`, `--N=30` or `-N 10,20`, that the case's features do not meet. */
function unmetSettings(args: string[], features: Measures): [setting: string, name: string][] {
  return [...args.join(' ').matchAll(SETTING)].flatMap(([setting, name = '', low, high = low]) => {
    const value = Object.hasOwn(features, name) ? features[name] : undefined;
    return value !== undefined && (value < Number(low) || value > Number(high)) ? [[setting, name]] : [];
  });
}

export async function tryGenArgs(cases: CaseRef[], source: CaseSource, planner: Planner): Promise<void> {
  const tried = cases.filter((ref) => ref.origin === 'seed').slice(0, SEEDS_TRIED);
  const faults: string[] = [];
  for (const ref of tried) {
    const { features, fault } = await measure(ref, source, planner);
    if (fault !== undefined) {
      faults.push(fault);
      continue;
    }
    for (const [setting, name] of unmetSettings(ref.args ?? [], features))
      planner.warn(
        `--gen-args has ${setting}, but seed ${ref.seed} gives ${name} = ${features[name]}. Check the option's spelling and range`,
      );
    return;
  }
  const [first] = tried;
  // The arguments are to blame only if the program works without them.
  if (first && (await measure(seedCase(first.seed), source, planner)).fault === undefined)
    throw optionError('genArgs', faults[0] ?? '');
}
