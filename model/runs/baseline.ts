import type { Verdict } from '../../scorer/problem.ts';
import type { PlanRequest } from '../options/stored.ts';
import type { Params } from './params.ts';

export const BASELINE_SCHEMA = 2;

/** The score of an AC, or else a verdict, with its score if it has one. */
export type SavedResult = number | Verdict | [Verdict, number];

/** The contents of a baseline file. */
export interface Baseline {
  schema: number;
  problem: string;
  solution: string;
  path: string;
  version: string;
  /** The flags that it was saved with, which `check` uses again. */
  flags: Omit<PlanRequest, 'repeat' | 'sanitize' | 'debug'>;
  scorer: string;
  /** Only for a checker. */
  scorerInputs?: string | undefined;
  machine: string;
  deterministic: boolean;
  /**
   * What it takes to run its version again: the source, its library by path from the source's folder, both in base64,
   * and its parameters. Only for scores that may depend on the machine, and not in format 1.
   */
  program?: { source: string; library: Record<string, string>; params: Params } | undefined;
  /** For the reader. `check` works them out from the results, by today's groups. */
  points?: number | undefined;
  /** `hash` covers the input and the answer. There is one result for each repeat. */
  cases: { name: string; hash: string; results: SavedResult[] }[];
}
