// Describes a job as a list of stages, so that named files and several passes need no code path of their own.
import type { NamedFiles } from '../../model/problem/named-files.ts';
import { isInteractiveScorer, passesOf } from '../../model/problem/tool-spec.ts';
import type { Job } from './executor.ts';

/** Runs the solution. Where no file is named, it uses stdin or stdout. */
export interface SolveStage extends NamedFiles {
  kind: 'solve';
}

/** Runs the scorer: on the last output to `check`, or together with the solution to `interact`. */
export interface ScoreStage {
  kind: 'check' | 'interact';
  /** Whether the scorer may write the input of another pass instead of a verdict. */
  mayContinue: boolean;
}

/** Lists a job's stages. The job ends with the first that gives a verdict, which the last one always does. */
export function stagesOf({
  scorer,
  namedFiles,
}: Pick<Job, 'scorer' | 'namedFiles'>): (SolveStage | ScoreStage)[] {
  const stages: (SolveStage | ScoreStage)[] = [];
  for (let passesLeft = passesOf(scorer); passesLeft > 0; passesLeft--) {
    const mayContinue = passesLeft > 1;
    if (isInteractiveScorer(scorer)) stages.push({ kind: 'interact', mayContinue });
    else stages.push({ ...namedFiles, kind: 'solve' }, { kind: 'check', mayContinue });
  }
  return stages;
}
