// The programs of a Kattis package: their languages, their several files, and what is declared of them.
import * as fs from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { cProgram, type Files, Folder, SUM } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { SUM_PACKAGE, within } from '../support/stand-ins/downloads.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const CURRENT = 'problem_format_version: 2025-09\n';
const LIMITED = `${CURRENT}limits: {time_limit: 5}\n`;
const PYTHON_SUM = 'print(sum(map(int, input().split())))\n';

function packageWith(files: Files): Folder {
  return new WarmFolder(within('sum', { ...SUM_PACKAGE, 'problem.yaml': LIMITED, ...files }));
}

async function imported(files: Files | Folder) {
  const folder = files instanceof Folder ? files : packageWith(files);
  const { error, notes, solutions } = await folder.json('import sum');
  expect(error).toBeUndefined();
  return { folder, solutions, notes: notes.join('\n'), config: parse(folder.read('cases/sum/problem.toml')) };
}

async function verdictsIn(folder: Folder) {
  const { runs, exitCode } = await folder.json('run');
  const verdicts = runs.map(({ solution, results }) => [solution, results.map((one) => one.verdict).join()]);
  return { exitCode, ...Object.fromEntries(verdicts) };
}

describeWith(['gcc', 'python3'], 'a Kattis package', () => {
  test('has submissions of several files, with scripts, or with a stated language or entry point', async () => {
    const { folder, solutions } = await imported(
      within('submissions', {
        'accepted/two/main.c': `long add(long, long);\n${cProgram('printf("%ld\\n", add(a, b));')}`,
        'accepted/two/add.c': 'long add(long a, long b) { return a + b; }',
        'accepted/entry/main.py': 'print(0)',
        'accepted/entry/start.py': PYTHON_SUM,
        'accepted/made/build': '#!/bin/sh\ncc -o run sum.c\n',
        'accepted/made/sum.c': SUM,
        'accepted/plain': PYTHON_SUM,
        'accepted/shell.sh': 'read a b; echo $((a + b))',
        'accepted/three.py3': PYTHON_SUM,
        'submissions.yaml': 'accepted/entry: {entrypoint: start.py}\naccepted/plain: {language: python3}',
      }),
    );
    const names = [
      'entry/start.py',
      'made/build',
      'plain.py',
      'shell.sh',
      'sum.c',
      'three.py3',
      'two/main.c',
    ];
    expect(solutions).toEqual(names);
    expect(await verdictsIn(folder)).toEqual({
      exitCode: 0,
      ...Object.fromEntries(names.map((name) => [name, 'AC,AC'])),
    });
  });

  test('builds its included files with each submission', async () => {
    const folder = packageWith({
      'problem.yaml': `${LIMITED}constants: {zero: {value: 0, word: zero}}`,
      'include/c/grader.c': `long add(long, long);\n${cProgram('printf("%ld\\n", add(a, b) + {{zero.value}});')}`,
      'include/python3/driver.py':
        'import sys, adder\n{{zero.word}} = {{zero}}\nprint(adder.add(*map(int, input().split())) + zero)',
      'include/haskell/Main.hs': '',
      'submissions/accepted/sum.c': 'long add(long a, long b) { return a + b; }',
      'submissions/accepted/adder.py': 'def add(a, b): return a + b',
      'submissions/wrong_answer/other.py': 'def add(a, b): return 3',
    });
    expect((await imported(folder)).notes).toMatch(/left out of include\/.*: haskell/);
    expect(await verdictsIn(folder)).toEqual({
      exitCode: 0,
      'adder.py': 'AC,AC',
      'sum.c': 'AC,AC',
      'wrong_answer-other.py': 'AC,WA',
    });
  });

  test('with several passes has them judged by a validator with a run script', async () => {
    const { folder } = await imported({
      'problem.yaml': `${CURRENT}type: multi-pass\nlimits: {time_limit: 5, validation_passes: 3}`,
      // Adds one in each pass, until the sum is above the answer by two.
      'output_validator/run':
        '#!/bin/sh\nread got; read want < "$2"\n[ $got -ge $want ] || exit 43\n[ $got = $((want + 2)) ] || echo "$got 1" > "$3nextpass.in"\nexit 42\n',
      'submissions/wrong_answer/late.c': cProgram('printf("%ld\\n", b == 1 ? 0 : a + b);'),
    });
    expect(await verdictsIn(folder)).toEqual({
      exitCode: 0,
      'sum.c': 'AC,AC',
      'wrong_answer-late.c': 'WA,WA',
    });
  });

  test('keeps the hidden files of a multi-pass validator between its passes', async () => {
    const { folder } = await imported({
      'problem.yaml': `${CURRENT}type: multi-pass\nlimits: {time_limit: 5}`,
      'output_validator/run':
        '#!/bin/sh\n[ -e "$3.pass" ] || cp "$1" "$3nextpass.in"\n: > "$3.pass"\nexit 42\n',
    });
    expect(await verdictsIn(folder)).toEqual({ exitCode: 0, 'sum.c': 'AC,AC' });
  });

  test('runs every input validator, and only 42 is valid', async () => {
    const folder = packageWith(
      within('input_validators', {
        'first.c': cProgram('return a < 100 ? 42 : 0;'),
        'second.py': 'import sys\nsys.exit(42 if int(input().split()[1]) < int(sys.argv[1]) else 43)',
        'third.ctd': 'not 77',
        'fourth.viva': '',
      }),
    );
    folder.write({ 'sum/data/secret/test_group.yaml': 'input_validator_args: {second: ["10"]}' });
    folder.write({ 'sum/data/sample/test_group.yaml': 'input_validator_args: {second: ["3"]}' });
    folder.writeScript('bin/checktestdata', 'test -f "$1" && ! grep -q 77');
    folder.env.PATH = `${folder.path('bin')}:${process.env.PATH}`;
    expect((await imported(folder)).notes).toContain('fourth.viva is not used: viva is not on PATH');
    folder.write(
      within('cases/sum', {
        'a.in': '100 1',
        'sample/b.in': '1 5',
        'c.in': '77 1',
        'd.in': '1 5',
        'd.ans': '6',
      }),
    );
    const results = await folder.results('run sum/sum.c --only a --only sample/b --only c --only d');
    expect(Object.fromEntries(results.map((one) => [one.case, one.message ?? one.verdict]))).toEqual({
      a: expect.stringContaining('first.c gave exit code 0, and only 42 means valid'),
      'sample/b': expect.stringContaining('second.py gave exit code 43'),
      c: expect.stringContaining('third.ctd gave exit code 1'),
      d: expect.not.stringContaining('valid'),
    });
  });

  test.each([
    ['rejected/a.c', '', 'WA or TLE or RE, and no case did'],
    ['brute_force/a.c', '', 'TLE or RE, and no case did'],
    ['other/a.c', 'other: {permitted: [WA]}', 'WA, and got AC on sample/1'],
    [
      'other/a.c',
      'other: {"secret/{big,huge}": {required: [WA, RTE]}}',
      'WA or RE in secret, and no case did',
    ],
  ])('holds %s to "%s"', async (name, rules, mismatch) => {
    const { folder } = await imported(within('submissions', { [name]: SUM, 'submissions.yaml': rules }));
    const { exitCode, stdout } = await folder.arbiter('run');
    expect(stdout).toContain(`is expected to get ${mismatch}`);
    expect(exitCode).toBe(1);
    folder.write({
      [`solutions/sum/${name.replace('/', '-')}`]: cProgram(name.startsWith('brute') ? 'abort();' : ''),
    });
    expect((await folder.arbiter('run')).exitCode).toBe(0);
  });

  test('takes its time limit from whatever must not time out, and passes over what blocks', async () => {
    const spin = (ms: number) => `#include <time.h>\n${cProgram(`while (a == 40 && clock() < ${ms}000) {}`)}`;
    const { config, notes } = await imported({
      'problem.yaml': `${CURRENT}limits: {time_resolution: 0.5}`,
      ...within('submissions', {
        'accepted/blocks.c': cProgram('pause();'),
        'wrong_answer/slow.c': spin(300),
        'wrong_answer/slower.c': spin(900),
        'time_limit_exceeded/fast.c': SUM,
        'submissions.yaml':
          'wrong_answer: {use_for_time_limit: false}\n"*/slow.c": {use_for_time_limit: lower}',
      }),
    });
    expect(config.time_limit).toBe('1s');
    expect(notes).toMatch(
      /not timed.*: blocks\.c\n.*wrong_answer-slow\.c.*\n.*faster here: time_limit_exceeded-fast\.c/,
    );
  });

  test('takes no time limit from a submission that runs on after its interactor has rejected it', async () => {
    const { config } = await imported({
      'problem.yaml': `${CURRENT}type: interactive`,
      'output_validator/run':
        '#!/bin/sh\ncat "$1"; read got; [ "$got" = "$(cat "$2")" ] && exit 42; exit 43\n',
      'submissions/wrong_answer/on.c': cProgram(
        'puts("3"); fflush(stdout); for (volatile long on = a == 40; on; ) {}',
      ),
    });
    expect(config.time_limit).toBe('1s');
  });

  test('is read without the names that the format ignores', async () => {
    const { solutions, notes, folder } = await imported({
      'data/secret/big copy.in': '',
      'data/secret/-old/1.in': '',
      'submissions/accepted/.#sum.c': '',
      'submissions/accepted/sum (1).c': '',
    });
    expect(solutions).toEqual(['sum.c']);
    expect(fs.readdirSync(folder.path('cases/sum/secret'))).toEqual(['big.ans', 'big.in']);
    expect(notes).toMatch(/ignored.*big copy\.in/);
  });

  test('may link to a shared header, and to other files only within its repository', async () => {
    const folder = packageWith({
      'input_validators/v/v.c': `#include "codes.h"\n${cProgram('return VALID;')}`,
    });
    folder.write({ 'common/codes.h': '#define VALID 42', 'common/sum.c': SUM, '.private/sum.c': SUM });
    fs.symlinkSync('../../../common/codes.h', folder.path('sum/input_validators/v/codes.h'));
    fs.symlinkSync('gone.png', folder.path('sum/picture.png'));
    expect((await imported(folder)).config.validator).toMatchObject({ source: 'tools/input_validators/v' });

    const again = async () => (await folder.json('import sum --update')).error?.message;
    fs.symlinkSync('../../../common/sum.c', folder.path('sum/submissions/accepted/shared.c'));
    expect(await again()).toContain('shared.c leads outside');
    fs.mkdirSync(folder.path('.git'));
    expect(await again()).toBeUndefined();
    fs.symlinkSync('../../../.private/sum.c', folder.path('sum/submissions/accepted/private.c'));
    expect(await again()).toContain('private.c leads outside');
  });
});

