// Completes data/ from generators.yaml. A file that the package ships is the one that the judge gets, so it stays.
import * as path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { attempt, inContext, UserError } from '../../../../common/errors/user-error.ts';
import { printable } from '../../../../common/text/printable.ts';
import { readText, type SourceFile, textFile, type Tree } from '../../../sources/tree.ts';
import { fillConstants, type Metadata } from '../metadata.ts';
import { checkYaml, isYamlMap, parseYaml } from '../yaml.ts';
import { type CaseRule, readRules } from './rules.ts';

export const SCRIPT = 'generators/generators.yaml';
const EXTENSIONS = ['in', 'ans', 'out', 'yaml'];

export interface PlannedCase extends CaseRule {
  /** Whether a generator must make the input, which is neither shipped nor written out. */
  needsInput: boolean;
  needsAnswer: boolean;
}

export interface CompletedData {
  /** The package, with the files that generators.yaml writes out or copies. */
  tree: Tree;
  cases: PlannedCase[];
  /** The files of each generator that is defined by a list of them, the entry point first. */
  generators: Record<string, string[]>;
  /** What is wrong with generators.yaml, though the shipped cases can be judged. */
  faults: string[];
}

const generatorsSchema = z.object({ generators: z.optional(z.record(z.string(), z.array(z.string()))) });

async function isSame(name: string, left: SourceFile, right: SourceFile): Promise<boolean> {
  const [one, other] = [await left.read(), await right.read()];
  const settings = (bytes: Buffer): unknown => attempt(() => parseYaml(bytes.toString()));
  return name.endsWith('.yaml') ? isDeepStrictEqual(settings(one), settings(other)) : one.equals(other);
}

/** The files that a rule gives without running anything, by extension. */
function statedFiles({ copy, files }: CaseRule, tree: Tree): Tree {
  const copied = EXTENSIONS.flatMap((extension) => {
    const file = copy && tree.get(path.join('generators', `${copy}.${extension}`));
    return file ? [[extension, file] as const] : [];
  });
  return new Map([...copied, ...files]);
}

async function complete(shipped: Tree, metadata: Metadata): Promise<CompletedData> {
  const text = await readText(shipped, SCRIPT);
  const root = inContext(SCRIPT, () => parseYaml(text)) ?? {};
  if (!isYamlMap(root)) throw new UserError('import', `${SCRIPT}: expected a map`);
  const rules = inContext(SCRIPT, () => readRules(root, (command) => fillConstants(command, metadata)));
  const { generators = {} } = inContext(SCRIPT, () => checkYaml(generatorsSchema, root));
  const result: CompletedData = { tree: new Map(shipped), cases: [], generators, faults: [] };
  const add = async (name: string, file: SourceFile): Promise<void> => {
    const present = result.tree.get(name);
    if (!present) result.tree.set(name, file);
    else if (present !== file && !(await isSame(name, present, file)))
      result.faults.push(`${name} is not what ${SCRIPT} states`);
  };

  for (const [name, settings] of rules.settings)
    await add(`data/${name}`, textFile(JSON.stringify(settings)));
  for (const rule of rules.cases) {
    const fileOf = (extension: string, name = rule.name): string => `data/${name}.${extension}`;
    const has = (extension: string): boolean => result.tree.has(fileOf(extension));
    const stated = statedFiles(rule, shipped);
    const isCopied = rule.original !== undefined && !has('in');
    // An answer without its input may be that of another input than the one that is made here.
    if (!has('in') && !stated.has('in') && rule.generate) result.tree.delete(fileOf('ans'));
    for (const extension of EXTENSIONS) {
      const file = (isCopied && result.tree.get(fileOf(extension, rule.original))) || stated.get(extension);
      if (file) await add(fileOf(extension), file);
    }
    if (has('in') || rule.generate)
      result.cases.push({ ...rule, needsInput: !has('in'), needsAnswer: !has('ans') });
    else if (!rule.isForStatement && !shipped.has(path.join('generators', `${rule.copy}.in.download`))) {
      const cause = rule.copy
        ? `there is no generators/${rule.copy}.in`
        : 'it needs `generate`, `copy` or `in`';
      throw new UserError('import', printable(`${SCRIPT}: data/${rule.name}: ${cause}`));
    }
  }
  return result;
}

/** A package that ships its secret cases can be judged even if its generators.yaml cannot be read. */
export async function completeData(tree: Tree, metadata: Metadata): Promise<CompletedData> {
  const asShipped = { tree, cases: [], generators: {}, faults: [] };
  if (!tree.has(SCRIPT)) return asShipped;
  return complete(tree, metadata).catch((error: unknown) => {
    const shipsCases = [...tree.keys()].some((name) => /^data\/secret\/.*\.in$/.test(name));
    if (!(error instanceof UserError) || !shipsCases) throw error;
    return { ...asShipped, faults: [error.message] };
  });
}
