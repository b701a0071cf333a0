// A case is planned as a small reference and only read when its turn comes, so a run of any size starts at once.
import * as path from 'node:path';
import { type Bytes, inMemory, NO_BYTES } from '../../../common/bytes.ts';
import { getOrAdd } from '../../../common/collections.ts';
import { attempt, UserError } from '../../../common/errors/user-error.ts';
import { memoise } from '../../../common/memoise.ts';
import { cleanInput, cleanText } from '../../../common/text/clean-text.ts';
import { printable } from '../../../common/text/printable.ts';
import { GIB } from '../../../common/text/units.ts';
import { type Content, type Contents, toContent } from '../../../model/content.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { joinGenArgs, seedCaseName } from '../../../model/problem/gen-args.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { isChecker, type ScorerSpec, type ToolSpec } from '../../../model/problem/tool-spec.ts';
import { leadingNumbers } from '../../../scorer/leading-numbers.ts';
import type { Measures } from '../../../scorer/problem.ts';
import { LaunchError } from '../../process/launcher.ts';
import { problemOf } from '../../programs/tools/problem.ts';
import type { ToolRunner } from '../../programs/tools/toolbox.ts';
import { readFile, readUnlessLarge } from '../../system/files.ts';
import type { PairedFiles } from './layout/index.ts';
import { scorerFor, validatorsFor } from './patterns.ts';
import {
  CaseFault,
  runGenerator,
  runReference,
  type RunTool,
  runValidators,
  testerMakesInput,
} from './tools.ts';

export const MAX_CASE_BYTES = GIB;
const SEED_IN_NAME = /(?:^|\/)seed-(-?\d+)$/;
const NO_INPUT = toContent(NO_BYTES);

export interface CaseSource {
  rules: ProblemRules;
  /** The folder that the paths of `file` cases are relative to. */
  casesFolder: string;
  /** Set if `casesFolder` was found beside the solution, and is named by no option. */
  isBesideSolution?: boolean | undefined;
  /** The problem's cases, if `casesFolder` holds other problems' files too. */
  listed?: PairedFiles[] | undefined;
  /** Where new cases go, if not into `casesFolder`. */
  folderApart?: string | undefined;
  /** The folders in which `stress` has saved cases for the solutions at hand. */
  stressFolders?: string[] | undefined;
  /** The sources of the problem's tools. */
  contents: Contents;
}

export interface LoadedCase {
  name: string;
  origin: CaseRef['origin'];
  seed: string | null;
  input: Content<Bytes>;
  /** The input with the blank lines that end its file, which may be stray or may belong to it. */
  untrimmed?: Content<Bytes> | undefined;
  answer: Content<Bytes> | null;
  features: Measures;
  /** Why the case cannot be judged. */
  fault?: string;
}

export interface CleanFile {
  text: Bytes;
  /** For an input, the text with exactly one final newline. */
  trimmed: Bytes;
}

/** Cleans a large case file without holding it in memory. */
export type LargeCaseReader = (file: string, form: { isRaw: boolean; isInput: boolean }) => CleanFile;

/** Joins a case's path to its folder. `path.resolve` would be needlessly slow, twice for every case. */
export function caseFile(folder: string, file: string): string {
  return path.isAbsolute(file) ? file : `${folder}/${file}`;
}

export function seedCase(seed: bigint | string, args?: string[]): CaseRef {
  return { name: seedCaseName(seed, args), origin: 'seed', seed: String(seed), ...(args && { args }) };
}

export function withArgs(tool: ToolSpec, args: string[] = []): ToolSpec {
  return args.length === 0 ? tool : { ...tool, words: [...tool.words, ...args] };
}

const testersWithArgs = memoise((_tester: ScorerSpec) => new Map<string, ScorerSpec>());

/** A case's scorer, with its arguments if a tester makes the input. Memoised, as executors cache by identity. */
export function scorerOfCase(rules: ProblemRules, ref: CaseRef): ScorerSpec {
  const scorer = scorerFor(rules, ref.name);
  if (ref.origin !== 'seed' || !ref.args || !testerMakesInput(rules) || !isChecker(scorer)) return scorer;
  const { args } = ref;
  return getOrAdd(testersWithArgs(scorer), joinGenArgs(args), () => ({
    ...scorer,
    tool: withArgs(scorer.tool, args),
  }));
}

/** Whether only the tester can tell a case's features, because the loaded input is just the seed. */
export function needsTesterForFeatures(rules: ProblemRules, { origin }: Pick<CaseRef, 'origin'>): boolean {
  return origin === 'seed' && rules.featureNames.length > 0 && testerMakesInput(rules);
}

export function inlineCase(name: string, input: Buffer, answer: Buffer | null = null): CaseRef {
  return {
    name,
    origin: 'inline',
    input: input.toString('base64'),
    answer: answer?.toString('base64') ?? null,
  };
}

