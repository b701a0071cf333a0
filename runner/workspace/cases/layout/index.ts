// Pairs inputs with answers by their paths alone. docs/cases.md states the rule.
import * as path from 'node:path';
import { groupBy } from '../../../../common/collections.ts';
import { UserError } from '../../../../common/errors/user-error.ts';
import { sortNaturally } from '../../../../common/text/natural-order.ts';
import { idsInTitle, isNeverACase, type Role, shapeOf } from './naming.ts';
import { type CasePath, describeBothRoles, keysOf, FolderIndex, roleOf, toCasePath } from './roles.ts';

export interface PairedFiles {
  name: string;
  input: string;
  /** The answer files. There are several when, say, both x.out and x.ans exist. */
  answers: string[];
}

export interface CaseLayout {
  cases: PairedFiles[];
  answersWithoutInput: string[];
  /** Files that are numbered like a case, but fit no layout. */
  unrecognised: string[];
  /** Inputs with no answer whose names have an answer's word too. */
  doubtful: string[];
  /** Why some files cannot be paired. */
  ambiguities: string[];
}

const MARATHON_INPUT = /^(?!seeds\.txt$).*\.txt$/is;

/** Tie-breakers for mixed namings, such as 1.in and input1.txt: an answer takes the input named most like it. */
const LIKENESSES: ((file: CasePath, role: Role) => unknown)[] = [
  ({ file }) => shapeOf(file),
  ({ folder }) => folder,
  ({ name }) => name,
  ({ name }) => path.parse(name).name,
  (casePath, role) => keysOf(casePath, role)[0],
  ({ folderRole }) => folderRole === undefined,
  ({ file }) => shapeOf(file, (word) => (word.length > 3 ? '**' : '*')),
];

function closestCases(answer: CasePath, cases: PairedFiles[]): PairedFiles[] {
  let closest = cases;
  for (const likeness of LIKENESSES) {
    if (closest.length <= 1) break;
    const alike = closest.filter(
      ({ input }) => likeness(toCasePath(input), 'input') === likeness(answer, 'answer'),
    );
    if (alike.length > 0) closest = alike;
  }
  return closest;
}

/** An input's path without its extension. The 2 of I.2 and the 2a of sum.in.2a are no extensions. */
export function caseName(input: string): string {
  return /\.in\.?\d[^./]*$/i.test(input) ? input : input.replace(/(?<=[^/])\.(?!\d+$)[^./]+$/, '');
}

interface Classified extends Pick<CaseLayout, 'cases' | 'ambiguities'> {
  casesByKey: Map<string, PairedFiles[]>;
  answers: string[];
  unknown: string[];
}

/** Sorts files by role. It keeps no `CasePath`, as those of a large folder would take more memory than its run. */
function classify(files: string[]): Classified {
  const folderIndex = new FolderIndex(files);
  const found: Classified = { cases: [], casesByKey: new Map(), answers: [], unknown: [], ambiguities: [] };
  const addCase = (input: CasePath): void => {
    const added = { name: caseName(input.file), input: input.file, answers: [] };
    found.cases.push(added);
    for (const key of keysOf(input, 'input'))
      found.casesByKey.set(key, found.casesByKey.get(key)?.concat(added) ?? [added]);
  };
  for (const file of files) {
    const own = toCasePath(file);
    const role = roleOf(own, folderIndex);
    if (role === 'input') addCase(own);
    else if (role === 'both') found.ambiguities.push(describeBothRoles(own, folderIndex));
    else found[role ? 'answers' : 'unknown'].push(file);
  }
  if (found.cases.length > 0) return found;
  // A marathon's folder is often nothing but 0000.txt, 0001.txt and so on.
  const isText = (file: string): boolean => MARATHON_INPUT.test(path.basename(file));
  for (const file of found.unknown.filter(isText)) addCase(toCasePath(file));
  return { ...found, unknown: found.unknown.filter((file) => !isText(file)) };
}

function isDoubtful({ input, answers }: PairedFiles): boolean {
  if (answers.length > 0) return false;
  const { folderRole, readings } = toCasePath(input);
  return !folderRole && readings.some(({ role }) => role === 'answer');
}

function clashingNames(sorted: PairedFiles[]): string[] {
  return sorted.flatMap(({ name, input }, index) =>
    name === sorted[index + 1]?.name && name !== sorted[index - 1]?.name
      ? `${input} and ${sorted[index + 1]?.input} would both be the case "${name}"`
      : [],
  );
}

/** Gives stray answers to the cases that have none, where only one case fits. Returns the answers that are left. */
function pairByTitle(cases: PairedFiles[], answers: string[]): string[] {
  const keysIn = (file: string, role: Role): string[] => {
    const casePath = toCasePath(file);
    const { place, name } = casePath;
    return [
      ...keysOf(casePath, role),
      ...idsInTitle(name, role).map((id) => (place === '' ? id : `${place}/${id}`)),
    ];
  };
  const open = answers.length === 0 ? [] : cases.filter((paired) => paired.answers.length === 0);
  const byKey = groupBy(
    open.flatMap((paired) => keysIn(paired.input, 'input').map((key) => ({ key, paired }))),
    ({ key }) => key,
  );
  return answers.filter((file) => {
    const [own, rival] = new Set(
      keysIn(file, 'answer').flatMap((key) => byKey.get(key)?.map(({ paired }) => paired) ?? []),
    );
    if (own && !rival) own.answers = [...own.answers, file].toSorted();
    return !own || rival;
  });
}

/** Pairs what it can, and lists what it cannot. `files` are paths within one folder. */
export function pairFiles(files: string[]): CaseLayout {
  const { cases, casesByKey, answers, unknown, ambiguities } = classify(
    files.filter((file) => !isNeverACase(path.basename(file))),
  );
  const strays: string[] = [];
  for (const file of answers) {
    const answer = toCasePath(file);
    const matching = new Set(keysOf(answer, 'answer').flatMap((key) => casesByKey.get(key) ?? []));
    const [own, rival] = closestCases(answer, [...matching]);
    if (own) own.answers = [...own.answers, file].toSorted();
    else strays.push(file);
    if (own && rival) ambiguities.push(`${file} could be the answer to ${own.input} or to ${rival.input}`);
  }
  const answersWithoutInput = pairByTitle(cases, strays);
  const sorted = sortNaturally(cases, ({ name }) => name);
  return {
    cases: sorted,
    answersWithoutInput,
    unrecognised: unknown.filter((file) => /\d/.test(path.basename(file))),
    doubtful: cases.filter(isDoubtful).map(({ input }) => input),
    ambiguities: [...clashingNames(sorted), ...ambiguities],
  };
}

/** Like `pairFiles`, but refuses a folder that can be read in two ways. */
export function detectLayout(files: string[]): CaseLayout {
  const layout = pairFiles(files);
  const [ambiguity] = layout.ambiguities;
  if (ambiguity === undefined) return layout;
  throw new UserError('cases', ambiguity, 'Rename one. Names like x.in and x.out are never ambiguous.');
}
