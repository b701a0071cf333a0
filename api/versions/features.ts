// A stored case's features as problem.toml names them now, which may be after the case ran.
import type { ProblemRules } from '../../model/problem/rules.ts';
import type { BriefResult, ResultRecord, RunHeader, RunRecord } from '../../model/runs/records.ts';
import { readInput } from '../../runner/history/results/read-brief.ts';
import { transcriptFinder } from '../../runner/history/results/transcripts.ts';
import { featuresInTranscript } from '../../runner/workspace/cases/features/tester-input.ts';
import { testerMakesInput } from '../../runner/workspace/cases/tools.ts';
import { leadingNumbers } from '../../scorer/leading-numbers.ts';
import type { Measures } from '../../scorer/problem.ts';
import { Scope } from '../scope/scope.ts';
import { problemOfRun } from './problem-history.ts';

export function featureFinder({ history }: Scope, rules: ProblemRules): (result: BriefResult) => Measures {
  const { featureNames: names } = rules;
  const transcriptOf = testerMakesInput(rules) ? transcriptFinder(history, rules.name) : undefined;
  return (result) => {
    if (names.every((name) => Object.hasOwn(result.features, name))) return result.features;
    // Where the tester makes the input, the stored one is only the seed.
    const text = transcriptOf ? transcriptOf(result) : readInput(history, result);
    return {
      ...result.features,
      ...(text && (transcriptOf ? featuresInTranscript : leadingNumbers)(text, names)),
    };
  };
}

/** `rules` are the problem's as they are now. */
export function featureUpdater(
  scope: Scope,
  rules: ProblemRules,
): (run: RunHeader, results: ResultRecord[]) => ResultRecord[] {
  let featuresOf: ReturnType<typeof featureFinder> | undefined;
  return (run, results) => {
    if (rules.featureNames.join() === run.setup.rules.featureNames.join()) return results;
    const find = (featuresOf ??= featureFinder(scope, rules));
    return results.map((result) => ({ ...result, features: find(result) }));
  };
}

export function withCurrentFeatures(scope: Scope, run: RunRecord): RunRecord {
  const { rules } = problemOfRun(scope, run) ?? run.setup;
  return { ...run, results: featureUpdater(scope, rules)(run, run.results) };
}
