import * as fs from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { cProgram, type Files, type Folder, PATIENTLY, SUM } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { within, zipOf } from '../support/stand-ins/downloads.ts';
import { polygonPackage, type PolygonParts, source, WRONG_ABOVE_9 } from '../support/stand-ins/polygon.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const program = (body: string) =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nint main(int argc, char **argv) { ${body} }`;
// With the spare spaces that Polygon removes.
const GENERATOR = program('printf("%s  %s \\n\\n", argv[1], argv[2]);');
const MULTI_GENERATOR = program(
  'for (int n = 2; n <= atoi(argv[1]); n++) { char name[16]; sprintf(name, "%03d", n); freopen(name, "w", stdout); printf("%d 0\\n", n); }',
);
const VALIDATOR =
  program(`long a; if (argc != 5 || strcmp(argv[2], "tests") || scanf("%ld", &a) != 1) return 3;
  return strcmp(argv[4], "large") && a > 9 ? 3 : 0;`);
const INTERACTOR = program(`long a, b; fscanf(fopen(argv[1], "r"), "%ld %ld", &a, &b);
  printf("%ld %ld\\n", a, b); fflush(stdout);
  if (scanf("%ld", &a) != 1) return 2;
  fprintf(fopen(argv[2], "w"), "%ld\\n", -a);`);
// Gives the output as its points.
const POINTS_CHECKER = program(
  'double got; fscanf(fopen(argv[2], "r"), "%lf", &got); fprintf(stderr, "points %f\\n", got); return 7;',
);

function folderWith(parts: PolygonParts) {
  return new WarmFolder(within('p', polygonPackage(parts)));
}

async function imported(parts: PolygonParts) {
  const folder = folderWith(parts);
  const { exitCode, stderr, notes } = await folder.json('import p');
  expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
  return { folder, notes };
}

/** Each solution's verdicts and points. The run must show all that the solutions declare. */
async function judged(folder: Folder) {
  const { runs, exitCode, stderr } = await folder.json('run -j 1');
  expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
  const lines = runs.map(({ solution, results, summary }) => [
    solution,
    [...results.map(({ verdict }) => verdict), summary.total ?? []].flat().join(' '),
  ]);
  return Object.fromEntries(lines);
}

