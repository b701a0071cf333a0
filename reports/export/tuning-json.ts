// The `--json` of `tune`. Fields may be added, never removed or retyped.
import { versionId } from '../../common/version-id.ts';
import { concludeTuning, isGain, type Tuning } from '../analysis/tuning.ts';
import { comparisonJson } from './comparison-json.ts';

export function tuningJson(tuning: Tuning): object {
  const { base, comparison, isComplete } = tuning;
  return {
    status: isComplete ? 'complete' : 'incomplete',
    problem: base.problem,
    solution: base.solution,
    version: versionId(base.version),
    space: tuning.space,
    defaults: base.params,
    budget: tuning.budget,
    shuffleSeed: tuning.seed,
    spentMs: tuning.spentMs,
    winner: tuning.winner,
    gain: isGain(tuning) ? comparison?.change : null,
    sentence: concludeTuning(tuning).text,
    confirmation: comparison ? comparisonJson(comparison) : null,
    candidates: tuning.standings,
  };
}
