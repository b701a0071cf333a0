import { KIB } from '../../common/text/units.ts';
import type { Outcome } from '../runs/outcome.ts';
import type { Group } from './groups.ts';
import type { NamedFiles } from './named-files.ts';
import type { ScorerSpec, ToolSpec } from './tool-spec.ts';
import type { VisualiserSpec } from './visualiser.ts';

export interface Limits {
  timeMs: number;
  clock: 'cpu' | 'wall';
  /**
   * The time is the larger of CPU and wall time, and waiting for a tester counts. Under the CPU clock, waiting for a
   * core still does not.
   */
  countsBothClocks?: true | undefined;
  /** Where it may not fill the memory limit. */
  stackBytes?: number | undefined;
  memoryBytes: number;
  outputBytes: number;
}

export type Direction = 'max' | 'min';

/** How a problem is judged and ranked. Stored with every run. */
export interface ProblemRules {
  name: string;
  /** Null for a pass/fail problem, and for one with groups. */
  objective: Direction | null;
  ranking: 'relative' | 'sum';
  rankInvalid: boolean;
  groups?: Group[] | undefined;
  limits: Limits;
  namedFiles?: NamedFiles | undefined;
  /** Files that a solution writes, to keep with its result. */
  keepFiles?: string[] | undefined;
  scorer: ScorerSpec;
  generator: ToolSpec | null;
  /** From `--gen-args`: for the cases that this command draws from seeds. */
  genArgs?: string[] | undefined;
  validator: ToolSpec | null;
  /** The first whose patterns match a case checks it instead. */
  validatorOverrides?: { cases: string[]; validator: ToolSpec | null }[] | undefined;
  /** An input must pass these too. */
  furtherValidators?: Validation[] | undefined;
  /** Gives the answer to a case that has none. Only `stress` sets it. */
  reference: ToolSpec | null;
  visualiser?: VisualiserSpec | undefined;
  featureNames: string[];
  rawCases: boolean;
}

export type Validation = Pick<ProblemRules, 'validator' | 'validatorOverrides'>;

/** Whether a passing output has a score: it must with an objective, and with groups it may. */
export type ScoreDemand = boolean | 'optional';

export function scoreDemandOf({ objective, groups }: ProblemRules): ScoreDemand {
  return groups ? 'optional' : objective !== null;
}

/** Some of its scores are the solution's own word. */
export function isSelfReported({ scorer }: Pick<ProblemRules, 'scorer'>): boolean {
  return scorer.kind === 'self-reported' || (scorer.overrides?.some(isSelfReported) ?? false);
}

export type Clock = Pick<Limits, 'clock' | 'countsBothClocks'>;

export function timeOn(
  { clock, countsBothClocks }: Clock,
  { cpuMs, wallMs }: Pick<Outcome, 'cpuMs' | 'wallMs'>,
): number {
  if (countsBothClocks) return Math.max(cpuMs ?? 0, wallMs);
  return clock === 'cpu' ? (cpuMs ?? wallMs) : wallMs;
}

/** The verdict that the problem's `own` limits would have given to a result that `ran` under looser ones. */
export function limitExceeded(
  outcome: Pick<Outcome, 'cpuMs' | 'wallMs' | 'memoryKiB'>,
  own: Limits,
  ran: Limits,
): 'TLE' | 'MLE' | undefined {
  if (ran.memoryBytes > own.memoryBytes && (outcome.memoryKiB ?? 0) * KIB > own.memoryBytes) return 'MLE';
  const isLooser = ran.timeMs > own.timeMs || ran.clock !== own.clock;
  return isLooser && timeOn(own, outcome) > own.timeMs ? 'TLE' : undefined;
}
