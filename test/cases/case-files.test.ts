import { symlinkSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventsOf, FakeContest } from '../support/fake-contest.ts';
import { Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const ECHO = '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describeWith(['gcc'], 'case files', () => {
  test('every layout is found with no config', async () => {
    const layouts = [
      ['oj/x.in', 'oj/x.out', 'oj/x'],
      ['kattis/x.in', 'kattis/x.ans', 'kattis/x'],
      ['polygon/01', 'polygon/01.a', 'polygon/01'],
      ['hackerrank/input/input00.txt', 'hackerrank/output/output00.txt', 'hackerrank/input/input00'],
      ['atcoder/in/x.txt', 'atcoder/out/x.txt', 'atcoder/in/x'],
      ['library/in/x.in', 'library/out/x.out', 'library/in/x'],
      ['usaco/I.2', 'usaco/O.2', 'usaco/I.2'],
      ['boj/1.input.txt', 'boj/1.output.txt', 'boj/1.input'],
      ['boj/input1.txt', 'boj/output1.txt', 'boj/input1'],
      ['boj/in1.txt', 'boj/out1.txt', 'boj/in1'],
      ['예제 "1"/テスト.IN', '예제 "1"/テスト.OUT', '예제 "1"/テスト'],
    ];
    const files = layouts.flatMap(([input, answer], index) => [
      [`t/${input}`, `${index} 1`],
      [`t/${answer}`, `${index + 1}`],
    ]);
    const folder = new Folder({ ...Object.fromEntries(files), 'a.c': SUM });
    expect(await folder.verdicts('run a.c --cases t')).toEqual(
      Object.fromEntries(layouts.map(([, , name]) => [name, 'AC'])),
    );
  });

  test('however a case was saved, the solution gets clean text', async () => {
    const saved = {
      crlf: 'a b\r\n가\r\n',
      cr: 'a b\r가\r',
      bom: '\uFEFFa b\n가\n',
      powershell: utf16('\uFEFFa b\r\n가\r\n'),
      bigEndian: utf16('\uFEFFa b\n가\n').swap16(),
      blankLines: 'a b\n가\n\n \r\n\n',
      noNewline: 'a b\n가',
    };
    const files = Object.entries(saved).flatMap(([name, bytes]) => [
      [`cases/p/${name}.in`, bytes],
      [`cases/p/${name}.out`, bytes],
    ]);
    const folder = new Folder({
      ...Object.fromEntries(files),
      'a.c': ECHO,
      'cases/p/problem.toml': '\uFEFF[scorer]\r\nkind = "exact"\r\n',
    });
    expect(new Set(Object.values(await folder.verdicts('run a.c --save-outputs seen')))).toEqual(
      new Set(['AC']),
    );
    for (const name of Object.keys(saved)) expect(folder.read(`seen/${name}.out`)).toBe('a b\n가\n');
  });

  test('raw_cases leaves the bytes alone', async () => {
    const folder = new Folder({
      'cases/p/1.in': 'a\r\n\n',
      'a.c': ECHO,
      'cases/p/problem.toml': 'raw_cases = true',
    });
    await folder.arbiter('run a.c --save-outputs seen');
    expect(folder.read('seen/1.out')).toBe('a\r\n\n');
  });

  test.each([
    ['', '3\n', '3\r\n', 'AC'],
    ['', '3\n', '3', 'AC'],
    ['kind = "exact"', '3\n', '3\r\n', 'AC'],
    ['kind = "exact"', '3\n', '3', 'AC'],
    ['kind = "exact"', '3\n', '3 \n', 'WA'],
    ['abs_tolerance = 1e-6\nrel_tolerance = 1e-6', 'inf', '0', 'WA'],
    ['abs_tolerance = 1e-6', 'nan', 'nan', 'AC'],
    ['abs_tolerance = 1e-6', '0.5', '0.5000009', 'AC'],
    ['', '9007199254740993', '9007199254740992', 'WA'],
    ['case_sensitive = false', 'YES', 'yes', 'AC'],
  ])('with %j, the answer %j and the output %j give %s', async (scorer, answer, output, verdict) => {
    const folder = new Folder({
      'cases/p/1.in': output,
      'cases/p/1.out': answer,
      'a.c': ECHO,
      'cases/p/problem.toml': `raw_cases = true\n[scorer]\n${scorer}`,
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: verdict });
  });

  test('no answer is UNCHECKED, no input is a warning, and strays are ignored', async () => {
    const strays = {
      'cases/sum/.DS_Store': 'x',
      'cases/sum/README': 'x',
      'cases/sum/__MACOSX/1.in': 'x',
      'cases/sum/1.in~': 'x',
    };
    const folder = new Folder({
      ...sumCases(),
      ...strays,
      'cases/sum/2.in': '1 1',
      'cases/sum/3.out': '9',
      'cases/sum/1.ans': '3\r\n',
      'a.c': SUM,
    });
    const { runs, stderr, exitCode } = await folder.json('run a.c');
    expect(runs[0].results.map(({ verdict }) => verdict)).toEqual(['AC', 'UNCHECKED']);
    expect(stderr.match(/^warning: .*/gm)).toEqual([
      'warning: an answer with no input is ignored: cases/sum/3.out',
    ]);
    expect(exitCode).toBe(0);
  });

  test('a broken link or a bad board is a JE that names the file, and the rest go on', async () => {
    const folder = new Folder({
      'cases/k/problem.toml': '[scorer]\nkind = "knights-and-pawns"',
      'cases/k/good.in': '1\n..\n',
      'cases/k/ragged.in': '2\n..\n.\n',
      'a.c': ECHO,
    });
    symlinkSync('nowhere', folder.path('cases/k/link.in'));
    const { runs, exitCode } = await folder.json('run a.c');
    expect(runs[0].results).toMatchObject([
      { verdict: 'AC', score: 0 },
      { verdict: 'JE', message: 'cannot read cases/k/link.in: no such file or folder' },
      { verdict: 'JE', message: expect.stringContaining('cases/k/ragged.in is not a valid input: line 3') },
    ]);
    expect(exitCode).toBe(2);
  });

  test('a board with trailing spaces is read, and reaches the solution without them', async () => {
    const folder = new Folder({
      'cases/k/problem.toml': '[scorer]\nkind = "knights-and-pawns"',
      'cases/k/1.in': '2 \r\n..\t\r\n..  \r\n',
      'a.c': ECHO,
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
  });

  test('a case above the size limit is refused before anything runs', async () => {
    const folder = new Folder({ ...sumCases(2), 'a.c': SUM });
    truncateSync(folder.path('cases/sum/2.in'), 3 * 2 ** 30);
    expect(await folder.arbiter('run a.c')).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining('2.in is 3 GiB, above the limit'),
    });
  });
});

