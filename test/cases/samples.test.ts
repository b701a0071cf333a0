// Samples that other tools leave beside a solution, found with no import and no flag.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { type Files, Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { within } from '../support/stand-ins/downloads.ts';

const SHELL = { 'arbiter.toml': '[languages.sh]\nextensions = [".sh"]\nrun = ["sh", "{source}"]\n' };
const [DOUBLE, TRIPLE] = ['read n; echo $((2 * n))\n', 'read n; echo $((3 * n))\n'];

/** The sample 5 of the problem that multiplies by `factor`. */
function sample(input: string, answer: string, factor: number): Files {
  return { [input]: '5\n', [answer]: `${5 * factor}\n` };
}

function probFile(source: string, factor: number, timeLimit = 3000): Files {
  const [, folder = '', name] = /^(.*\/)?(.*)$/.exec(source)!;
  const hash = createHash('md5').update(`/elsewhere/${source}`).digest('hex');
  const tests = [{ id: 1, input: '5\n', output: `${5 * factor}\n` }];
  const problem = {
    name: `Local: ${name}`,
    url: source,
    tests,
    interactive: false,
    memoryLimit: 256,
    timeLimit,
    srcPath: source,
  };
  return { [`${folder}.cph/.${name}_${hash}.prob`]: JSON.stringify(problem) };
}

/** Each run as its problem, its file, and its cases with their verdicts. */
async function judged(folder: Folder, line = 'run', cwd = '.'): Promise<string[]> {
  const { runs, error } = await folder.json(line, { cwd: folder.path(cwd) });
  expect(error).toBeUndefined();
  return runs.map(({ problem, path, results }) =>
    [problem, path, ...results.map((own) => `${own.case}:${own.verdict}`)].join(' '),
  );
}

const BY_FOLDER = { 'a/main.sh': DOUBLE, 'b/main.sh': TRIPLE };
const FLAT = { 'a.sh': DOUBLE, 'b.sh': TRIPLE };
const OJ = {
  ...BY_FOLDER,
  ...sample('a/test/sample-1.in', 'a/test/sample-1.out', 2),
  ...sample('b/test/sample-1.in', 'b/test/sample-1.out', 3),
};
const NUMBERED = { ...FLAT, ...sample('a1.in', 'a1.out', 2), ...sample('b1.in', 'b1.out', 3) };

