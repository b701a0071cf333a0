// Notices a folder that holds a whole contest's cases, so that a solution is not judged on another problem's.
import * as path from 'node:path';
import { groupBy } from '../../../../common/collections.ts';
import { languageOf, LANGUAGES } from '../../../programs/languages/index.ts';

// A problem's index in a contest: A, C2, or Baekjoon's 1000.
const PROBLEM_INDEX = /^([a-z]\d?|\d{4,})$/;
// This rules out nearly all of a large folder far more quickly than looking up a language does.
const CASE_FILE = /\.(in|out|ans|txt)$/;
const MAIN_SOURCE = /^(main|sol|solution)$/;

/** For each problem, the patterns that select its cases. */
export type SeveralProblems = string[][];

interface Owned {
  owner: string;
  pattern: string;
  /** The case's name with the owner's masked. */
  rest: string;
}

function stemOf(file: string): string {
  return path.parse(file).name.toLowerCase();
}

function isSource(file: string): boolean {
  return !CASE_FILE.test(file) && languageOf(file, LANGUAGES) !== undefined;
}

/** Finds `stem` as a word of its own: the a of a_1, a1, a/1 and input_a, but not of 1a or and. */
function ownedBy(stem: string, name: string): Owned | undefined {
  const lower = name.toLowerCase();
  const continues = /\d$/.test(stem) ? /[\p{L}\d]/u : /\p{L}/u;
  for (let start = lower.indexOf(stem); start !== -1; start = lower.indexOf(stem, start + 1)) {
    const [end, next = ''] = [start + stem.length, lower[start + stem.length]];
    if (!/^[-_./ ]?$/.test(lower[start - 1] ?? '') || continues.test(next)) continue;
    const tail = next === '' || next === '/' ? '' : `${/\d/.test(next) ? '[0-9]' : next}*`;
    return {
      owner: stem,
      pattern: name.slice(0, end) + tail,
      rest: `${lower.slice(0, start)}*${lower.slice(end)}`,
    };
  }
  return undefined;
}

function patternsOf(owned: Owned[]): string[][] {
  const groups = [...groupBy(owned, ({ owner }) => owner).values()];
  return groups.map((group) => [...new Set(group.map(({ pattern }) => pattern))]);
}

/** The subfolders that are problems: those under cases/, and those with their own problem.toml or solution. */
function byFolder(names: string[], files: string[]): string[][] {
  const nested = names.filter((name) => name.includes('/'));
  if (nested.length === 0) return [];
  const marks = (file: string): boolean =>
    path.basename(file) === 'problem.toml' ||
    (isSource(file) && (MAIN_SOURCE.test(stemOf(file)) || stemOf(file) === stemOf(path.dirname(file))));
  const homes = new Set(files.filter(marks).map((file) => path.dirname(file)));
  const owned = nested.flatMap((name) => {
    let home = path.dirname(name);
    while (home !== '.' && !homes.has(home) && path.dirname(home) !== 'cases') home = path.dirname(home);
    return home === '.' ? [] : { owner: home, pattern: home, rest: '' };
  });
  return patternsOf(owned);
}

/** `files` is all that the folder holds, and `nearby` the files around it among which solutions may lie. */
export function findSeveralProblems(
  names: string[],
  files: string[],
  nearby: string[] = [],
): SeveralProblems | undefined {
  const folders = byFolder(names, files);
  if (folders.length > 1) return folders;

  const sources = [...files.filter((file) => !file.includes('/')), ...nearby].filter(isSource);
  // The shortest names go first, as a2.cpp is likely a second try at a.cpp. 1.cpp does not own 1.in.
  const stems = [...new Set(sources.map(stemOf))]
    .filter((stem) => !/^\d{1,3}$/.test(stem))
    .toSorted((left, right) => left.length - right.length);
  const ownersAmong = (owners: string[]): Owned[] =>
    names.flatMap((name) => owners.map((stem) => ownedBy(stem, name)).find(Boolean) ?? []);
  const owned = ownersAmong(stems);
  const indexed = owned.filter(({ owner }) => PROBLEM_INDEX.test(owner));
  // max.py and random.py may be the generators of max_1 and random_1, but then the solution owns no case.
  const isEverySource = patternsOf(owned).length === stems.length;
  const patterns = patternsOf(isEverySource ? owned : indexed);
  if (patterns.length > 1) return patterns;

  // A second problem may have cases and no source yet, as when b_1 lies beside a_1 and a.py.
  const rests = new Set(indexed.map(({ rest }) => rest).filter((rest) => rest !== '*'));
  if (rests.size === 0) return undefined;
  const indexes = new Set(
    names.flatMap((name) => /^([a-z](?![a-z])|\d{4,})/.exec(name.toLowerCase())?.[0] ?? []),
  );
  const alike = patternsOf(ownersAmong([...indexes].slice(0, 26)).filter(({ rest }) => rests.has(rest)));
  return alike.length > 1 ? alike : undefined;
}

/** Spells the choices as flags, such as `--only 'a_*' or --only 'b_*'`. */
export function describeChoices(patterns: SeveralProblems): string {
  const choices = patterns.map((own) =>
    own
      .slice(0, 3)
      .map((pattern) => `--only '${pattern}'`)
      .join(' '),
  );
  return choices.slice(0, 3).join(' or ') + (choices.length > 3 ? ' and so on' : '');
}
