// What DOMjudge adds to the format: domjudge-problem.ini, its older flat layout, and tags in submissions.
import * as path from 'node:path';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { MIB } from '../../../common/text/units.ts';
import { ANY_VERDICT } from '../../../scorer/expectation.ts';
import { unsupported } from '../../draft.ts';
import { readText, subtree, type Tree } from '../../sources/tree.ts';
import type { KattisVerdict, Rule } from './expectations.ts';
import type { AllSettings } from './settings.ts';

export const INI = 'domjudge-problem.ini';

const MAX_TAGGED_BYTES = MIB;
/** The folders that decide a submission's verdict whatever its tag says. */
const STANDARD_FOLDERS = /^(accepted|wrong_answer|time_limit_exceeded|run_time_error)\//;
const VERDICT_OF = new Map<string, KattisVerdict>([
  ['CORRECT', 'AC'],
  ['ACCEPTED', 'AC'],
  ['WRONG-ANSWER', 'WA'],
  ['NO-OUTPUT', 'WA'],
  ['PRESENTATION-ERROR', 'WA'],
  ['TIMELIMIT', 'TLE'],
  ['TIME-LIMIT-EXCEEDED', 'TLE'],
  ['RUN-ERROR', 'RE'],
  ['RUN-TIME-ERROR', 'RE'],
  ['MEMORY-LIMIT', 'RE'],
  ['OUTPUT-LIMIT', 'RE'],
  ['COMPILER-ERROR', 'CE'],
]);
/** The programs that come with DOMjudge, as flags of the default validator. */
const STOCK_PROGRAMS = new Map([
  ['special_compare = compare', []],
  ['special_compare = float', ['float_tolerance', '1e-7']],
  ['special_run = run', []],
]);

export async function iniValue(tree: Tree, key: string): Promise<string | undefined> {
  return new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t'"]*([^\\s'"]+)`, 'm').exec(await readText(tree, INI))?.[1];
}

/** The flags for the stock programs that the .ini file names. Any other lies on the judge's server. */
export async function flagsOfNamedPrograms(tree: Tree): Promise<string[]> {
  const flags = [];
  for (const key of ['special_compare', 'special_run']) {
    const name = await iniValue(tree, key);
    const own = name === undefined ? [] : STOCK_PROGRAMS.get(`${key} = ${name}`);
    if (!own)
      throw unsupported(
        `a program that only the judge has: ${key} = ${name} in ${INI}`,
        'Put an output validator in output_validator/.',
      );
    flags.push(...own);
  }
  return flags;
}

async function tagsIn(tree: Tree, name: string): Promise<{ verdicts?: KattisVerdict[]; score?: number }> {
  const size = tree.get(name)?.size ?? 0;
  const text = size > 0 && size <= MAX_TAGGED_BYTES ? await readText(tree, name) : '';
  const words = /@EXPECTED_RESULTS@:([\w ,\t-]+)/i.exec(text)?.[1]?.match(/\w[\w-]*/g) ?? [];
  const verdicts = words.flatMap((word) => VERDICT_OF.get(word.toUpperCase().replaceAll('_', '-')) ?? []);
  const score = parseDecimal(/@EXPECTED_SCORE@:[ \t]*([\d.]+)/i.exec(text)?.[1] ?? '');
  return {
    ...(words.length > 0 && verdicts.length === words.length && { verdicts: [...new Set(verdicts)] }),
    ...(score !== undefined && { score }),
  };
}

/** The rule for a tag. It lists what the first failure may be, so any other failure may follow. */
function ruleOf(verdicts: KattisVerdict[]): Rule {
  return verdicts.includes('AC')
    ? { permitted: verdicts, use_for_time_limit: 'false' }
    : { permitted: [...ANY_VERDICT, ...verdicts], required: verdicts, use_for_time_limit: 'false' };
}

/** The rules that tags give, by submission, as in `mixed/a.cpp`. */
export async function readTaggedRules(tree: Tree): Promise<Map<string, Rule>> {
  const submissions = subtree(tree, 'submissions');
  const rules = new Map<string, Rule>();
  for (const name of submissions.keys()) {
    const { verdicts, ...points } = await tagsIn(submissions, name);
    const id = name.split('/').slice(0, 2).join('/');
    rules.set(id, {
      ...(verdicts && !STANDARD_FOLDERS.test(name) && ruleOf(verdicts)),
      ...points,
      ...rules.get(id),
    });
  }
  return rules;
}

/** Moves the cases and tagged solutions of DOMjudge's old flat layout into the format's folders. */
export async function withFolders(tree: Tree): Promise<Tree> {
  if (!tree.has(INI) || subtree(tree, 'data').size > 0) return tree;
  const placeOf = async (file: string): Promise<string> => {
    const { dir, name, ext } = path.parse(file);
    if (dir !== '') return file;
    if (['.in', '.out', '.ans'].includes(ext)) return `data/secret/${name}${ext === '.in' ? ext : '.ans'}`;
    const { verdicts } = await tagsIn(tree, file);
    return verdicts ? `submissions/${verdicts.join() === 'AC' ? 'accepted' : 'mixed'}/${file}` : file;
  };
  const moved: Tree = new Map();
  for (const [name, file] of tree) moved.set(await placeOf(name), file);
  return moved;
}

/**
 * The settings under which the format's default grader grades as DOMjudge does. There a folder inherits nothing, earns
 * its accept_score once if all its cases pass, and keeps its score whatever else fails.
 */
export function asGradedByDomjudge(stated: AllSettings, cases: string[], givesScores: boolean): AllSettings {
  const settings = new Map(stated);
  const withCases = new Set(cases.map((name) => path.dirname(name)));
  for (const folder of new Set(['.', 'sample', 'secret', ...withCases, ...stated.keys()])) {
    const { grader_flags: flags = [], accept_score: score = 0, ...others } = stated.get(folder) ?? {};
    const mode = withCases.has(folder) && !givesScores ? ['min'] : [];
    const ignored = folder === '.' && !stated.has('sample') ? ['ignore_sample'] : [];
    const all = [...flags, ...mode, ...ignored, 'always_accept'];
    settings.set(folder, { ...others, accept_score: score, grader_flags: all, on_reject: 'continue' });
  }
  return settings;
}