test.each<[string, Files, string[]]>([
  ['oj', OJ, ['a a/main.sh sample-1:AC', 'b b/main.sh sample-1:AC']],
  [
    'atcoder-cli, with two contests',
    {
      'abc1/a/main.sh': DOUBLE,
      'abc2/a/main.sh': TRIPLE,
      'abc1/contest.acc.json': '{}',
      ...sample('abc1/a/tests/sample-1.in', 'abc1/a/tests/sample-1.out', 2),
      ...sample('abc2/a/tests/sample-1.in', 'abc2/a/tests/sample-1.out', 3),
    },
    ['abc1/a abc1/a/main.sh sample-1:AC', 'abc2/a abc2/a/main.sh sample-1:AC'],
  ],
  ['cph', { ...FLAT, ...probFile('a.sh', 2), ...probFile('b.sh', 3) }, ['a a.sh 1:AC', 'b b.sh 1:AC']],
  [
    'hand, with a second solution, a generator and a compiled program',
    {
      ...NUMBERED,
      'a_brute.sh': DOUBLE,
      'gen.sh': '',
      ...sample('a_big.in', 'a_big.out', 2),
      'a.out': Buffer.from('7f454c46', 'hex'),
    },
    ['a a.sh a1:AC a_big:AC', 'a a_brute.sh a1:AC a_big:AC', 'b b.sh b1:AC'],
  ],
  [
    'hand, for the two halves of a problem',
    {
      'c1.sh': DOUBLE,
      'c2.sh': TRIPLE,
      ...sample('c1.in', 'c1.out', 2),
      ...sample('c2_1.in', 'c2_1.out', 3),
    },
    ['c1 c1.sh c1:AC', 'c2 c2.sh c2_1:AC'],
  ],
  [
    'CompetiTest',
    {
      'A. Two.sh': DOUBLE,
      'A. Three.sh': TRIPLE,
      ...sample('A. Two_input0.txt', 'A. Two_output0.txt', 2),
      ...sample('A. Three_input0.txt', 'A. Three_output0.txt', 3),
    },
    ['a. three A. Three.sh A. Three_input0:AC', 'a. two A. Two.sh A. Two_input0:AC'],
  ],
  [
    'cf-tool',
    {
      'a/a.sh': DOUBLE,
      'b/b.sh': TRIPLE,
      ...sample('a/in1.txt', 'a/ans1.txt', 2),
      ...sample('b/in1.txt', 'b/ans1.txt', 3),
    },
    ['a a/a.sh in1:AC', 'b b/b.sh in1:AC'],
  ],
  [
    "cph, with titles that start as other problems' do",
    {
      ...Object.fromEntries(
        ['a', 'A_Square', 'A_Square_Brute', 'A_Square_Year', 'Two_Sets_II'].map((name) => [
          `${name}.sh`,
          DOUBLE,
        ]),
      ),
      ...probFile('a.sh', 2),
      ...probFile('A_Square.sh', 2),
      ...probFile('Two_Sets.sh', 3),
    },
    ['a a.sh 1:AC', 'a_square A_Square.sh 1:AC', 'a_square A_Square_Brute.sh 1:AC'],
  ],
  [
    'hand, for a source that is named by its title',
    { 'A_Square.sh': DOUBLE, ...sample('a1.in', 'a1.out', 2) },
    ['a A_Square.sh a1:AC'],
  ],
  [
    'oj, in Cargo projects',
    {
      ...within('abc1/a', {
        'Cargo.toml': '',
        'src/main.sh': DOUBLE,
        ...sample('tests/1.in', 'tests/1.out', 2),
      }),
      ...within('abc2', {
        'Cargo.toml': '',
        'src/main.sh': '',
        ...within('src/bin', FLAT),
        ...sample('test/a/1.in', 'test/a/1.out', 2),
        ...sample('test/b/1.in', 'test/b/1.out', 3),
      }),
      ...within('other', { 'src/main.sh': DOUBLE, ...sample('test/1.in', 'test/1.out', 2) }),
    },
    ['abc1/a abc1/a/src/main.sh 1:AC', 'abc2/a abc2/src/bin/a.sh a/1:AC', 'abc2/b abc2/src/bin/b.sh b/1:AC'],
  ],
  [
    'oj -d test/a',
    {
      ...FLAT,
      ...sample('test/a/sample-1.in', 'test/a/sample-1.out', 2),
      ...sample('test/b/sample-1.in', 'test/b/sample-1.out', 3),
    },
    ['a a.sh a/sample-1:AC', 'b b.sh b/sample-1:AC'],
  ],
])('a bare run judges each solution on its own samples, as laid out by %s', async (_tool, files, runs) => {
  expect((await judged(new Folder({ ...SHELL, ...files }))).toSorted()).toEqual(runs.toSorted());
});

test.each<[string, string, Files]>([
  [
    'a.sh',
    'the samples of a.sh could be test or tests',
    { ...sample('test/1.in', 'test/1.out', 2), ...sample('tests/1.in', 'tests/1.out', 2) },
  ],
  [
    'a.sh',
    'the samples of a.sh could be .cph/.a.sh_',
    { ...probFile('a.sh', 2), ...sample('a1.in', 'a1.out', 2) },
  ],
  [
    'a.sh',
    'test could hold the samples of a.sh or of b.sh',
    { ...FLAT, ...sample('test/1.in', 'test/1.out', 2) },
  ],
  [
    'a.sh',
    'a2.in could be a sample of a.sh or of a2.sh',
    { 'a2.sh': TRIPLE, ...sample('a2.in', 'a2.out', 2) },
  ],
  [
    'b2.sh',
    'b2.in could be a sample of b2.sh or of problem b',
    { 'b2.sh': TRIPLE, ...sample('b1.in', 'b1.out', 3), ...sample('b2.in', 'b2.out', 3) },
  ],
  [
    '1842/a.sh',
    '1842/test could hold the samples of',
    within('1842', { ...FLAT, ...sample('test/1.in', 'test/1.out', 2) }),
  ],
  [
    'c1/src/bin/b.sh',
    'c1/test could hold the samples of c1/src/bin/a.sh or of c1/src/bin/b.sh',
    within('c1', {
      'Cargo.toml': '',
      'src/main.sh': '',
      ...within('src/bin', FLAT),
      ...sample('test/1.in', 'test/1.out', 2),
    }),
  ],
  ['c.sh', 'cannot tell which problem c.sh solves', { ...NUMBERED, 'c.sh': DOUBLE }],
  [
    'a.sh',
    'cannot tell which problem a.sh solves',
    { ...sample('input.txt', 'output.txt', 2), 'tests/notes.txt': '' },
  ],
])('run %s is refused with: %s', async (file, message, files) => {
  const { error } = await new Folder({ ...SHELL, 'a.sh': DOUBLE, ...files }).json(['run', file]);
  expect(error?.message).toContain(message);
});

