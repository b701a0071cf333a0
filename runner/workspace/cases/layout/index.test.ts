import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../../common/errors/user-error.ts';
import { detectLayout } from './index.ts';
import { describeChoices, findSeveralProblems } from './several-problems.ts';

/** Each case as "name: input answer…". */
function read(files: string): string[] {
  return detectLayout(files.split(' ')).cases.map(
    ({ name, input, answers }) => `${name}: ${[input, ...answers].join(' ')}`,
  );
}

test.each([
  ['sum.in.1 sum.out.1', 'sum.in.1'],
  ['sum.in.2a sum.out.2a', 'sum.in.2a'],
  ['sum.in1 sum.out1', 'sum.in1'],
  ['in/in01 out/in01', 'in/in01'],
  ['in/03_ans_max.txt out/03_ans_max.txt', 'in/03_ans_max'],
  ['in/x.in out/x.in', 'in/x'],
  ['in/1.txt out/1.out', 'in/1'],
  ['in/in1.txt out/out1.txt', 'in/in1'],
  ['inputs/1.in inputs/1.out', 'inputs/1'],
  ['inputs/input1.txt inputs/output1.txt', 'inputs/input1'],
  ['out/1.in out/1.ans', 'out/1'],
  ['in_order_input.txt in_order_output.txt', 'in_order_input'],
  ['out_of_range_in.txt out_of_range_out.txt', 'out_of_range_in'],
  ['input.a.txt output.a.txt', 'input.a'],
  ['out_1 out_1.a', 'out_1'],
  ['sampleInput1.txt sampleOutput1.txt', 'sampleInput1'],
  ['input.txt expected_output.txt', 'input'],
  ['1.in 1.expected.out', '1'],
])('%s is the case %s', (files, name) => {
  expect(read(files)).toEqual([`${name}: ${files}`]);
});

test.each([
  ['in/1.in in/1.out out/1.in out/1.out', ['in/1: in/1.in in/1.out', 'out/1: out/1.in out/1.out']],
  [
    'in/x_in.txt in/x_out.txt out/x_in.txt out/x_out.txt',
    ['in/x_in: in/x_in.txt out/x_in.txt', 'in/x_out: in/x_out.txt out/x_out.txt'],
  ],
  [
    'in/input_in.txt in/input_out.txt out/output_in.txt out/output_out.txt',
    ['in/input_in: in/input_in.txt out/output_in.txt', 'in/input_out: in/input_out.txt out/output_out.txt'],
  ],
  ['in/1.txt in/out_of_range.txt', ['in/1: in/1.txt', 'in/out_of_range: in/out_of_range.txt']],
  ['input.txt output.txt expected_output.txt', ['input: input.txt expected_output.txt output.txt']],
  ['0000.txt seeds.txt CMakeLists.txt', ['0000: 0000.txt']],
  ['1.in 1.in.gz 1.in:Zone.Identifier plug-in', ['1: 1.in']],
])('%s is read as %j', (files, cases) => {
  expect(read(files)).toEqual(cases);
});

test.each([
  [
    'in_in.txt out_in.txt out_out.txt',
    'out_in.txt could be the input of out_out.txt or the answer to in_in.txt',
  ],
  ['in1.txt input_1.txt 1.ans', '1.ans could be the answer to in1.txt or to input_1.txt'],
  ['in/1.txt in/1.dat', 'in/1.txt and in/1.dat would both be the case "in/1"'],
])('%s is refused', (files, message) => {
  expect(() => read(files)).toThrow(message);
});

const NAMINGS = [
  ['%.in', '%.out'],
  ['%.in', '%.ans'],
  ['%.IN', '%.OUT'],
  ['%', '%.a'],
  ['input/input_%.txt', 'output/output_%.txt'],
  ['in/%.txt', 'out/%.txt'],
  ['in/%', 'out/%'],
  ['in/%.in', 'out/%.out'],
  ['in/%.in', 'out/%.in'],
  ['%.input.txt', '%.output.txt'],
  ['input_%.txt', 'output_%.txt'],
  ['in-%.txt', 'out-%.txt'],
  ['%_input.txt', '%_output.txt'],
  ['%_in.txt', '%_expected_output.txt'],
  ['%-in-1.txt', '%-out-1.txt'],
  ['%.in.1', '%.out.1'],
  ['I.#', 'O.#'],
  ['#', '#.a'],
  ['input#.txt', 'output#.txt'],
];
const word = fc.constantFrom(
  ...'in out ans input output expected min inner about outer max a 1 02 예제'.split(' '),
);
const drawnCase = fc.record({
  naming: fc.constantFrom(...NAMINGS),
  folder: fc.constantFrom('', '', '', 'main/', 'in_out/deep/'),
  words: fc.array(word, { minLength: 1, maxLength: 3 }),
  separator: fc.constantFrom('_', '-', ' ', ''),
  number: fc.nat(20),
});

