// A message about a package that is judged where it lies must name what the setter can edit, and not arbiter's copy.
import * as path from 'node:path';
import { isTaken } from '../runner/system/files.ts';
import type { Draft } from './draft.ts';
import { commandOf, inputFile } from './generate/plan.ts';

/** Returns a function from a file's path in the problem's folder to where it comes from in the package at `source`. */
export function originFinder(
  { files, generation, verification }: Draft,
  source: string,
): (file: string) => string {
  const commands = new Map(
    generation?.calls.flatMap((call) => call.cases.map(({ name }) => [inputFile(name), commandOf(call)])),
  );
  const script = verification?.script;
  return (file) => {
    const [origin, command] = [files.get(file)?.origin, commands.get(file)];
    if (origin !== undefined) return origin;
    if (file === 'problem.toml') return source;
    const inPackage = file.replace(/^tools\//, '');
    if (inPackage !== file && isTaken(path.join(source, inPackage))) return path.join(source, inPackage);
    const place = script && isTaken(path.join(source, script)) ? path.join(source, script) : source;
    return `${inPackage.replace(/^data\//, '')} of ${place}${command ? ` (${command})` : ''}`;
  };
}

/** Rewrites the paths under `folder` in a text. */
export function withOrigins(text: string, folder: string, originOf: (file: string) => string): string {
  const [start = '', ...parts] = text.split(`${folder}/`);
  return start + parts.map((part) => part.replace(/^[^\s:]*/, originOf)).join('');
}