describeWith(['gcc'], 'a Polygon package', () => {
  test('has its tests generated, validated by group, and scored with dependencies', async () => {
    const { folder } = await imported({
      tests: [
        'method="manual" group="0" points="0.0"',
        'method="generated" cmd="gen 3 4" group="small" points="10.0"',
        'method="generated" cmd="gen 5 -4" group="small" points="20.0"',
        'method="generated" cmd="gen 50 4" group="large" points="70.0"',
        'method="generated" cmd="gen 2 4" group="large" points="0.0"',
      ],
      groups: `<group name="small" points-policy="each-test"/><group name="0" points-policy="each-test"/>
        <group name="large" points="70.0" points-policy="complete-group">
        <dependencies><dependency group="small"/></dependencies></group>`,
      assets: `<validators><validator>${source('files/val.c')}</validator></validators>`,
      solutions: {
        'main.c': 'main',
        'small.c': ['wrong-answer', '<extra-tags><extra-tag group="small" tag="accepted"/></extra-tags>'],
        'positive.c': 'rejected',
        'old.pas': 'accepted',
        'draft.c': 'do-not-run',
      },
      files: {
        'files/gen.c': GENERATOR,
        'files/val.c': VALIDATOR,
        'solutions/small.c': WRONG_ABOVE_9,
        'solutions/positive.c': cProgram('if (b < 0) return 1; printf("%ld\\n", a + b);'),
        'solutions/old.pas': '',
        'solutions/draft.c': '',
      },
    });
    expect([folder.read('cases/sum/02.in'), folder.read('cases/sum/02.ans')]).toEqual(['3 4\n', '7\n']);
    expect(fs.readdirSync(folder.path('cases/sum/tools'))).toEqual(['check.c', 'codes.h', 'gen.c', 'val.c']);
    expect(parse(folder.read('cases/sum/problem.toml'))).toMatchObject({
      time_limit: '7.5s',
      memory_limit: '256MiB',
      solutions: { 'small.c': { expect: ['WA'], groups: { small: ['AC'] } } },
    });
    expect(await judged(folder)).toEqual({
      'main.c': 'AC AC AC AC AC 100',
      'small.c': 'AC AC AC WA AC 30',
      'positive.c': 'AC AC RE AC AC 10',
    });
    folder.write({ 'cases/sum/02.in': '50 4\n' });
    expect(await folder.verdicts('run main.c --only 02')).toEqual({ '02': 'JE' });
  });

  test('runs every validator, and requires a rejected solution to fail', async () => {
    const validators = ['val.c', 'odd.c'].map((name) => `<validator>${source(`files/${name}`)}</validator>`);
    const { folder } = await imported({
      assets: `<validators>${validators.join('')}</validators>`,
      solutions: { 'main.c': 'main', 'right.c': 'rejected' },
      files: {
        'files/val.c': cProgram(''),
        'files/odd.c': cProgram('return a % 2 == 0;'),
        'solutions/right.c': SUM,
      },
    });
    expect((await folder.json('run right.c')).exitCode).toBe(1);
    folder.write({ 'cases/sum/01.in': '2 1\n' });
    expect(await folder.verdicts('run main.c')).toEqual({ '01': 'JE' });
  });

  test('runs its Python 2 programs with python2', async () => {
    const folder = folderWith({
      tests: generated('gen 7'),
      solutions: { 'main.c': 'main', 'old.py': 'accepted' },
      files: { 'files/gen.py': 'echo $1 1', 'solutions/old.py': 'read a b; echo $((a + b))' },
    });
    // A shell stands in for the interpreter.
    fs.mkdirSync(folder.path('bin'));
    fs.writeFileSync(folder.path('bin/python2'), '#!/bin/sh\nexec /bin/sh "$@"', { mode: 0o755 });
    folder.env.PATH = `${folder.path('bin')}:${process.env.PATH}`;
    expect((await folder.json('import p')).solutions).toEqual(['main.c', 'old.py2']);
    expect(folder.read('cases/sum/02.in')).toBe('7 1\n');
    expect(await judged(folder)).toEqual({ 'main.c': 'AC AC', 'old.py2': 'AC AC' });
  });

  test('is judged where it lies, and makes its tests again only when they may differ', async () => {
    const folder = folderWith({
      tests: generated('gen 17'),
      solutions: { 'main.c': 'main', 'small.c': 'wrong-answer' },
      files: { 'solutions/small.c': WRONG_ABOVE_9 },
    });
    const generator = (b: number) =>
      program(`fputs("x", fopen("${folder.path('calls')}", "a")); printf("%s ${b}\\n", argv[1]);`);
    const withGenerator = folder
      .read('p/problem.xml')
      .replace('<executables>', `<executables><executable>${source('files/gen.c')}</executable>`);
    const after = async (files: Files) => {
      folder.write(within('p', files));
      return [(await folder.json('run --cases p')).exitCode, folder.read('calls')];
    };
    expect(await after({ 'problem.xml': withGenerator, 'files/gen.c': generator(5) })).toEqual([0, 'x']);
    expect(await after({ 'solutions/small.c': SUM })).toEqual([1, 'x']);
    expect(await after({ 'solutions/small.c': WRONG_ABOVE_9 })).toEqual([0, 'x']);
    expect(await after({ 'solutions/main.c': WRONG_ABOVE_9 })).toEqual([1, 'xx']);
    expect(await after({ 'solutions/main.c': SUM, 'files/gen.c': generator(1) })).toEqual([0, 'xxx']);
    expect(await after({ 'problem.xml': withGenerator.replace('gen 17', 'gen 9') })).toEqual([1, 'xxxx']);
  });

  test('is updated with what its generators make now', async () => {
    const { folder } = await imported({ tests: generated('gen 3 4'), files: { 'files/gen.c': GENERATOR } });
    folder.write({ 'p/problem.xml': folder.read('p/problem.xml').replace('gen 3 4', 'gen 3 5') });
    expect((await folder.json('import p --update')).updated).toEqual({
      added: [],
      changed: ['cases/sum/02.ans', 'cases/sum/02.in'],
      removed: [],
      kept: [],
    });
    expect(folder.read('cases/sum/02.ans')).toBe('8\n');
  });

  test('may have one generator write many tests', async () => {
    const made = Array.from(
      { length: 69 },
      (_, n) => `method="generated" cmd="many 70" from-file="${n + 2}"`,
    );
    const folder = folderWith({
      tests: ['method="manual"', ...made],
      files: { 'files/many.c': MULTI_GENERATOR },
    });
    const { stdout } = await folder.arbiter('import p --events');
    const events = stdout.split('\n').map((line) => JSON.parse(line));
    const finished = events.filter(({ done, total }) => done > 0 && done === total);
    expect(finished.map(({ stage, total }) => `${stage} ${total}`)).toEqual([
      'building-programs 2',
      'generating-inputs 1',
      'generating-answers 70',
    ]);
    expect(folder.read('cases/sum/70.ans')).toBe('70\n');
    const others = fs.readdirSync(folder.path('cases/sum')).filter((name) => !/^\d\d\.(in|ans)$/.test(name));
    expect(others).toEqual(['.import.json', 'problem.toml', 'tools']);
    expect(fs.readdirSync(folder.path('cases/sum'))).toHaveLength(2 * 70 + others.length);
  });

  test('keeps the tests that it holds, and runs no generator for them', async () => {
    const full = polygonPackage({
      tests: ['method="generated" cmd="lost 1"'],
      files: { 'tests/01.a': '4\r\n' },
    });
    const folder = new WarmFolder({ 'sum-3$linux.zip': zipOf(full) });
    expect(await folder.json('import sum-3$linux.zip')).toMatchObject({
      problem: 'sum',
      cases: 1,
      notes: [],
    });
    expect([folder.read('cases/sum/01.in'), folder.read('cases/sum/01.ans')]).toEqual(['1 2\n', '4\n']);
  });

  test('may name its files, and its answers come from another right solution if the main one does not build', async () => {
    const { folder, notes } = await imported({
      judging: 'input-file="sum.in" output-file="sum.out"',
      solutions: { 'files.c': 'accepted', 'main.c': 'main' },
      files: {
        'solutions/main.c': '#include <windows.h>',
        'solutions/files.c': program(
          'long a, b; fscanf(fopen("sum.in", "r"), "%ld %ld", &a, &b); fprintf(fopen("sum.out", "w"), "%ld", a + b);',
        ),
      },
    });
    expect(notes).toEqual(['the answers are those of files.c, as main.c does not build here']);
    expect(folder.read('cases/sum/01.ans')).toBe('3');
    expect(await folder.verdicts('run files.c')).toEqual({ '01': 'AC' });
  });

  test("may be interactive, and its answers are then the interactor's output", async () => {
    const { folder } = await imported({
      tests: ['method="manual"', 'method="manual"'],
      assets: `<interactor>${source('files/talk.c')}</interactor>`,
      solutions: { 'main.c': 'main', 'small.c': 'wrong-answer' },
      files: { 'files/talk.c': INTERACTOR, 'tests/02': '20 1\n', 'solutions/small.c': WRONG_ABOVE_9 },
    });
    expect(folder.read('cases/sum/02.ans')).toBe('-21\n');
    expect(await judged(folder)).toEqual({ 'main.c': 'AC AC', 'small.c': 'AC WA' });
  });

  test('may have a grader among its resources', async () => {
    const marks = '<stages><stage name="compile"/></stages><assets><asset name="solution"/></assets>';
    const { folder } = await imported({
      resources: ['grader.c', 'add.h']
        .map((name) => `<file for-types="c.*" path="files/${name}">${marks}</file>`)
        .join(''),
      files: {
        'files/add.h': 'long add(long a, long b);',
        'files/grader.c': `#include "add.h"\n${cProgram('printf("%ld\\n", add(a, b));')}`,
        'solutions/main.c': '#include "add.h"\nlong add(long a, long b) { return a + b; }',
      },
    });
    expect(folder.read('cases/sum/01.ans')).toBe('3\n');
    expect(await judged(folder)).toEqual({ 'main.c': 'AC' });
  });

  test.each([
    ['', 'each-test', 'AC AC 8'],
    ['', 'complete-group', 'AC AC 3'],
    ['treat-points-from-checker-as-percent="true"', 'each-test', 'AC AC 2.3'],
    ['treat-points-from-checker-as-percent="true"', 'complete-group', 'AC AC 1.5'],
  ])("counts a checker's points under [%s] and %s", async (judging, policy, result) => {
    const { folder } = await imported({
      judging,
      tests: ['method="manual" group="1" points="10"', 'method="manual" group="1" points="40"'],
      groups: `<group name="1" points-policy="${policy}"/>`,
      files: { 'files/check.c': POINTS_CHECKER, 'tests/02': '4 1\n' },
    });
    expect(await judged(folder)).toEqual({ 'main.c': result });
  });

  const generated = (cmd: string, more = '') => [
    'method="manual"',
    `method="generated" cmd="${cmd}" ${more}`,
  ];
  test.each<[string, PolygonParts]>([
    ['run a solution twice', { judging: 'run-count="2"' }],
    ['tests/02 is missing, and no generator makes it', { tests: ['method="manual"', 'method="manual"'] }],
    ['test 02 is made by lost, which the package lacks', { tests: generated('lost 1') }],
    ['problem.xml: the points of test 1: expected a number', { tests: ['points="many"'] }],
    ['problem.xml: it is not well-formed XML', { groups: '<group>' }],
    ['no right solution', { solutions: { 'main.c': 'rejected' } }],
    [
      'the generator `gen 7` failed with exit code 3: too small',
      {
        tests: generated('gen 7'),
        files: { 'files/gen.c': program('fputs("too small", stderr); return 3;') },
      },
    ],
    [
      'the generator `gen 1 2` wrote no file 2',
      { tests: generated('gen 1 2', 'from-file="2"'), files: { 'files/gen.c': GENERATOR } },
    ],
    [
      'on case 01, the solution main.c failed with exit code 4',
      { files: { 'solutions/main.c': cProgram('return 4;') } },
    ],
  ])('is refused with "%s", and leaves nothing behind', async (message, parts) => {
    const folder = folderWith(parts);
    const { exitCode, stderr } = await folder.json('import p');
    expect(stderr).toContain(message);
    expect([exitCode, folder.has('cases'), folder.has('solutions')]).toEqual([2, false, false]);
  });

  test('is taken back by Ctrl-C while a generator runs', async () => {
    const files = { 'files/gen.c': program('execlp("sleep", "sleep", "31", NULL);') };
    const folder = folderWith({ tests: generated('gen'), files });
    const importing = folder.start('import p');
    await expect.poll(() => folder.survivors().join(), PATIENTLY).toContain('sleep 31');
    importing.kill('SIGINT');
    expect((await importing).exitCode).toBe(130);
    expect([folder.has('cases'), folder.has('solutions'), folder.survivors()]).toEqual([false, false, []]);
  });
});

describeWith(['g++'], 'a Polygon package in C++17', () => {
  const solvedBy = (code: string) => ({
    solutions: { 'old.cpp': 'main' },
    files: { 'solutions/old.cpp': code, 'tests/01': '5000000000 1\n' },
  });

  test('gets the answers that %I64d gives on Windows, and leaves the standard alone', async () => {
    const { folder, notes } = await imported(solvedBy(cProgram('printf("%I64d\\n", (long long)a + b);')));
    expect(notes).toEqual(["Windows's %I64 is replaced by %ll in solutions/old.cpp"]);
    expect(folder.read('cases/sum/01.ans')).toBe('5000000001\n');
    expect(folder.read('cases/sum/problem.toml')).not.toContain('-std=');
  });

  test('is built as C++17 if it does not compile as C++20', async () => {
    const { folder } = await imported(solvedBy(cProgram('long concept = a + b; printf("%ld\\n", concept);')));
    expect(folder.read('cases/sum/problem.toml')).toContain('-std=gnu++17');
    expect(await judged(folder)).toEqual({ 'old.cpp': 'AC' });
  });
});
