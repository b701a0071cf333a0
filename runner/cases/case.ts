// A case is planned as a small reference and only read when its turn comes, so a run of any size starts at once.
import * as path from 'node:path';
import { cleanInput, cleanText } from '../../common/clean-text.ts';
import { printable } from '../../common/printable.ts';
import { GIB } from '../../common/units.ts';
import { UserError } from '../../common/user-error.ts';
import { createProblem } from '../../scorer/kinds.ts';
import { leadingNumbers } from '../../scorer/leading-numbers.ts';
import type { Measures } from '../../scorer/problem.ts';
import { type Content, toContent } from '../content.ts';
import { displayPath, readFile } from '../files.ts';
import type { ProblemRules } from '../workspace/problems.ts';

export const MAX_CASE_BYTES = GIB;

export type CaseRef = { name: string } & (
  | { origin: 'file'; input: string; answer: string | null }
  | { origin: 'seed'; seed: string }
  /** Comes with the plan: an extreme case, or what was piped in. Base64, so that a plan is plain JSON. */
  | { origin: 'inline'; input: string; answer: string | null }
);

export interface CaseSource {
  rules: ProblemRules;
  /** What the paths of `file` cases are relative to. */
  casesFolder: string;
}

export interface LoadedCase {
  name: string;
  origin: CaseRef['origin'];
  seed: string | null;
  input: Content;
  answer: Content | null;
  features: Measures;
  /** Why it cannot be judged. */
  fault?: string;
}

export function seedCase(seed: bigint | string): CaseRef {
  return { name: `seed-${seed}`, origin: 'seed', seed: String(seed) };
}

export function inlineCase(name: string, input: Buffer, answer: Buffer | null = null): CaseRef {
  return {
    name,
    origin: 'inline',
    input: input.toString('base64'),
    answer: answer?.toString('base64') ?? null,
  };
}

export function generateInput({ name, scorer }: ProblemRules, seed: bigint): Buffer {
  const input = createProblem(scorer).generate?.(seed);
  if (input === undefined) throw new UserError(`problem ${name} has no generator`);
  return Buffer.from(input);
}

function readBytes(
  ref: CaseRef,
  { rules, casesFolder }: CaseSource,
): { input: Buffer; answer: Buffer | null } {
  if (ref.origin === 'seed') return { input: generateInput(rules, BigInt(ref.seed)), answer: null };
  const read = (where: string): Buffer =>
    ref.origin === 'file'
      ? readFile(path.resolve(casesFolder, where), MAX_CASE_BYTES)
      : Buffer.from(where, 'base64');
  const input = read(ref.input);
  const answer = ref.answer === null ? null : read(ref.answer);
  return rules.rawCases
    ? { input, answer }
    : { input: cleanInput(input), answer: answer && cleanText(answer) };
}

/** Never throws for a bad case: that is one case's JE, and the others go on. */
export function loadCase(ref: CaseRef, source: CaseSource): LoadedCase {
  const identity = { name: ref.name, origin: ref.origin, seed: ref.origin === 'seed' ? ref.seed : null };
  try {
    const { input, answer } = readBytes(ref, source);
    const loaded = { ...identity, input: toContent(input), answer: answer && toContent(answer) };
    const problem = createProblem(source.rules.scorer);
    const fault = problem.validateInput?.(input);
    if (fault === undefined) {
      return {
        ...loaded,
        features: { ...problem.features?.(input), ...leadingNumbers(input, source.rules.featureNames) },
      };
    }
    const where = ref.origin === 'file' ? displayPath(path.resolve(source.casesFolder, ref.input)) : ref.name;
    return { ...loaded, features: {}, fault: printable(`${where} is not a valid input: ${fault}`) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      ...identity,
      input: toContent(Buffer.alloc(0)),
      answer: null,
      features: {},
      fault: printable(error.message),
    };
  }
}
