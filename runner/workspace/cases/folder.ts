import * as path from 'node:path';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { cleanInput } from '../../../common/text/clean-text.ts';
import { listFirst, plural } from '../../../common/text/wording.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { checkSize, listFolder, readFile, statOf } from '../../system/files.ts';
import { caseFile, MAX_CASE_BYTES } from './case.ts';
import { caseName, detectLayout, type PairedFiles, pairFiles } from './layout/index.ts';
import { listCaseFiles } from './layout/listing.ts';
import { readName } from './layout/naming.ts';
import { isProgram } from './layout/programs.ts';
import { MAX_CASES } from './seeds.ts';

const FILES_NAMED = 3;

function isNamedLikeACase(file: string): boolean {
  const name = path.basename(file);
  return /^\d+$/.test(name) || readName(name).readings.length > 0;
}

export interface CaseFolder {
  cases: PairedFiles[];
  /** All the files in the folder, cases or not. */
  files: string[];
  /** The files that may be answers, and belong to no input. */
  unpaired: string[];
}

export function readCaseFolder(folder: string, warn: (message: string) => void): CaseFolder {
  const { files, repeats } = listCaseFiles(folder);
  const programs = new Set(files.filter((file) => isProgram(caseFile(folder, file))));
  const { cases, answersWithoutInput, unrecognised, doubtful } = inContext(folder, () =>
    detectLayout(files.filter((file) => !programs.has(file))),
  );
  if (cases.length > MAX_CASES) {
    throw new UserError(
      'cases',
      `${folder} holds ${plural(cases.length, 'case')}, above the limit of ${plural(MAX_CASES, 'case')}`,
    );
  }
  const remarks = {
    'an answer with no input is ignored': answersWithoutInput,
    'neither an input nor an answer by its name, so ignored': unrecognised,
    'named like both an input and an answer, and taken for an input': doubtful,
    'a compiled program is no case, so ignored': [...programs].filter(isNamedLikeACase),
    'a link to a folder that is read already, or that holds this one, is not followed': repeats,
  };
  for (const [remark, named] of Object.entries(remarks)) {
    const paths = named.map((file) => path.join(folder, file));
    if (paths.length > 0) warn(`${remark}: ${listFirst(paths, FILES_NAMED)}`);
  }
  return { cases, files, unpaired: [...answersWithoutInput, ...unrecognised] };
}

export function scanCaseFolder(folder: string, warn: (message: string) => void): PairedFiles[] {
  return readCaseFolder(folder, warn).cases;
}

/** Checks a case's files now, so that a fault does not show only in the middle of a run. */
export function toCaseRef(folder: string, { name, input, answers }: PairedFiles): CaseRef {
  const files = [input, ...answers].map((file) => caseFile(folder, file));
  for (const file of files) {
    const stats = statOf(file);
    if (stats && !stats.isFile()) throw new UserError('cases', `${file} is not a regular file`);
    checkSize(file, stats?.size ?? 0, MAX_CASE_BYTES);
  }
  const [, first = '', ...others] = files;
  const different = others.find((other) => !cleanInput(readFile(other)).equals(cleanInput(readFile(first))));
  if (different !== undefined) {
    throw new UserError(
      'cases',
      `case "${name}" has two answers that differ: ${first} and ${different}`,
      "Remove or rename the one that is not the answer, such as a solution's old output.",
    );
  }
  return { name, origin: 'file', input, answer: answers[0] ?? null };
}

/** The case for one input's absolute path, with the answer beside it if there is one. */
export function caseOfFile(file: string): CaseRef {
  const folder = path.dirname(file);
  const input = path.basename(file);
  const paired = pairFiles(listFolder(folder, () => true)).cases.find((found) => found.input === input);
  const answers = (paired?.answers ?? [])
    .map((answer) => path.join(folder, answer))
    .filter((answer) => !isProgram(answer));
  return toCaseRef(folder, { name: caseName(input), input: file, answers });
}