test.each([
  ['1900A', '1900B', true],
  ['4A', '71A', true],
  ['abc300_a', 'abc300_b', true],
  ['abc300a', 'abc301a', true],
  ['problem_a', 'problem_b', true],
  ['P1000', 'P1001', true],
  ['1900A', 'a_brute', false],
  ['abc300_a', 'abc300_a2', false],
  ['v10a', 'v10b', false],
  ['dp', 'greedy', false],
])('whether %s and %s are two problems, and so cannot share a test/: %s', async (one, other, areTwo) => {
  const files = { [`${one}.sh`]: DOUBLE, [`${other}.sh`]: DOUBLE, ...sample('test/1.in', 'test/1.out', 2) };
  const { error } = await new Folder({ ...SHELL, ...files }).json('run');
  expect(error?.message).toBe(
    areTwo ? `test could hold the samples of ${one}.sh or of ${other}.sh` : undefined,
  );
});

test("in a problem's folder only its solution runs, and --latest finds one from above", async () => {
  const folder = new Folder({ ...SHELL, ...OJ });
  expect(await judged(folder, 'run', 'b')).toEqual(['b b/main.sh sample-1:AC']);
  fs.utimesSync(folder.path('b/main.sh'), 0, 0);
  expect(await judged(folder, 'run --latest')).toEqual(['a a/main.sh sample-1:AC']);
  expect((await folder.json('validate a/main.sh')).exitCode).toBe(0);
});

test("an imported a/test is problem a, and takes no neighbour's solution", async () => {
  const folder = new Folder({ ...SHELL, ...OJ, 'c/main.sh': DOUBLE });
  expect((await folder.json('import a/test')).problem).toBe('a');
  expect(await judged(folder)).toEqual(['a a/main.sh sample-1:AC', 'b b/main.sh sample-1:AC']);
  expect((await folder.json('run c/main.sh')).error?.message).toContain('cannot tell which problem');
});

test("the workspace's own problem keeps a solution in the root, whatever test/ holds", async () => {
  const folder = new Folder({
    ...SHELL,
    'main.sh': DOUBLE,
    ...sample('cases/p/1.in', 'cases/p/1.out', 2),
    ...sample('test/2.in', 'test/2.out', 3),
  });
  expect(await judged(folder)).toEqual(['p main.sh 1:AC']);
  folder.write({ 'solutions/q/q.sh': DOUBLE, ...sample('cases/q/1.in', 'cases/q/1.out', 2) });
  expect(await judged(folder)).toEqual(['q solutions/q/q.sh 1:AC']);
});

test("cph's limits apply, its edits are followed, and the same history goes on", async () => {
  const folder = new Folder({
    ...SHELL,
    'a.sh': `[ $ARBITER_TIME_LIMIT_MS = 7000 ] && ${DOUBLE}`,
    ...probFile('a.sh', 3, 7000),
  });
  expect(await judged(folder)).toEqual(['a a.sh 1:WA']);
  folder.write(probFile('a.sh', 2, 7000));
  expect(await judged(folder, 'run --failed')).toEqual(['a a.sh 1:AC']);
});

