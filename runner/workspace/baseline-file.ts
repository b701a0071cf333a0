// A baseline file: one line for each case, and no date or timing, so that it changes only when a result does.
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import * as z from 'zod/mini';
import { attempt, inContext, messageOf, UserError } from '../../common/errors/user-error.ts';
import { checkAgainst } from '../../common/schema.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import { hashValue } from '../../model/content.ts';
import { pickOptions, readOptions } from '../../model/options/option.ts';
import { BASELINE_OPTIONS } from '../../model/options/stored.ts';
import { type Baseline, BASELINE_SCHEMA } from '../../model/runs/baseline.ts';
import { VERDICTS } from '../../scorer/problem.ts';
import { isFile, readFile } from '../system/files.ts';
import type { Workspace } from './workspace.ts';

const baselineSchema = z.object({
  schema: z.int().check(z.gte(1), z.lte(BASELINE_SCHEMA)),
  problem: z.string(),
  solution: z.string(),
  path: z.string(),
  version: z.string(),
  flags: z.pipe(
    z.record(z.string(), z.unknown()),
    z.transform((flags) => readOptions('a baseline', BASELINE_OPTIONS, pickOptions(BASELINE_OPTIONS, flags))),
  ),
  scorer: z.string(),
  scorerInputs: z.optional(z.string()),
  machine: z.string(),
  deterministic: z.boolean(),
  program: z.optional(
    z.object({
      source: z.base64(),
      library: z.record(z.string(), z.base64()),
      params: z.record(z.string(), z.string()),
    }),
  ),
  cases: z.array(
    z.object({
      name: z.string(),
      hash: z.string(),
      results: z
        .array(z.union([z.number(), z.enum(VERDICTS), z.tuple([z.enum(VERDICTS), z.number()])]))
        .check(z.minLength(1)),
    }),
  ),
});

function baselinesFolder({ root }: Workspace): string {
  return path.join(root, 'reports/baselines');
}

function savedIn(file: string): Baseline | undefined {
  const saved = attempt(() => readBaseline(file));
  return saved instanceof UserError ? undefined : saved;
}

/** The path of a solution's baseline. It has a hash added if another existing solution's baseline has the plain name. */
export function baselineFile(workspace: Workspace, problem: string, solutionFile: string): string {
  const { root } = workspace;
  const own = path.relative(root, path.resolve(root, solutionFile));
  // A problem from --cases is named by a path, which must not lead out of the folder.
  const stem = path.join(
    baselinesFolder(workspace),
    problem.replaceAll('/', '_').replace(/^\./, '_'),
    path.basename(own),
  );
  const [usual, distinct] = [`${stem}.json`, `${stem}.${hashValue([problem, own]).slice(0, 8)}.json`];
  const holder = savedIn(usual);
  const isTaken =
    holder && (holder.path !== own || holder.problem !== problem) && isFile(path.resolve(root, holder.path));
  return isTaken || isFile(distinct) ? distinct : usual;
}

export function allBaselineFiles(workspace: Workspace): string[] {
  return sortNaturally(
    fastGlob.sync('*/*.json', { cwd: baselinesFolder(workspace), absolute: true }),
    (file) => file,
  );
}

export function formatBaseline({ cases, ...header }: Baseline): string {
  const fields = Object.entries(header)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  return `{\n${fields.join('')}  "cases": [\n${cases.map((entry) => `    ${JSON.stringify(entry)}`).join(',\n')}\n  ]\n}\n`;
}

function checkFormat(bytes: Buffer): void {
  const format = Number(/"schema":\s*(\d+)/.exec(cleanText(bytes).toString())?.[1]);
  if (format > BASELINE_SCHEMA)
    throw new UserError('history', `it has format ${format}, from a newer arbiter`, 'Upgrade arbiter.');
}

/** Throws for a baseline in a newer format, which must not be saved over as a broken one may. */
export function refuseNewerBaseline(file: string): void {
  inContext(file, () => checkFormat(readFile(file)));
}

function parseBaseline(bytes: Buffer): Baseline {
  checkFormat(bytes);
  let json: unknown;
  try {
    json = JSON.parse(cleanText(bytes).toString());
  } catch (error) {
    throw new UserError(
      'history',
      `it is not valid JSON (${messageOf(error)})`,
      'After a merge conflict, take one side or save the baseline again.',
    );
  }
  return checkAgainst(baselineSchema, json);
}

export function readBaseline(file: string): Baseline {
  const bytes = readFile(file);
  return inContext(file, () => parseBaseline(bytes));
}

/** The names of a baseline's cases. Empty for a file that is missing or broken. */
export function savedCaseNames(file: string): string[] {
  return savedIn(file)?.cases.map(({ name }) => name) ?? [];
}
