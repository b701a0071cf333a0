// The files in data/ that test the package's validators, and are no cases.
import type { Tree } from '../../sources/tree.ts';
import type { ValidatorTest } from '../../verification.ts';

// BAPCtools once had the plural, and before that `bad` for all that is invalid.
const TEST = /^(?:(in)?valid_(input|answer|output)s?|bad)\//;

export function isValidatorTest(name: string): boolean {
  return TEST.test(name);
}

/** Where a file of data/ lies in the problem's folder if it is no case. */
export function placeOfTest(name: string): string {
  return `tools/data/${name}`;
}

/** `data` is the package's data/. A sample's .out is shown in the statement, so it must be a valid output. */
export function readValidatorTests(
  data: Tree,
  names: string[],
  cases: string[],
): { tests: ValidatorTest[]; files: Tree } {
  const declared = names.map((name): ValidatorTest => {
    const [, not, subject] = TEST.exec(name) ?? [];
    const stem = placeOfTest(name);
    const [input, answer, output] = [`${stem}.in`, `${stem}.ans`, `${stem}.out`];
    const test = { name, isValid: subject !== undefined && not === undefined, input };
    if (subject === 'output') return { ...test, answer, output };
    return subject === 'answer' || (!subject && data.has(`${name}.ans`)) ? { ...test, answer } : test;
  });
  const shown = cases
    .filter((name) => name.startsWith('sample/') && data.has(`${name}.out`))
    .map((name) => ({
      name,
      isValid: true,
      input: `${name}.in`,
      answer: `${name}.ans`,
      output: placeOfTest(`${name}.out`),
    }));
  const tests = [...declared, ...shown];
  const used = new Set(tests.flatMap(({ input, answer, output }) => [input, answer, output]));
  const placed = [...data].map(([name, file]) => [placeOfTest(name), file] as const);
  return { tests, files: new Map(placed.filter(([name]) => used.has(name))) };
}
