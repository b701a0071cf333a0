// The tests that the package holds, and the commands that make the others.
import * as path from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { printable } from '../../../common/text/printable.ts';
import { answerFile, type Generation, type GeneratorCall, inputFile } from '../../generate/plan.ts';
import { type Tree, withCleanText } from '../../sources/tree.ts';
import type { Descriptor, PolygonTest } from './descriptor.ts';
import type { PolygonPrograms } from './programs.ts';

/** Normalises an input as Polygon's "tests well-formed" does: no spare spaces, and no blank line at either end. */
export function wellFormed(input: Buffer): Buffer {
  const text = cleanText(input)
    .toString('latin1')
    .replace(/ {2,}/g, ' ')
    .replace(/ \n ?|\n /g, '\n');
  let [start, end] = [0, text.length];
  while (start < end && ' \n'.includes(text.charAt(start))) start++;
  while (start < end && ' \n'.includes(text.charAt(end - 1))) end--;
  return Buffer.from(`${text.slice(start, end)}\n`, 'latin1');
}

/** Splits a generator's command into words. Double quotes keep spaces, and a final `> $` or `> {1-3}` is dropped. */
export function splitCommand(command: string): string[] {
  const words = command.replace(/>\s*(\$|\d+|\{[\d\s,-]+\})\s*$/, '').match(/(?:"[^"]*"|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"/g, '$1'));
}

async function callFor(
  tests: [PolygonTest, ...PolygonTest[]],
  { executables }: Descriptor,
  programs: PolygonPrograms,
): Promise<GeneratorCall> {
  const [{ name, input, command }] = tests;
  if (command === undefined)
    throw new UserError('import', `${printable(input)} is missing, and no generator makes it`);
  const [program = '', ...args] = splitCommand(command);
  const generator = executables.find((source) => {
    const { name: stem, base } = path.parse(source.path);
    return [stem, base, `${stem}.exe`].includes(program);
  });
  if (!generator)
    throw new UserError('import', `test ${name} is made by ${printable(program)}, which the package lacks`);
  const source = await programs.require(
    generator,
    'generator',
    "Import Polygon's Linux package, which holds the tests.",
  );
  return { source, args, cases: tests.map((test) => ({ name: test.name, file: test.fromFile })) };
}

export async function readTests(
  tree: Tree,
  descriptor: Descriptor,
  programs: PolygonPrograms,
): Promise<{ files: Tree; generation: Omit<Generation, 'solvers'> }> {
  const files: Tree = new Map();
  for (const { name, input, answer } of descriptor.tests) {
    const [shippedInput, shippedAnswer] = [tree.get(input), tree.get(answer)];
    if (!shippedInput) continue;
    files.set(inputFile(name), withCleanText(shippedInput));
    // A generator may make another input here than on Polygon, so an answer is kept only with its input.
    if (shippedAnswer) files.set(answerFile(name), withCleanText(shippedAnswer));
  }
  const missing = descriptor.tests.filter(({ name }) => !files.has(inputFile(name)));
  const byCommand = groupBy(missing, (test) => (test.fromFile === undefined ? test : test.command));
  const calls = [];
  for (const tests of byCommand.values()) calls.push(await callFor(tests, descriptor, programs));
  return {
    files,
    generation: {
      calls,
      normalise: descriptor.isWellFormed ? wellFormed : cleanText,
      unanswered: descriptor.tests.map(({ name }) => name).filter((name) => !files.has(answerFile(name))),
    },
  };
}
