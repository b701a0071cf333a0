// Imports a pahcer_config.toml whose steps run a solution and score it with AtCoder's tools, or read the score that it
// prints.
import * as path from 'node:path';
import * as z from 'zod/mini';
import { inContext, messageOf, UserError } from '../../common/errors/user-error.ts';
import { checkAgainst } from '../../common/schema.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import { MIB } from '../../common/text/units.ts';
import { plural } from '../../common/text/wording.ts';
import { isFile, readFile } from '../../runner/system/files.ts';
import { MAX_CASES } from '../../runner/workspace/cases/seeds.ts';
import { parseToml } from '../../runner/workspace/config/file.ts';
import { type Draft, unsupported } from '../draft.ts';
import { diskFile, readFolder } from '../sources/folder.ts';
import type { SourceFile, Tree } from '../sources/tree.ts';
import { addInputs, draftFromCrate, programPath, readSeedList } from './atcoder.ts';

const BEST_SCORES = 'best_scores.json';
const BY_HAND = 'Start from `arbiter init --template ahc`, and name your scorer in problem.toml.';

const stepSchema = z.object({
  program: z.string(),
  args: z.optional(z.array(z.string())),
  current_dir: z.optional(z.string()),
  stdin: z.optional(z.string()),
  stdout: z.optional(z.string()),
});
const seedSchema = z.int().check(z.gte(0));
const pahcerSchema = z.object({
  problem: z.object({ problem_name: z.string(), objective: z.enum(['Max', 'Min']), score_regex: z.string() }),
  test: z.object({
    start_seed: seedSchema,
    end_seed: seedSchema,
    out_dir: z.optional(z.string()),
    compile_steps: z.optional(z.array(stepSchema)),
    test_steps: z.array(stepSchema).check(z.minLength(1)),
  }),
});

type PahcerStep = z.infer<typeof stepSchema>;
type Pahcer = z.infer<typeof pahcerSchema>;

export function parsePahcer(bytes: Buffer): Pahcer {
  return inContext('as a pahcer config', () => checkAgainst(pahcerSchema, parseToml(bytes)));
}

/** The program that a step runs and its own arguments, looking through `cargo run`. */
function callOf({ program, args = [] }: PahcerStep): { name: string; args: string[] } {
  if (program !== 'cargo') return { name: path.basename(program, '.exe'), args };
  const nameAt = args.indexOf('--bin') + 1;
  const rest = args.includes('--') ? args.slice(args.indexOf('--') + 1) : args.slice(nameAt + 1);
  return {
    name: nameAt === 0 ? program : (args[nameAt] ?? program),
    args: rest.filter((word) => !['--release', '-r', '--quiet', '-q'].includes(word)),
  };
}

function findCrate(home: string, { test }: Pahcer, stdin: string, program: string): string | undefined {
  const steps = [...test.test_steps, ...(test.compile_steps ?? [])];
  return [...steps.map((step) => step.current_dir ?? '.'), `${stdin}/../..`, 'tools']
    .map((folder) => path.resolve(home, folder))
    .find((folder) => ['Cargo.toml', programPath(program)].every((name) => isFile(path.join(folder, name))));
}

/** The scoring step's arguments. They are relative to the step's folder, and redirects to the config's. */
function scorerArguments(home: string, solving: PahcerStep, scoring: PahcerStep): string[] {
  return callOf(scoring).args.map((word) => {
    const file = path.resolve(home, scoring.current_dir ?? '.', word);
    if (file === path.resolve(home, solving.stdin ?? '')) return '{input}';
    if (file === path.resolve(home, solving.stdout ?? '')) return '{output}';
    if (word.includes('{SEED')) throw unsupported(`the scoring step's argument ${word}`, BY_HAND);
    return word;
  });
}

function findInputs(home: string, { test }: Pahcer, stdin: string): Map<string, SourceFile> {
  if (test.end_seed - test.start_seed > MAX_CASES)
    throw new UserError('import', `its seeds are above the limit of ${plural(MAX_CASES, 'case')}`);
  const inputs = new Map<string, SourceFile>();
  for (let seed = test.start_seed; seed < test.end_seed; seed++) {
    const number = String(seed).padStart(4, '0');
    const file = path.resolve(home, stdin.replaceAll('{SEED04}', number).replaceAll('{SEED}', String(seed)));
    if (isFile(file)) inputs.set(number, diskFile(file));
  }
  return inputs;
}

/** The inputs' seeds, by number. An input has a seed if it is the crate's own file, or a copy of it. */
async function seedsOf(inputs: Map<string, SourceFile>, crate: Tree): Promise<(string | undefined)[]> {
  const seeds = await readSeedList(crate);
  for (const [number, file] of inputs) {
    if (seeds[Number(number)] === undefined) continue;
    const own = await crate.get(`in/${number}.txt`)?.read();
    if (!own || !cleanText(own).equals(cleanText(await file.read()))) seeds[Number(number)] = undefined;
  }
  return seeds;
}

