// A job as a list of stages. Each says which of the job's files it reads and writes, and under which name, so that
// named files and several passes are no more than other lists.
import { converses, passesOf } from '../../model/problem/tool-spec.ts';
import type { Job } from './executor.ts';

/** Where a program finds or leaves a file: on its standard stream, or under a name in its folder. */
export type Place = { stream: true } | { name: string };

export type Stage = { pass: number } & (
  | { kind: 'solve'; input: Place; output: Place }
  /** The scorer reads the input, the output and the answer. If it `mayContinue`, it may write the next input. */
  | { kind: 'check'; mayContinue: boolean }
  /** Both at once, each reading what the other writes. */
  | { kind: 'converse'; mayContinue: boolean }
);

function placeOf(name: string | undefined): Place {
  return name === undefined ? { stream: true } : { name };
}

/** The job ends with the first stage that gives a verdict, which the last one always does. */
export function stagesOf({ scorer, namedFiles }: Pick<Job, 'scorer' | 'namedFiles'>): Stage[] {
  const stages: Stage[] = [];
  const passes = passesOf(scorer);
  for (let pass = 1; pass <= passes; pass++) {
    const mayContinue = pass < passes;
    if (converses(scorer)) stages.push({ kind: 'converse', pass, mayContinue });
    else
      stages.push(
        { kind: 'solve', pass, input: placeOf(namedFiles?.input), output: placeOf(namedFiles?.output) },
        { kind: 'check', pass, mayContinue },
      );
  }
  return stages;
}