async function planned(contest: FakeContest, options: { cases?: string; only?: string[] } = {}) {
  const operation = contest.save('n').api.run(options);
  const warnings = (await eventsOf(operation)).flatMap((event) =>
    event.type === 'warning' ? event.message : [],
  );
  const { runs } = await operation.result;
  return { names: runs[0]?.results.map((result) => result.case), warnings: warnings.join('\n') };
}

test('each case counts once, however deep it lies and whatever links lead to it', async () => {
  const deep = `${'d/'.repeat(40)}2`;
  const contest = new FakeContest(1);
  contest.write({
    [`cases/p/${deep}.in`]: '2',
    'cases/p/z/3.in': '3',
    'more/4.in': '4',
    'cases/q/5.in': '5',
  });
  const links = {
    'cases/p/self': '.',
    'cases/p/up': '..',
    'cases/p/alias': 'z',
    'cases/p/z/across': '../d',
    'cases/p/d/across': '../z',
    'cases/p/more': '../../more',
    'more/back': '../cases/p',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, contest.path(name));
  const { names, warnings } = await planned(contest);
  expect(names).toEqual(['1', deep, 'more/4', 'z/3']);
  expect(warnings).toMatch(/is not followed: .* and 3 more/);
});

test('a compiled program is neither an answer nor an input', async () => {
  const program = Buffer.from('\x7fELF\x02\x01\x01\0');
  const contest = new FakeContest(0);
  contest.write({
    'cases/p/a.in': '1',
    'cases/p/a.ans': '1',
    'cases/p/a.out': program,
    'cases/p/1000': program,
  });
  expect(await planned(contest)).toEqual({
    names: ['a'],
    warnings: 'a compiled program is no case, so ignored: cases/p/1000, cases/p/a.out',
  });
});

test('an old output beside the answer is refused by name', async () => {
  const contest = new FakeContest(0);
  contest.write({ 't/input.txt': '1', 't/output.txt': '2', 't/expected_output.txt': '1' });
  await expect(planned(contest, { cases: 't' })).rejects.toThrow(
    'differ: t/expected_output.txt and t/output.txt',
  );
});

test("several problems' cases in one folder are refused, with the way to choose", async () => {
  const contest = new FakeContest(0);
  contest.write({ 'a.py': '', 'b.py': '', 't/a_1.in': '1', 't/b_1.in': '2' });
  await expect(planned(contest, { cases: 't' })).rejects.toMatchObject({
    message: 't holds the cases of several problems',
    hint: expect.stringContaining("--only 'a_*' or --only 'b_*'"),
  });
  expect((await planned(contest, { cases: 't', only: ['a_*'] })).names).toEqual(['a_1']);
  expect((await planned(contest, { cases: 't', only: ['*'] })).names).toEqual(['a_1', 'b_1']);
});
