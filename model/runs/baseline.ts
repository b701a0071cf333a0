import type { Verdict } from '../../scorer/problem.ts';
import type { Values } from '../options/option.ts';
import { BASELINE_OPTIONS } from '../options/stored.ts';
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
  /** The flags that the baseline was saved with, which `check` uses again. */
  flags: Values<typeof BASELINE_OPTIONS>;
  scorer: string;
  /** The checker's `scorerInputsId`. Absent for any other scorer. */
  scorerInputs?: string | undefined;
  machine: string;
  deterministic: boolean;
  /**
   * What is needed to run the saved version again: its source and library files in base64, and its parameters. Saved
   * only for scores that may depend on the machine, and absent in format 1.
   */
  program?: { source: string; library: Record<string, string>; params: Params } | undefined;
  /** The points, for a person who reads the file. `check` recomputes them from the results and the current groups. */
  points?: number | undefined;
  /** `hash` covers the input and the answer. There is one result for each repeat. */
  cases: { name: string; hash: string; results: SavedResult[] }[];
}
