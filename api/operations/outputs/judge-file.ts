// Judges an output that no solution is making just now.
import { change } from '../../../analysis/objective.ts';
import { toUtf8 } from '../../../common/text/clean-text.ts';
import { type ProblemRules, scoreDemandOf } from '../../../model/problem/rules.ts';
import { scoreOutput } from '../../../runner/judge/scoring.ts';
import { isFile, readFile } from '../../../runner/system/files.ts';
import { type CaseSource, type LoadedCase, MAX_CASE_BYTES } from '../../../runner/workspace/cases/case.ts';
import { scorerFor } from '../../../runner/workspace/cases/patterns.ts';
import type { Judgement, Verdict } from '../../../scorer/problem.ts';
import { Scope } from '../../scope/scope.ts';

export async function judgeOutput(
  { toolbox, signal }: Pick<Scope, 'toolbox' | 'signal'>,
  { rules, contents }: CaseSource,
  { name, input, answer, seed }: LoadedCase,
  output: Buffer,
): Promise<Judgement> {
  const scoring = {
    scorer: scorerFor(rules, name),
    isScored: scoreDemandOf(rules),
    input: input.bytes,
    answer: answer?.bytes ?? null,
    seed,
    toolbox,
    contents,
    signal,
  };
  return (await scoreOutput(scoring, output)).judgement;
}

/** A saved output's encoding is the doing of the shell that saved it, and not of the solution. */
export function decodeOutput(saved: Buffer, { rawCases }: ProblemRules): Buffer {
  return rawCases ? saved : toUtf8(saved);
}

export function readOutputFile(file: string, rules: ProblemRules): Buffer {
  return decodeOutput(readFile(file, MAX_CASE_BYTES), rules);
}

export type Judged = { verdict: Verdict; score?: number | null | undefined };

/** Whether one output is accepted and another is not, or has a worse score. */
export function beats(own: Judged, other: Judged | undefined, { objective }: ProblemRules): boolean {
  if (own.verdict !== 'AC') return false;
  return other?.verdict !== 'AC' || change(other.score ?? 0, own.score ?? 0, objective ?? 'max') > 0;
}

type Replacement = { bytes: Buffer; judgement: Judged };

/** Whether an output beats the one that would replace it. One that cannot be judged beats a failure. */
export async function isBetterOutput(
  scope: Pick<Scope, 'toolbox' | 'signal'>,
  source: CaseSource,
  loaded: LoadedCase,
  present: Buffer,
  { bytes, judgement }: Replacement,
): Promise<boolean> {
  if (present.equals(bytes)) return false;
  const rival = await judgeOutput(scope, source, loaded, present);
  return beats(rival, judgement, source.rules) || (rival.verdict === 'JE' && judgement.verdict !== 'AC');
}

/** Whether a file is there that beats the output which would replace it. */
export async function keepsBetterFile(
  scope: Pick<Scope, 'toolbox' | 'signal'>,
  source: CaseSource,
  loaded: LoadedCase,
  file: string,
  replacement: Replacement,
): Promise<boolean> {
  return (
    isFile(file) && isBetterOutput(scope, source, loaded, readOutputFile(file, source.rules), replacement)
  );
}