function attempt(files: string[]): { paired?: string[]; refusal?: string } {
  try {
    const { cases } = detectLayout(files.toSorted());
    // Two answers are compared, and refused by name if they differ, once the files are read.
    const contested = cases.find(({ answers }) => answers.length > 1);
    if (contested) return { refusal: contested.answers.join(' and ') };
    return { paired: cases.map(({ input, answers }) => [input, ...answers].join(' and ')).toSorted() };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { refusal: error.message };
  }
}

test('in any mix of namings, each case is paired rightly or refused by name', () => {
  const counts = { paired: 0, refused: 0 };
  fc.assert(
    fc.property(fc.array(drawnCase, { minLength: 1, maxLength: 8 }), (drawn) => {
      const pairs = drawn.map(({ naming, folder, words, separator, number }) =>
        naming.map((name) => folder + name.replace('%', words.join(separator)).replace('#', `${number}`)),
      );
      const files = pairs.flat();
      // No two files share a path, and none is named like a folder.
      fc.pre(new Set(files).size === files.length);
      fc.pre(!files.some((file) => files.some((other) => other.startsWith(`${file}/`))));
      const { paired, refusal } = attempt(files);
      const named = files.filter((file) => refusal?.includes(file));
      expect(paired ?? named.length > 1).toEqual(
        refusal ? true : pairs.map((pair) => pair.join(' and ')).toSorted(),
      );
      counts[refusal ? 'refused' : 'paired']++;
    }),
    { numRuns: 10 * (fc.readConfigureGlobal().numRuns ?? 1) },
  );
  expect(counts.refused).toBeLessThan(counts.paired / 20);
});

test.each([
  ['input1.in', 'output1.out'],
  ['1_input.in', '1_output.ans'],
  ['t/in_2.in', 't/2.out'],
])('%s pairs with %s', (input, answer) => {
  expect(attempt([input, answer, '7.in', '7.out']).paired).toContain(`${input} and ${answer}`);
});

function several(names: string, files: string) {
  const found = findSeveralProblems(names.split(' '), files.split(' '));
  return found && describeChoices(found);
}

test.each([
  ['a_input0 b_input0', 'a.py b.py gen.py', "--only 'a_*' or --only 'b_*'"],
  ['A1 B1', 'a.cpp b.cpp', "--only 'A[0-9]*' or --only 'B[0-9]*'"],
  ['1000/1 1001/1', '1000.cpp 1001.cpp', "--only '1000' or --only '1001'"],
  ['milk.1 gift.1', 'milk.cpp gift.cpp', "--only 'milk.*' or --only 'gift.*'"],
  ['x/tests/1 y/tests/1', 'x/main.cpp y/main.cpp', "--only 'x' or --only 'y'"],
  ['x/1 y/1', 'x/problem.toml y/problem.toml', "--only 'x' or --only 'y'"],
  ['cases/x/1 cases/y/1', '', "--only 'cases/x' or --only 'cases/y'"],
  ['a_1 b_1', 'a.py', "--only 'a_*' or --only 'b_*'"],
  ['a_example b_small', 'a.py', undefined],
  ['1 2', '1.py 2.py', undefined],
  ['1a 1b', 'a.py b.py', undefined],
  ['a1 a2', 'a.py a2.py', undefined],
  ['max_1 random_1', 'max.py random.py sol.py', undefined],
  ['small/1 large/1', 'small/gen.py large/gen.py', undefined],
])('the cases %s beside "%s" are of several problems: %s', (names, files, expected) => {
  expect(several(names, files)).toBe(expected);
});
