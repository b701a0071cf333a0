// What a score may depend on besides the solution and the case.
import type { Limits } from '../problem/rules.ts';
import type { Outcome } from './outcome.ts';

/** A solution counts as deterministic once it has repeated its result on this many cases, and differed on none. */
export const CASES_TO_PROVE = 3;

/** Starting a process takes much of this time, which leaves none for a search against the clock. */
const QUICK_MS = 8;

/** Whether a solution finished too quickly for the machine's speed to have affected its score. */
export function isQuick({ cpuMs, wallMs }: Pick<Outcome, 'cpuMs' | 'wallMs'>): boolean {
  return (cpuMs ?? wallMs) < QUICK_MS;
}

export interface MeasuringConditions {
  limits: Limits;
  /** The machine's processor and system. Machines that are alike count as one. */
  machine: string;
  /** How many cases ran at once. Null on a queue's worker. */
  jobs: number | null;
  /** The machine's speed, in probes per second. Null if it was not measured. */
  speed: number | null;
}

/** Two sides of a comparison that were never measured under equal conditions. */
export interface ConditionsMismatch {
  kind: keyof MeasuringConditions;
  base: MeasuringConditions;
  candidate: MeasuringConditions;
  /** The least and the most of the candidate's change that the conditions may have caused. */
  effect: [low: number, high: number];
}
