// Finds out whether a file that is about to be written is, or would become, part of a case.
import * as path from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { attempt, UserError } from '../../../common/errors/user-error.ts';
import { isWithin, realPath } from '../../system/files.ts';
import { type PairedFiles, pairFiles } from './layout/index.ts';
import { listCaseFiles } from './layout/listing.ts';
import { roleOfFolder } from './layout/naming.ts';

/** The cases that a folder would have with the files `added`, by absolute path. An unreadable folder counts as empty. */
export function casesIn(
  root: string,
  added: string[] = [],
  enters?: (name: string) => boolean,
): PairedFiles[] {
  const files = new Set(
    added.filter((file) => isWithin(root, file)).map((file) => path.relative(root, file)),
  );
  const listing = attempt(() => listCaseFiles(root, enters));
  if (!(listing instanceof UserError)) for (const file of listing.files) files.add(file);
  return pairFiles([...files]).cases.map(({ name, input, answers }) => ({
    name,
    input: path.join(root, input),
    answers: answers.map((answer) => path.join(root, answer)),
  }));
}

/** The cases in the folders of `files`, and in the in/ or out/ that belongs with each. */
export function casesAround(files: string[]): PairedFiles[] {
  return [...groupBy(files, (file) => path.dirname(file))].flatMap(([folder, own]) => {
    const names = folder.split(path.sep);
    const outermost = names.findIndex((name) => roleOfFolder(name));
    const root = outermost === -1 ? folder : names.slice(0, outermost).join(path.sep) || path.sep;
    const way = outermost === -1 ? [] : names.slice(outermost);
    return casesIn(root, own, (name) => way.includes(name) || roleOfFolder(name) !== undefined);
  });
}

/** Indexes cases by the real path of each answer. */
export function byAnswer(cases: PairedFiles[]): Map<string, PairedFiles> {
  return new Map(
    cases.flatMap((paired) => paired.answers.map((answer) => [realPath(answer), paired] as const)),
  );
}