/** The seeds from which the crate's gen would make the missing inputs, by number. */
async function seedsToGenerate({ test }: Pahcer, crate: Tree): Promise<Map<number, string>> {
  const listed = await readSeedList(crate);
  const numbers = Array.from(
    { length: Math.max(0, test.end_seed - test.start_seed) },
    (_, at) => test.start_seed + at,
  );
  return new Map(
    numbers.flatMap((number) => {
      // gen numbers its files by their lines in seeds.txt, which usually counts up from 0.
      const seed = listed.length === 0 ? String(number) : listed[number];
      return seed === undefined ? [] : [[number, seed]];
    }),
  );
}

/** pahcer's best scores, by seed. Like pahcer, it ignores a key that is no number, and a score of 0. */
function readBestScores(file: string): Map<number, number> {
  if (!isFile(file)) return new Map();
  const text = cleanText(readFile(file, 64 * MIB)).toString();
  try {
    const scores = checkAgainst(z.record(z.string(), z.number().check(z.gte(0))), JSON.parse(text));
    return new Map(
      Object.entries(scores).flatMap(([seed, score]) =>
        /^\d+$/.test(seed) && score > 0 ? [[Number(seed), score]] : [],
      ),
    );
  } catch (error) {
    throw new UserError(
      'import',
      `${file}: ${messageOf(error)}`,
      'Mend it, or move it away to import without best scores.',
    );
  }
}

/** The best scores by the inputs' new names. What pahcer calls a seed is only the original file's number. */
function bestsByFile(
  { files }: Draft,
  inputs: Map<string, SourceFile>,
  scores: Map<number, number>,
): Map<string, number> {
  const scoreOf = new Map([...inputs].map(([number, file]) => [file, scores.get(Number(number))]));
  return new Map(
    [...files].flatMap(([name, file]) => {
      const score = scoreOf.get(file);
      return score === undefined ? [] : [[name, score]];
    }),
  );
}

/** `casesFolder` is the workspace's, from which a Rust solution's Cargo.toml must be found. */
export async function draftFromPahcer(file: string, casesFolder: string): Promise<Draft> {
  const home = path.dirname(file);
  const pahcer = parsePahcer(readFile(file, MIB));
  const { problem, test } = pahcer;
  const [solving, scoring = solving, ...further] = test.test_steps;
  if (!solving?.stdin?.includes('{SEED') || !scoring)
    throw unsupported('a first test step whose stdin is not a file for each seed', BY_HAND);
  const isInteractive = callOf(solving).name === 'tester';
  if (further.length > 0) throw unsupported('more than two test steps', BY_HAND);
  const reportsItself = scoring === solving && !isInteractive;
  // A solution that reports its own score needs no scorer, but the tools' generator is still of use.
  const program = reportsItself ? 'gen' : callOf(isInteractive ? solving : scoring).name;
  const crateFolder = findCrate(home, pahcer, solving.stdin, program);
  if (crateFolder === undefined && !reportsItself)
    throw unsupported(`scoring by ${program}: no Cargo crate here has ${programPath(program)}`, BY_HAND);

  const crate: Tree = crateFolder === undefined ? new Map() : readFolder(crateFolder);
  const draft = await draftFromCrate(crate, program);
  const inputs = findInputs(home, pahcer, solving.stdin);
  addInputs(draft, inputs, await seedsOf(inputs, crate));

  const { config, notes } = draft;
  const generated =
    inputs.size === 0 && config.generator ? await seedsToGenerate(pahcer, crate) : new Map<number, string>();
  if (inputs.size + generated.size === 0)
    throw new UserError(
      'import',
      `there is no input ${solving.stdin} for any of its seeds, and no gen to make them`,
      'Generate them first.',
    );
  if (generated.size > 0) {
    draft.seeds = [...generated.values()];
    notes.push(`there are no input files, so gen made them for ${plural(generated.size, 'seed')}`);
  }
  config.objective = problem.objective === 'Max' ? 'max' : 'min';
  config.scorer = { ...config.scorer, pattern: problem.score_regex };
  if (reportsItself) {
    config.scorer = { kind: 'self-reported', pattern: problem.score_regex, fail_score: 0 };
    notes.push(
      'there is no scoring step, so the solution reports its own score, which is marked as unchecked',
    );
  } else if (!isInteractive) config.scorer.args = scorerArguments(home, solving, scoring);
  else if (scoring !== solving) notes.push(`the step after the tester, ${scoring.program}, is not run`);
  const missing = test.end_seed - test.start_seed - inputs.size - generated.size;
  if (missing > 0)
    notes.push(`no input file for ${plural(missing, 'seed')} of its range, which are left out`);
  const manifest = path.join(home, 'Cargo.toml');
  if (home !== crateFolder && isFile(manifest)) {
    config.languages = { rust: { cargo_toml: path.relative(path.join(casesFolder, 'problem'), manifest) } };
    notes.push(`Rust solutions take their crates from ${manifest}`);
  }
  const scores = readBestScores(path.resolve(home, test.out_dir ?? 'pahcer', BEST_SCORES));
  const bests = bestsByFile(draft, inputs, scores);
  for (const [number, score] of scores)
    if (generated.has(number)) bests.set(`seed-${generated.get(number)}.in`, score);
  if (bests.size > 0)
    notes.push(`${BEST_SCORES} gives the best score on ${plural(bests.size, 'case')}, kept in the history`);
  notes.push("the compile steps, the solution's arguments, threads and past runs are not carried over");
  return { ...draft, bests, origin: "pahcer's config", name: problem.problem_name };
}
