// When two things count as the same. The hashes made here are stored, so their inputs must not change.
import { memoise } from '../common/memoise.ts';
import { canonicalJson } from '../common/text/canonical-json.ts';
import { kindOf } from '../scorer/kinds.ts';
import { hashBytes, hashValue } from './content.ts';
import { type FileRef, isChecker, type ScorerSpec, toolsOf } from './problem/tool-spec.ts';
import type { Params } from './runs/params.ts';
import { asBuilt, type ResultRecord, type RunHeader, type RunSetup } from './runs/records.ts';

type CaseIdentity = Pick<ResultRecord, 'case' | 'input' | 'answer' | 'key'>;

/** Two results are of the same case when name, input and answer all agree. The name may carry a seed. */
export function caseKey({ key, case: name, input, answer }: CaseIdentity): string {
  return key ?? `${input}${answer}${name}`;
}

/** A short hash of a case's input and answer, which a baseline file keeps beside the name. */
export function caseHash({ input, answer }: CaseIdentity): string {
  return hashBytes(`${input}:${answer}`).slice(0, 16);
}

/** A hash of a scorer's code and settings, but not of its paths. Results are comparable only if it is equal. */
export function scorerId(scorer: ScorerSpec): string {
  // `comma = "thousands"` changes no score that can be read without it, so it makes no new scorer.
  if ('comma' in scorer && scorer.comma === 'thousands') return scorerId({ ...scorer, comma: undefined });
  const hashes = (files: FileRef[]): string[] => files.map(({ hash }) => hash);
  let identity: unknown;
  if (scorer.overrides) {
    const others = scorer.overrides.map((override) => [override.cases, scorerId(override.scorer)]);
    identity = [scorerId({ ...scorer, overrides: undefined }), others];
  } else if (scorer.kind === 'module') identity = hashes(scorer.files);
  else if (!isChecker(scorer)) identity = [scorer, kindOf(scorer).revision];
  else {
    const tools = toolsOf(scorer).map(({ build, words, files }) => [words, hashes(build?.files ?? files)]);
    identity = { ...scorer, tool: tools, checker: null };
  }
  return hashValue(identity).slice(0, 16);
}

/** Equal for the runs of one file on one problem. */
export function solutionKey({ problem, path }: Pick<RunHeader, 'problem' | 'path'>): string {
  return `${problem}\0${path}`;
}

/** A hash of what `scorerId` leaves out, such as files in a built checker's arguments. Undefined if not recorded. */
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

export const scorerOfRun = memoise(({ scorer, setup }: RunHeader): ScorerIdentity =>
  scorerIdentity(setup.rules.scorer, scorer),
);

/** For a run or a baseline that did not record the scorer's inputs, the id alone decides. */
export function isSameScorer(left: ScorerIdentity, right: ScorerIdentity): boolean {
  return left.id === right.id && (left.inputs ?? right.inputs) === (right.inputs ?? left.inputs);
}

// Memoised, because `history` compares each run that it shows with all the others.
const settingsOf = memoise(({ params, setup }: RunHeader): string =>
  canonicalJson([params, setup.rules.limits, setup.rules.namedFiles]),
);

/** Whether a change of score between two runs can only come from the source. */
export function hasSameSettings(left: RunHeader, right: RunHeader): boolean {
  return isSameScorer(scorerOfRun(left), scorerOfRun(right)) && settingsOf(left) === settingsOf(right);
}

/**
 * Identifies a contender, which is what is ranked: a version of a solution, with its parameters. A marked value counts
 * the same whether `--param` gave it or the source has it.
 */
export const contenderKey = memoise(
  (run: Pick<RunHeader, 'path' | 'version' | 'params' | 'setup'>): string => {
    const { version, params } = asBuilt(run);
    return canonicalJson([run.path, version, params]);
  },
);

export interface ReuseConditions {
  /** The id of the build, which covers the source and the toolchain. */
  build: string;
  params: Params;

  setup: RunSetup;
  /** What the executor adds, such as the sandbox and the number of jobs. */
  executor: unknown[];
}

/** Equal for runs whose results may be reused for each other. */
export function conditionsId({ build, params, setup, executor }: ReuseConditions): string {
  const measuredUnder = [scorerId(setup.rules.scorer), setup.rules.limits, setup.asContest, ...executor];
  if (setup.rules.namedFiles) measuredUnder.push(setup.rules.namedFiles);
  if (setup.flags.warmStart) measuredUnder.push('warm start');
  if (setup.rules.keepFiles) measuredUnder.push({ keeps: setup.rules.keepFiles });
  return hashValue([build, params, {}, measuredUnder]).slice(0, 32);
}
