// What the name of a file outside solutions/ says about it.
import * as path from 'node:path';
import { isWithin } from '../../system/files.ts';

const TOOL_WORD =
  /^(gen|gener[ae]t(e|or)|(test|case|data|rand|input)(gen|generator|maker)|check(er)?|chk|validat(e|or)|interactor|grader|judge|tester|scorer|stress|vis|visuali[sz]er?|plot|template|tmpl|bundled?)\d*$/;

function wordsOf(name: string): string[] {
  const spaced = name.normalize('NFKC').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function sameName(name: string, problems: string[]): string | undefined {
  return problems.includes(name)
    ? name
    : problems.find((known) => known.toLowerCase() === name.toLowerCase());
}

/** The longest problem whose words start the name, as in b_brute, or else end it, as in brute_b. */
export function problemInName(name: string, problems: string[]): string | undefined {
  const spelt = `-${wordsOf(name).join('-')}-`;
  const known = problems
    .map((problem) => ({ problem, words: `-${wordsOf(problem).join('-')}-` }))
    .filter(({ words }) => words !== '--')
    .toSorted((left, right) => right.words.length - left.words.length);
  const found =
    known.find(({ words }) => spelt.startsWith(words)) ?? known.find(({ words }) => spelt.endsWith(words));
  return sameName(name, problems) ?? found?.problem;
}

/** The problem that a file is named after: by its whole name, by its folder's, and then by a part of either. */
export function problemOfFile(root: string, file: string, problems: string[]): string | undefined {
  const { dir, name } = path.parse(file);
  // The name of the workspace's own folder says nothing about the files in it.
  const folder = isWithin(dir, root) ? '' : path.basename(dir);
  return (
    sameName(name, problems) ??
    sameName(folder, problems) ??
    problemInName(name, problems) ??
    problemInName(folder, problems)
  );
}

/** Whether a file is named like gen.py or b_checker.cpp. The words of its problem's name do not count. */
export function isNamedLikeATool(file: string, problem: string | undefined): boolean {
  const own = wordsOf(problem ?? '');
  return wordsOf(path.parse(file).name).some(
    (word) =>
      !own.includes(word) &&
      [word, ...own.map((part) => word.replace(part, ''))].some((form) => TOOL_WORD.test(form)),
  );
}

/** Whether a file's whole name is a tool's: true for checker.cpp, and false for beam_with_check.cpp. */
export function isNamedOnlyAsATool(file: string, problem: string): boolean {
  const own = wordsOf(problem);
  return wordsOf(path.parse(file).name).every(
    (word) => own.includes(word) || /^\d+$/.test(word) || TOOL_WORD.test(word),
  );
}
