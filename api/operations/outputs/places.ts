// Decides, before anything runs, what saving an output to each file would do to the user's cases.
import * as path from 'node:path';
import { flagName, UserError } from '../../../common/errors/user-error.ts';
import { hashBytes } from '../../../model/content.ts';
import { withoutGenArgs } from '../../../model/problem/gen-args.ts';
import {
  isFile,
  isFolder,
  isTaken,
  isWithin,
  listFolder,
  readFile,
  realPath,
  statOf,
  writeFile,
} from '../../../runner/system/files.ts';
import { isProgram } from '../../../runner/workspace/cases/layout/programs.ts';
import { byAnswer, casesAround, casesIn } from '../../../runner/workspace/cases/nearby-cases.ts';
import type { Workspace } from '../../../runner/workspace/workspace.ts';

/**
 * `answer`: beside an input that has none, or within a problem's cases, so that it will be judged against.
 * `near-input`: like out/1.out by in/1.txt, which is an answer only to whoever names the folder above both.
 */
export type OutputPlace = 'apart' | 'near-input' | 'answer';

/** Names cannot tell a saved out/1.out from an official one, so such outputs are noted by their hashes. */
function receiptOf({ stateFolder }: Workspace, file: string): string {
  return path.join(stateFolder, 'saved-outputs', hashBytes(realPath(file)));
}

export function saveOutput(workspace: Workspace, file: string, output: Buffer, place?: OutputPlace): void {
  writeFile(realPath(file), output);
  if (place === 'near-input') writeFile(receiptOf(workspace, file), hashBytes(output));
}

export function outputFileName(name: string, repeat = 0): string {
  const stem = withoutGenArgs(name) === name ? name : name.replaceAll('/', '_');
  return `${stem}${repeat > 0 ? `.repeat-${repeat}` : ''}.out`;
}

function wasSaved(workspace: Workspace, file: string): boolean {
  const receipt = receiptOf(workspace, file);
  return isFile(receipt) && readFile(receipt).toString() === hashBytes(readFile(file));
}

/** An id that is the same for every name of a file, hard links included. */
function identityOf(file: string): string | undefined {
  const stats = statOf(file);
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Throws if a file may not be written. `inUse` holds this command's option, case folders and case files. */
export function placesOf(
  workspace: Workspace,
  files: string[],
  inUse: { option: string; folders: string[]; files: string[] },
): Map<string, OutputPlace> {
  const refusal = (what: string): UserError =>
    new UserError('file', `${flagName(inUse.option)} would ${what}`, 'Choose another folder.', inUse.option);
  const realFiles = files.map(realPath);
  const problems = listFolder(workspace.casesFolder, isFolder).map((name) =>
    path.join(workspace.casesFolder, name),
  );
  // A link may lead from any problem to a file that is there already. A new file matters only to the folder it is in.
  const overwrites = files.some(isTaken);
  const judged = [...new Set([...inUse.folders, ...problems].map(realPath))]
    .filter((folder) => overwrites || realFiles.some((file) => isWithin(folder, file)))
    .flatMap((folder) => casesIn(folder, realFiles));
  const caseFiles = new Set(
    [...inUse.files, ...judged.flatMap(({ input, answers }) => [input, ...answers])].map(identityOf),
  );
  const judgedAnswers = byAnswer(judged);
  const nearAnswers = byAnswer(casesAround([...new Set([...files, ...realFiles])]));

  const placeOf = (file: string, real: string): OutputPlace => {
    const paired = judgedAnswers.get(real) ?? nearAnswers.get(real);
    const isBeside = paired && realPath(path.dirname(paired.input)) === path.dirname(real);
    const place = isBeside || judgedAnswers.has(real) ? 'answer' : paired ? 'near-input' : 'apart';
    if (isTaken(file)) {
      if (!isFile(file)) throw refusal(`overwrite ${file}, which is not a regular file`);
      if (caseFiles.has(identityOf(file)) || place === 'answer' || (paired && !wasSaved(workspace, file)))
        throw refusal(`overwrite ${paired ? 'the answer' : 'the case file'} ${file}`);
      if (!real.endsWith('.out')) throw refusal(`overwrite ${real}, through the link ${file}`);
      if (isProgram(file)) throw refusal(`overwrite the program ${file}`);
    }
    const rival = place === 'answer' && paired?.answers.find((answer) => realPath(answer) !== real);
    if (rival) throw refusal(`make ${file} a second answer, besides ${rival}`);
    return place;
  };
  return new Map(files.map((file, index) => [file, placeOf(file, realFiles[index] ?? file)]));
}