async function generateInput(
  rules: ProblemRules,
  { seed, args }: CaseRef & { origin: 'seed' },
  runTool: RunTool,
): Promise<Buffer> {
  if (rules.generator) return runGenerator(withArgs(rules.generator, args), seed, runTool);
  // Where the tester makes the input, the seed and the arguments are all that there is to tell cases apart.
  const seedText = args ? `${seed}\n${joinGenArgs(args)}\n` : `${seed}\n`;
  return Buffer.from(inThisCase(() => problemOf(rules.scorer).generate?.(BigInt(seed))) ?? seedText);
}

function inThisCase<T>(action: () => T): T {
  const result = attempt(action);
  if (result instanceof UserError) throw new CaseFault(result.message);
  return result;
}

function clean(saved: Buffer, rules: ProblemRules, isInput: boolean): CleanFile {
  if (rules.rawCases) return { text: saved, trimmed: saved };
  const cleaned = cleanText(saved);
  if (!isInput) return { text: cleaned, trimmed: cleaned };
  const text = problemOf(rules.scorer).tidyInput?.(cleaned) ?? cleaned;
  return { text, trimmed: cleanInput(text) };
}

function readClean(
  ref: Exclude<CaseRef, { origin: 'seed' }>,
  where: string,
  isInput: boolean,
  { rules, casesFolder }: CaseSource,
  readLarge: LargeCaseReader | undefined,
): CleanFile {
  if (ref.origin !== 'file') return clean(Buffer.from(where, 'base64'), rules, isInput);
  const file = caseFile(casesFolder, where);
  const small = inThisCase(() => readUnlessLarge(file));
  if (!small && readLarge && !problemOf(rules.scorer).tidyInput)
    return readLarge(file, { isRaw: rules.rawCases, isInput });
  return clean(small ?? inThisCase(() => readFile(file)), rules, isInput);
}

async function checkInput(
  ref: CaseRef,
  input: Bytes,
  { rules, casesFolder }: CaseSource,
  runTool: RunTool,
): Promise<void> {
  const fault =
    inThisCase(() => problemOf(rules.scorer).validateInput?.(inMemory(input))) ??
    (await runValidators(validatorsFor(rules, ref.name), input, runTool));
  if (fault === undefined) return;
  const where = ref.origin === 'file' ? (ref.shownAs ?? path.resolve(casesFolder, ref.input)) : ref.name;
  throw new CaseFault(`${where} is not a valid input: ${fault}`);
}

/** Reads or generates a case, and validates it. A bad case gets a `fault` and does not throw, so the others go on. */
export async function loadCase(
  ref: CaseRef,
  source: CaseSource,
  toolbox: ToolRunner,
  signal: AbortSignal,
  readLarge?: LargeCaseReader,
): Promise<LoadedCase> {
  const { rules, contents } = source;
  const runTool: RunTool = (tool, call) => toolbox.run(tool, call, contents, signal);
  const seed = ref.origin === 'seed' ? ref.seed : (SEED_IN_NAME.exec(ref.name)?.[1] ?? null);
  // This is outside the `try`, because a scorer that cannot be loaded is no fault of one case.
  const problem = problemOf(rules.scorer);
  const loaded: LoadedCase = {
    name: ref.name,
    origin: ref.origin,
    seed,
    input: NO_INPUT,
    answer: null,
    features: {},
  };
  try {
    const { text, trimmed } =
      ref.origin === 'seed'
        ? clean(await generateInput(rules, ref, runTool), rules, true)
        : readClean(ref, ref.input, true, source, readLarge);
    const savedAnswer =
      ref.origin === 'seed' || ref.answer === null
        ? null
        : readClean(ref, ref.answer, false, source, readLarge).text;
    let input = trimmed;
    loaded.input = toContent(input);
    if (text.length > input.length) loaded.untrimmed = toContent(text);
    const checkedAnswer = async (bytes: Bytes): Promise<Bytes | null> => {
      await checkInput(ref, bytes, source, runTool);
      if (savedAnswer || !rules.reference) return savedAnswer;
      return clean(await runReference(rules.reference, bytes, runTool), rules, false).text;
    };
    const answer = await checkedAnswer(input).catch(async (error: unknown) => {
      if (!loaded.untrimmed || !(error instanceof CaseFault)) throw error;
      // If the validator or the reference works only with the final blank lines, they belong to the input.
      const ofWhole = await checkedAnswer(text).catch(() => Promise.reject(error));
      [input, loaded.input, loaded.untrimmed] = [text, loaded.untrimmed, undefined];
      return ofWhole;
    });
    loaded.answer = answer && toContent(answer);
    const features = inThisCase(() => problem.features?.(inMemory(input)));
    if (!needsTesterForFeatures(rules, ref))
      loaded.features = { ...features, ...leadingNumbers(input, rules.featureNames) };
  } catch (error) {
    if (!(error instanceof CaseFault || error instanceof LaunchError)) throw error;
    loaded.fault = printable(error.message);
  }
  return loaded;
}
