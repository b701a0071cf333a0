import { getOrAdd } from '../../../common/collections.ts';
import { canonicalJson } from '../../../common/text/canonical-json.ts';
import { isChecker, type ScorerSpec } from '../../../model/problem/tool-spec.ts';
import type { BuiltInProblem } from '../../../scorer/kind-entry.ts';
import { createProblem } from '../../../scorer/kinds.ts';
import type { Problem } from '../../../scorer/problem.ts';
import { loadModule } from './module.ts';

const modules = new Map<string, Problem>();

/** The functions of a scorer that runs in this process. A checker has none. */
export function problemOf(scorer: ScorerSpec): Partial<BuiltInProblem> {
  if (isChecker(scorer)) return {};
  if (scorer.kind !== 'module') return createProblem(scorer);
  return getOrAdd(modules, canonicalJson(scorer), () => loadModule(scorer));
}
