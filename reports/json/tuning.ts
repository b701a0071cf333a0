import type { Comparison } from '../../analysis/comparison/comparison.ts';
import type { Findings, TuneFindings } from '../../analysis/findings.ts';
import { binResultsOf, isGain, isGainByBin, type Tuning } from '../../analysis/tuning/result.ts';
import { versionId } from '../../common/text/version-id.ts';
import { isSelfReported } from '../../model/problem/rules.ts';
import { codeOfBins } from '../text/tuning/code.ts';
import { concludeTuning } from '../text/tuning/sentences.ts';
import { comparisonJson } from './comparisons.ts';
import { reportJson } from './runs.ts';
import type { TuneDocument } from './types/documents.ts';
import type { BinsChangeJson, TuningGroupsJson, TuningJson } from './types/parts.ts';

function changeJson(comparison: Comparison): BinsChangeJson {
  const { decision, pairs, wins, ties, losses, change, interval, gain, newFailures } =
    comparisonJson(comparison);
  return { decision, pairs, wins, ties, losses, change, interval, gain, newFailures };
}

function groupsJson(tuning: Tuning): TuningGroupsJson | null {
  const { grouping, byBin } = tuning;
  if (!grouping) return null;
  return {
    groupBy: grouping.by,
    confirmed: isGainByBin(tuning),
    bins: binResultsOf(tuning).map(({ label, where, values, run, region }) => ({
      label,
      where,
      values,
      run: run ?? null,
      cases: region?.cases ?? 0,
      change: region?.change ?? null,
      interval: region?.interval ?? null,
    })),
    againstWinner: byBin ? changeJson(byBin.againstWinner) : null,
    againstDefaults: byBin ? changeJson(byBin.againstDefaults) : null,
    code: codeOfBins(tuning).join('\n'),
  };
}

function tuningJson(tuning: Tuning): TuningJson {
  const { base, comparison, isComplete } = tuning;
  return {
    status: isComplete ? 'complete' : 'incomplete',
    problem: base.problem,
    solution: base.solution,
    version: versionId(base.version),
    space: tuning.space,
    defaults: { ...tuning.marked, ...base.params },
    budget: tuning.budget,
    shuffleSeed: tuning.seed,
    spentMs: tuning.spentMs,
    winner: tuning.winner,
    gain: isGain(tuning) ? (comparison?.change ?? null) : null,
    sentence: concludeTuning(tuning).text,
    confirmation: comparison ? comparisonJson(comparison) : null,
    unchecked: isSelfReported(base.setup.rules) || undefined,
    candidates: tuning.standings,
    groups: groupsJson(tuning),
    extends: tuning.extension?.run ?? null,
  };
}

export function tuneDocument(findings: Findings & Pick<TuneFindings, 'applied'>): TuneDocument {
  return {
    schema: 1,
    tuning: findings.tuning ? tuningJson(findings.tuning) : null,
    applied: findings.applied,
    ...reportJson(findings),
  };
}
