// Writes one more case into a folder, under a name that changes the meaning of no other file there.
import * as path from 'node:path';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { isFolder } from '../../runner/system/files.ts';
import { pairFiles } from '../../runner/workspace/cases/layout/index.ts';
import { listCaseFiles } from '../../runner/workspace/cases/layout/listing.ts';
import { textFile } from '../sources/tree.ts';
import { withAdditions } from './additions.ts';

// A folder of 0000.txt, 0001.txt and so on has cases only for as long as it has no .in file.
const INPUT_ENDINGS = ['in', 'txt'];

export interface NewCase {
  name: string;
  input: string;
  answer: string;
}

function nextNumber(files: string[]): string {
  const numbers = files.map((file) => Number(/^\d{1,9}(?=\.|$)/.exec(file)?.[0] ?? 0));
  return String(numbers.reduce((largest, number) => Math.max(largest, number), 0) + 1);
}

/** Chooses the paths of a new case. Without `wanted`, it takes the next number. */
export function placeCase(folder: string, wanted: string | undefined): NewCase {
  const files = isFolder(folder) ? listCaseFiles(folder).files : [];
  const before = pairFiles(files).cases;
  const name = wanted ?? nextNumber([...files, ...before.map((known) => known.name)]);
  const answer = `${name}.out`;
  const inputs = INPUT_ENDINGS.map((ending) => `${name}.${ending}`);
  if (before.some((known) => known.name === name) || [answer, ...inputs].some((file) => files.includes(file)))
    throw optionError('name', `${path.join(folder, name)} exists, and was left as it is`, 'Choose another.');
  const input = inputs.find((candidate) => {
    const after = new Set(pairFiles([...files, candidate, answer]).cases.map((own) => JSON.stringify(own)));
    return [...before, { name, input: candidate, answers: [answer] }].every((own) =>
      after.has(JSON.stringify(own)),
    );
  });
  if (input !== undefined)
    return { name, input: path.join(folder, input), answer: path.join(folder, answer) };
  throw new UserError(
    'cases',
    `a case named ${name} cannot be told apart from the other files in ${folder}`,
    'Choose another name with --name.',
  );
}

export function writeCase(root: string, place: NewCase, input: Buffer, answer: Buffer | null): Promise<void> {
  return withAdditions(root, async (additions) => {
    // The input goes last, as it is what makes the case exist.
    if (answer) await additions.addFile(place.answer, textFile(answer));
    await additions.addFile(place.input, textFile(input));
  });
}
