import { KIB } from '../../common/text/units.ts';
import { kindOf } from '../../scorer/kinds.ts';
import type { Outcome } from '../runs/outcome.ts';
import type { Group } from './groups.ts';
import type { NamedFiles } from './named-files.ts';
import type { ScorerSpec, ToolSpec } from './tool-spec.ts';
import type { VisualiserSpec } from './visualiser.ts';

export interface Limits {
  timeMs: number;
  /** How many times as long as the judge this machine takes. `timeMs` has been multiplied by it. Absent for 1. */
  timeScale?: number | undefined;
  clock: 'cpu' | 'wall';
  /**
   * Counts the larger of CPU and wall time, including waits for a tester. Under the CPU clock, waits for a core still
   * do not count.
   */
  countsBothClocks?: true | undefined;
  /** Set where the stack may not fill the memory limit. */
  stackBytes?: number | undefined;
  memoryBytes: number;
  outputBytes: number;
  /** Set where `outputBytes` limits stdout and stderr together, and not each. */
  countsStderr?: true | undefined;
}

export type Direction = 'max' | 'min';

/** The ways in which a contest adds up its cases. */
export const RANKING_METHODS = ['relative', 'sum', 'rank', 'log'] as const;
export type RankingMethod = (typeof RANKING_METHODS)[number];

/** How a problem is judged and ranked. Stored with every run. */
export interface ProblemRules {
  name: string;
  /** The direction of a better score. Null for a pass/fail problem, and for one with groups. */
  objective: Direction | null;
  ranking: RankingMethod;
  /** The contest takes output files, so its inputs are these very cases and no others. */
  takesOutputs?: true | undefined;
  rankInvalid: boolean;
  groups?: Group[] | undefined;
  limits: Limits;
  namedFiles?: NamedFiles | undefined;
  /** Files that a solution writes, to keep with its result. */
  keepFiles?: string[] | undefined;
  scorer: ScorerSpec;
  generator: ToolSpec | null;
  /** The words of `--gen-args`, for the cases that this command generates from seeds. */
  genArgs?: string[] | undefined;
  validator: ToolSpec | null;
  /** Validators for some of the cases. The first whose patterns match a case replaces `validator` for it. */
  validatorOverrides?: { cases: string[]; validator: ToolSpec | null }[] | undefined;
  /** More validators, which an input must pass as well. */
  furtherValidators?: Validation[] | undefined;
  /** The solution that gives the answer to a case that has none. Only `stress` sets it. */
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

/** Whether some of a problem's scores are reported by the solution itself, and so are unchecked. */
export function isSelfReported({ scorer }: Pick<ProblemRules, 'scorer'>): boolean {
  return kindOf(scorer).isSelfReported ?? scorer.overrides?.some(isSelfReported) ?? false;
}

export type Clock = Pick<Limits, 'clock' | 'countsBothClocks'>;

export function timeOn(
  { clock, countsBothClocks }: Clock,
  { cpuMs, wallMs }: Pick<Outcome, 'cpuMs' | 'wallMs'>,
): number {
  if (countsBothClocks) return Math.max(cpuMs ?? 0, wallMs);
  return clock === 'cpu' ? (cpuMs ?? wallMs) : wallMs;
}

/** The verdict that the problem's `own` limits would have given to a result measured under the looser limits `ran`. */
export function limitExceeded(
  outcome: Pick<Outcome, 'cpuMs' | 'wallMs' | 'memoryKiB'>,
  own: Limits,
  ran: Limits,
): 'TLE' | 'MLE' | undefined {
  if (ran.memoryBytes > own.memoryBytes && (outcome.memoryKiB ?? 0) * KIB > own.memoryBytes) return 'MLE';
  const isLooser = ran.timeMs > own.timeMs || ran.clock !== own.clock;
  return isLooser && timeOn(own, outcome) > own.timeMs ? 'TLE' : undefined;
}

/** The time limit on the judge's own machine. */
export function judgesTimeLimit({ timeMs, timeScale = 1 }: Limits): number {
  return Number((timeMs / timeScale).toPrecision(12));
}

/** The limits for a machine that takes `scale` times as long as the judge, in place of any scale that they had. */
export function atScale(limits: Limits, scale: number): Limits {
  const { timeScale: _earlier, ...rest } = limits;
  const timeMs = Number((judgesTimeLimit(limits) * scale).toPrecision(12));
  return { ...rest, timeMs, ...(scale !== 1 && { timeScale: scale }) };
}