describeWith(['g++', 'pypy3', 'python3'], "a Kattis package's toolchains", () => {
  test('are C++23, and PyPy for all but its validators', async () => {
    const { folder } = await imported({
      'output_validator/v.py':
        'import sys\nsys.exit(42 if input() == "pypy" != sys.implementation.name else 43)',
      'submissions/accepted/sum.c': cProgram('puts("pypy");'),
      'submissions/accepted/new.C':
        '#include <cstdio>\nint main() { if (__cplusplus > 202002L) puts("pypy"); }',
      'submissions/accepted/name.py': 'import sys\nprint(sys.implementation.name)',
    });
    expect(await verdictsIn(folder)).toEqual({
      exitCode: 0,
      'name.py': 'AC,AC',
      'new.C': 'AC,AC',
      'sum.c': 'AC,AC',
    });
  });
});

test('the lack of PyPy is noted', async () => {
  const folder = packageWith({ 'submissions/accepted/sum.py': PYTHON_SUM });
  folder.env.PATH = folder.path('nowhere');
  expect((await imported(folder)).notes).toContain('pypy3 is not installed');
});

describeWith(['gcc'], 'a package under --cases', () => {
  test('says at every run that a validator is not used, and its other notes once', async () => {
    const folder = packageWith({ 'input_validators/format.viva': '', 'notes.txt': '' });
    folder.write({ 'a.c': SUM });
    const warnings = async () => (await folder.json('run a.c --cases sum --time-limit 2s')).stderr;
    expect(await warnings()).toMatch(/format\.viva is not used[^]*left out/);
    const again = await warnings();
    expect(again).toContain('format.viva is not used');
    expect(again).not.toContain('left out');
  });
});