test('two solutions of one problem each get the tests that cph has for it', async () => {
  const [[name, text] = []] = Object.entries(probFile('a.bash', 2));
  const tests = [1, 2].map((n) => ({ input: `${n}`, output: `${2 * n}` }));
  const folder = new Folder({
    'arbiter.toml': SHELL['arbiter.toml'].replace('".sh"', '".sh", ".bash"'),
    'a.sh': DOUBLE,
    'a.bash': DOUBLE,
    ...probFile('a.sh', 2),
    [name!]: JSON.stringify({ ...JSON.parse(text as string), tests }),
  });
  expect(await judged(folder)).toEqual(['a a.bash 1:AC 2:AC', 'a a.sh 1:AC']);
});

describeWith(['rustc'], 'a Cargo project', () => {
  test('runs its program, and not its modules, from its folder or from src/', async () => {
    const folder = new Folder({
      'arbiter.toml': '',
      ...within('a', {
        'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
        'build.rs': 'fn main() {}',
        'src/lib.rs': '',
        'src/ten.rs': 'pub const TEN: u8 = 10;',
        'src/main.rs': 'mod ten;\nfn main() { println!("{}", ten::TEN); }',
        ...sample('test/sample-1.in', 'test/sample-1.out', 2),
      }),
    });
    expect(await judged(folder, 'run', 'a')).toEqual(['a a/src/main.rs sample-1:AC']);
    expect(await judged(folder, 'run', 'a/src')).toEqual(['a a/src/main.rs sample-1:AC']);
    expect(await judged(folder, 'run --latest')).toEqual(['a a/src/main.rs sample-1:AC']);
  });
});

describeWith(['python3'], "cph's checker", () => {
  test('judges in place of the answer', async () => {
    const folder = new Folder({
      ...SHELL,
      'a.sh': DOUBLE,
      'even.py': 'import sys\nsys.exit(int(open(sys.argv[2]).read()) % 2)',
    });
    const [[name, text] = []] = Object.entries(probFile('a.sh', 3));
    folder.write({
      [name!]: JSON.stringify({ ...JSON.parse(text as string), customCheckerPath: folder.path('even.py') }),
    });
    expect(await judged(folder)).toEqual(['a a.sh 1:AC']);
  });
});

test.each<[string, Files, string, string[]]>([
  ['test/', OJ, 'a/main.sh', ['a a/main.sh 1:AC sample-1:AC stress-1:WA', 'b b/main.sh sample-1:AC']],
  ['numbered files', NUMBERED, 'a.sh', ['a a.sh a1:AC stress/a/1:AC stress/a/stress-1:WA', 'b b.sh b1:AC']],
  [
    'cph',
    { ...FLAT, ...probFile('a.sh', 2), ...probFile('b.sh', 3) },
    'a.sh',
    ['a a.sh 1:AC stress/a/1:AC stress/a/stress-1:WA', 'b b.sh 1:AC'],
  ],
])(
  "with %s, what add and stress save joins the problem's samples, and no other's",
  async (_kind, files, file, runs) => {
    const folder = new Folder({
      ...SHELL,
      ...files,
      ...within('tools', { 'gen.sh': 'echo 7', 'right.sh': TRIPLE }),
    });
    expect((await folder.arbiter('add a --expect 2', { input: '1\n' })).exitCode).toBe(0);
    const stress = await folder.arbiter(
      `stress ${file} --generator tools/gen.sh --reference tools/right.sh --no-shrink`,
    );
    expect(stress.exitCode).toBe(1);
    expect(await judged(folder)).toEqual(runs);
    expect(folder.has('cases')).toBe(false);
  },
);

test.each<Files>([
  { 'notes.txt': 'Ideas for round 2\n', 'todo-1.txt': '1. sleep\n' },
  { 'requirements.txt': 'numpy\n', 'requirements-dev.txt': 'pytest\n', 'requirements.in': 'numpy\n' },
])('a folder of %j is no problem to import', async (files) => {
  const folder = new Folder(within('things', files));
  expect((await folder.json('import things')).error?.message).toContain('it holds no cases');
  folder.write({ 'things/a_example.txt': '6 2 7\n' });
  expect((await folder.json('import things')).exitCode).toBe(0);
});
