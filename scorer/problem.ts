import { type Bytes, inMemory } from '../common/bytes.ts';

export const VERDICTS = ['AC', 'WA', 'PE', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE', 'UNCHECKED'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Named numbers: a case's features, or a scorer's metrics. */
export type Measures = Record<string, number>;

export interface Judgement {
  verdict: Verdict;
  score?: number;
  /** One line that says what is wrong. */
  message?: string;
  /** A few preformatted lines that show where the output is wrong. */
  detail?: string;
  /** The setting under which a wrong answer would pass, if there is one. */
  hint?: string;
  /** A remark about an output that passed. */
  warning?: string;
  metrics?: Measures;
}

export interface Attempt {
  input: Buffer;
  output: Buffer;
  answer: Buffer | null;
  /** The solution's stderr. Given only to a scorer that reads a self-reported score. */
  stderr?: Buffer | undefined;
}

/** An attempt whose large files have not been read. */
export interface AttemptFiles {
  input: Bytes;
  output: Bytes;
  answer: Bytes | null;
}

export function attemptOf({ input, output, answer }: AttemptFiles): Attempt {
  return { input: inMemory(input), output: inMemory(output), answer: answer && inMemory(answer) };
}

/** Everything that is particular to one problem. Pure: no processes and no files. */
export interface Problem {
  /** Judges an output. It is only given inputs that `validateInput` accepts. */
  score(attempt: Attempt): Judgement | Promise<Judgement>;
  /** Returns what is wrong with the input, or undefined. */
  validateInput?(input: Buffer): string | undefined;
  features?(input: Buffer): Measures;
  /** Throws a `UserError` for a seed that `generate` cannot take. */
  checkSeed?(seed: bigint): void;
  generate?(seed: bigint): string;
  /** The inputs at the edges of what the contest allows, by name. */
  extremes?(): Record<string, string>;
  /** Valid inputs that are smaller than the given one, the smallest first. */
  shrink?(input: Buffer): Iterable<string>;
  /** A picture, as an SVG or HTML document. `rival` is another version's output, to draw beside this one. */
  render?(attempt: Attempt, rival?: Buffer): string;
  /** A drawing in plain text for the terminal, or undefined if it would be too large. */
  sketch?(attempt: Attempt): string | undefined;
}

export const NO_ANSWER: Judgement = {
  verdict: 'UNCHECKED',
  message: 'there is no answer to check the output against',
};

/** Whether a verdict is the solution's fault. JE is the judge's, and UNCHECKED is nobody's. */
export function isFailure(verdict: Verdict): boolean {
  return verdict !== 'AC' && verdict !== 'UNCHECKED' && verdict !== 'JE';
}
