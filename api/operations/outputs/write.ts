// Writes the best outputs into a folder or a zip. In either, a better file stays, and so do files of other names.
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { optionError, unlessThrown } from '../../../common/errors/user-error.ts';
import { isFile, overwriteFile, readFile } from '../../../runner/system/files.ts';
import type { LoadedCase } from '../../../runner/workspace/cases/case.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import type { Scope } from '../../scope/scope.ts';
import type { BestOutput } from './best-outputs.ts';
import { decodeOutput, isBetterOutput, keepsBetterFile } from './judge-file.ts';
import { outputFileName, placesOf, saveOutput } from './places.ts';

export type CaseOutput = { loaded: LoadedCase; best: BestOutput };

function whyItStays(file: string): string {
  return `${file} is better than any stored output, so it stays. To store it, use arbiter score --record`;
}

/** Returns the cases whose files stay. */
export async function writeToFolder(
  scope: Scope,
  problem: ProblemSetup,
  folder: string,
  outputs: CaseOutput[],
): Promise<string[]> {
  const fileOf = ({ loaded }: CaseOutput): string => path.join(folder, outputFileName(loaded.name));
  const inUse = { option: 'out', folders: [problem.casesFolder], files: [] };
  const places = placesOf(scope.workspace, outputs.map(fileOf), inUse);
  if ([...places.values()].includes('answer'))
    throw optionError(
      'out',
      `the files in ${folder} would be taken for the answers of their cases`,
      'Choose another folder.',
    );
  const kept: string[] = [];
  for (const output of outputs) {
    const { loaded, best } = output;
    const file = fileOf(output);
    if (await keepsBetterFile(scope, problem, loaded, file, best)) {
      scope.warn(whyItStays(file));
      kept.push(loaded.name);
    } else saveOutput(scope.workspace, file, best.bytes, places.get(file));
  }
  return kept;
}

/** Returns the cases whose files stay. */
export async function writeToZip(
  scope: Scope,
  problem: ProblemSetup,
  zip: string,
  outputs: CaseOutput[],
): Promise<string[]> {
  const saved = isFile(zip) ? readFile(zip) : undefined;
  const entries: Record<string, Uint8Array> | undefined = saved?.length
    ? unlessThrown(() => unzipSync(saved))
    : {};
  if (!entries)
    throw optionError('out', `${zip} is not a zip, so it was left as it is`, 'Choose another name.');
  const kept: string[] = [];
  for (const { loaded, best } of outputs) {
    const name = outputFileName(loaded.name);
    const entry = entries[name];
    const present = entry && decodeOutput(Buffer.from(entry), problem.rules);
    if (present && (await isBetterOutput(scope, problem, loaded, present, best))) {
      scope.warn(whyItStays(`${name} in ${zip}`));
      kept.push(loaded.name);
    } else entries[name] = best.bytes;
  }
  overwriteFile(zip, Buffer.from(zipSync(entries)));
  return kept;
}
