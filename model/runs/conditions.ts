// What a score may depend on besides the solution and the case.
import type { Limits } from '../problem/rules.ts';
import type { Outcome } from './outcome.ts';

/** On this many cases a solution must give the same again, and differ on none, to count as deterministic. */
export const CASES_TO_PROVE = 3;

/** Starting a process takes a good part of this, which leaves no time to search against the clock. */
const QUICK_MS = 8;

/** Too quick for the machine's speed to have shaped its score. */
export function isQuick({ cpuMs, wallMs }: Pick<Outcome, 'cpuMs' | 'wallMs'>): boolean {
  return (cpuMs ?? wallMs) < QUICK_MS;
}

export interface Conditions {
  limits: Limits;
  /** Its processor and system. Machines that are alike count as one. */
  machine: string;
  /** How many cases ran at once. Null on a queue's worker. */
  jobs: number | null;
  /** In probes for each second. Null if it was not measured. */
  speed: number | null;
}

/** Two sides of a comparison that were never measured under equal conditions. */
export interface ConditionsMismatch {
  kind: keyof Conditions;
  base: Conditions;
  candidate: Conditions;
  /** How much of the candidate's change the conditions may have made, at least and at most. */
  effect: [low: number, high: number];
}
