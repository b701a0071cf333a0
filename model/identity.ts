// When two things count as the same. The hashes made here are stored, so their inputs must not change.
import { memoise } from '../common/memoise.ts';
import { canonicalJson } from '../common/text/canonical-json.ts';
import { SCORER_REVISIONS } from '../scorer/kinds.ts';
import { hashBytes, hashValue } from './content.ts';
import { type FileRef, isChecker, type ScorerSpec, toolsOf } from './problem/tool-spec.ts';
import type { Params } from './runs/params.ts';
import type { ResultRecord, RunHeader, RunSetup } from './runs/records.ts';

type CaseIdentity = Pick<ResultRecord, 'case' | 'input' | 'answer'>;

/** Two results are of the same case when name, input and answer all agree. The name may carry a seed. */
export function caseKey({ case: name, input, answer }: CaseIdentity): string {
  return `${input}${answer}${name}`;
}

/** The input and answer of `caseKey` in short, as a baseline file keeps them beside the name. */
export function caseHash({ input, answer }: CaseIdentity): string {
  return hashBytes(`${input}:${answer}`).slice(0, 16);
}

/** Results are comparable only under the same scorer, in code and in settings. Where it lies makes no difference. */
export function scorerId(scorer: ScorerSpec): string {
  // Any score that can be read without that setting is the same with it.
  if ('comma' in scorer && scorer.comma === 'thousands') return scorerId({ ...scorer, comma: undefined });
  const hashes = (files: FileRef[]): string[] => files.map(({ hash }) => hash);
  let identity: unknown;
  if (scorer.overrides) {
    const others = scorer.overrides.map((override) => [override.cases, scorerId(override.scorer)]);
    identity = [scorerId({ ...scorer, overrides: undefined }), others];
  } else if (scorer.kind === 'module') identity = hashes(scorer.files);
  else if (!isChecker(scorer)) identity = [scorer, SCORER_REVISIONS[scorer.kind]];
  else {
    const tools = toolsOf(scorer).map(({ build, words, files }) => [words, hashes(build?.files ?? files)]);
    identity = { ...scorer, tool: tools, checker: null };
  }
  return hashValue(identity).slice(0, 16);
}

/** Runs of one file on one problem. */
export function solutionKey({ problem, path }: Pick<RunHeader, 'problem' | 'path'>): string {
  return `${problem}\0${path}`;
}

/** What `scorerId` does not cover, such as files in a built checker's arguments. Undefined if it was not recorded. */
export function scorerInputsId(scorer: ScorerSpec): string | undefined {
  const inputs = toolsOf(scorer).map((tool) => tool.inputs);
  return inputs.includes(undefined) ? undefined : inputs.join('');
}

export interface ScorerIdentity {
  id: string;
  inputs: string | undefined;
}

export function scorerIdentity(scorer: ScorerSpec, id = scorerId(scorer)): ScorerIdentity {
  return { id, inputs: scorerInputsId(scorer) };
}

export function scorerOfRun({ scorer, setup }: RunHeader): ScorerIdentity {
  return scorerIdentity(setup.rules.scorer, scorer);
}

/** Where the inputs were not recorded, the id alone decides, so that such runs and baselines still count. */
export function isSameScorer(left: ScorerIdentity, right: ScorerIdentity): boolean {
  return left.id === right.id && (left.inputs ?? right.inputs) === (right.inputs ?? left.inputs);
}

// A history sets each run that it shows against all the others.
const settingsOf = memoise(({ params, setup }: RunHeader): string =>
  canonicalJson([params, setup.rules.limits, setup.rules.namedFiles]),
);

/** Whether a change of score between two runs can only come from the source. */
export function hasSameSettings(left: RunHeader, right: RunHeader): boolean {
  return isSameScorer(scorerOfRun(left), scorerOfRun(right)) && settingsOf(left) === settingsOf(right);
}

/** What is ranked: a version of a solution, with its parameters. */
export function contenderKey(run: Pick<RunHeader, 'path' | 'version' | 'params'>): string {
  return canonicalJson([run.path, run.version, run.params]);
}

export interface Conditions {
  /** The id of the build, which covers the source and the toolchain. */
  build: string;
  params: Params;

  setup: RunSetup;
  /** What the executor adds, such as the sandbox and the number of jobs. */
  executor: unknown[];
}

/** Runs whose results may stand in for each other have equal conditions. */
export function conditionsId({ build, params, setup, executor }: Conditions): string {
  const measuredUnder = [scorerId(setup.rules.scorer), setup.rules.limits, setup.asContest, ...executor];
  if (setup.rules.namedFiles) measuredUnder.push(setup.rules.namedFiles);
  if (setup.rules.keepFiles) measuredUnder.push({ keeps: setup.rules.keepFiles });
  return hashValue([build, params, {}, measuredUnder]).slice(0, 32);
}
