// A package that keeps changing: judged where it lies, or imported again.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, type Files, Folder, SUM } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { SUM_PACKAGE, within, zipOf } from '../support/stand-ins/downloads.ts';

const OFF_BY_ONE = cProgram('printf("%ld\\n", a + b + 1);');
const LIMITED = 'problem_format_version: 2025-09\nlimits: {time_limit: 5}\n';

function packageWith(files: Files = {}): Folder {
  return new Folder(within('pkg', { ...SUM_PACKAGE, 'problem.yaml': LIMITED, ...files }));
}

describeWith(['gcc'], 'run --cases with a package', () => {
  test('holds its submissions to their verdicts, and follows every edit', async () => {
    const folder = packageWith({ 'submissions/wrong_answer/more.c': OFF_BY_ONE });
    const all = await folder.json('run --cases pkg');
    expect(all.runs.map(({ solution, path }) => [solution, path])).toEqual([
      ['sum.c', 'pkg/submissions/accepted/sum.c'],
      ['wrong_answer-more.c', 'pkg/submissions/wrong_answer/more.c'],
    ]);
    expect(all.exitCode).toBe(0);
    expect(fs.readdirSync(folder.root).toSorted()).toEqual(['.arbiter', 'pkg']);

    folder.write({
      'pkg/data/secret/test_group.yaml': 'output_validator_args: [float_absolute_tolerance, "1"]',
    });
    fs.rmSync(folder.path('pkg/data/sample'), { recursive: true });
    const mismatch = await folder.arbiter('run pkg/submissions/wrong_answer --cases pkg');
    expect([mismatch.exitCode, mismatch.stdout]).toEqual([
      1,
      expect.stringContaining('is expected to get WA'),
    ]);

    folder.write({
      'mine.c': OFF_BY_ONE,
      'pkg/data/secret/new.in': '1 1\n',
      'pkg/data/secret/new.ans': '9\n',
    });
    expect(await folder.verdicts('run mine.c --cases pkg')).toEqual({
      'secret/big': 'AC',
      'secret/new': 'WA',
    });
    folder.write({ 'pkg/data/secret/new.ans': '2\n' });
    expect(await folder.verdicts('run --failed')).toEqual({ 'secret/new': 'AC' });
  });

  test('fills in constants, builds folders, and times only what has changed', async () => {
    const folder = packageWith({ 'problem.yaml': 'problem_format_version: 2025-09\nconstants: {none: 0}' });
    folder.write(
      within('pkg/submissions/accepted/two', {
        'main.c': `long add(long, long);\n${cProgram('printf("%ld\\n", add(a, b));')}`,
        'add.c': 'long add(long a, long b) { return a + b + {{none}}; }',
      }),
    );
    const run = () => folder.json('run pkg/submissions/accepted/two --cases pkg');
    expect(await run()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('timed first') });
    folder.write({ 'pkg/statement/problem.en.md': 'Add them.' });
    expect(await run()).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining('timed first') });
    folder.write({ 'pkg/submissions/accepted/sum.c': `${SUM}\n` });
    expect(await run()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('timed first') });
  });

  test('keeps what stress has found through an edit of the package', async () => {
    const folder = packageWith();
    folder.write({ 'more.c': OFF_BY_ONE, 'gen.c': '#include <stdio.h>\nint main(void) { puts("5 5"); }' });
    await folder.json(
      'stress more.c --cases pkg --generator gen.c --reference pkg/submissions/accepted/sum.c',
    );
    folder.write({ 'pkg/data/secret/big.ans': '43\n' });
    expect(await folder.verdicts('run more.c --cases pkg')).toEqual({
      'sample/1': 'WA',
      'secret/big': 'AC',
      'stress-1': 'WA',
    });
  });

  test('takes an archive, and refuses by name what import refuses', async () => {
    const folder = packageWith({ 'static_validator/a.py': '' });
    folder.write({ 'sum.kpp': zipOf({ ...SUM_PACKAGE, 'problem.yaml': LIMITED }) });
    expect(await folder.verdicts('run --cases sum.kpp')).toEqual({ 'sample/1': 'AC', 'secret/big': 'AC' });
    expect((await folder.json('run --cases pkg')).error.message).toContain(
      'does not support static validators',
    );
  });
});

describeWith(['gcc'], 'import --update', () => {
  test("brings the source's changes, and keeps the user's own and the history", async () => {
    const folder = packageWith({
      'submissions/accepted/both.c': SUM,
      'submissions/accepted/unwanted.c': SUM,
    });
    await folder.json('import pkg --problem sum --memory-limit 64MiB');
    await folder.json('run sum/sum.c');
    const config = `# Mine.\n${folder.read('cases/sum/problem.toml').replace('"5s"', '"7s" # slow laptop')}`;
    folder.write({
      'cases/sum/problem.toml': config,
      'cases/sum/mine.in': '0 0\n',
      'solutions/sum/both.c': `// mine\n${SUM}`,
      ...within('pkg', {
        'problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 6, code: 64}',
        'data/secret/big.ans': '43\n',
        'submissions/accepted/both.c': `// theirs\n${SUM}`,
        'submissions/wrong_answer/new.c': OFF_BY_ONE,
      }),
    });
    fs.rmSync(folder.path('solutions/sum/unwanted.c'));
    fs.rmSync(folder.path('pkg/data/sample'), { recursive: true });

    const { updated, notes, problem } = await folder.json('import pkg --update');
    expect({ problem, ...updated }).toEqual({
      problem: 'sum',
      added: ['solutions/sum/wrong_answer-new.c'],
      changed: ['cases/sum/secret/big.ans', 'cases/sum/problem.toml'],
      removed: ['cases/sum/sample/1.ans', 'cases/sum/sample/1.in'],
      kept: ['solutions/sum/both.c'],
    });
    expect(notes.join()).toContain('time_limit in cases/sum/problem.toml keeps your value');
    const merged = folder.read('cases/sum/problem.toml');
    for (const text of ['# Mine.', '"7s"', 'slow laptop', '"64MiB"', '"64KiB"', 'wrong_answer-new.c'])
      expect(merged).toContain(text);
    expect(folder.read('solutions/sum/both.c')).toContain('// mine');
    expect(
      ['solutions/sum/unwanted.c', 'cases/sum/sample', 'cases/sum/mine.in'].map((name) => folder.has(name)),
    ).toEqual([false, false, true]);
    expect((await folder.json('history')).runs).toHaveLength(1);

    fs.rmSync(folder.path('solutions/sum/both.c'));
    const again = await folder.json('import pkg --update --time-limit 3s');
    expect(again.updated).toMatchObject({ added: ['solutions/sum/both.c'], kept: [] });
    expect(folder.read('cases/sum/problem.toml')).toContain('time_limit = "3s"');
  });
});

test("an update keeps the layout of the user's problem.toml where the changes do not meet", async () => {
  const folder = packageWith();
  await folder.json('import pkg --update');
  const edited = folder.read('cases/pkg/problem.toml').replace('[scorer]', '# Why.\n[scorer]  # here');
  folder.write({ 'cases/pkg/problem.toml': edited, 'pkg/problem.yaml': LIMITED.replace('5}', '6}') });
  await folder.json('import pkg --update');
  expect(folder.read('cases/pkg/problem.toml')).toBe(edited.replace('"5s"', '"6s"'));
});

test.each<[string, Files]>([
  ['was not imported', { 'cases/other/1.in': '' }],
  ['problem.toml: line 1', { 'cases/other/problem.toml': '= # From x' }],
  [
    'leads out of its folder',
    { 'cases/other/.import.json': '{"source":"","choices":{},"config":"","cases":{"../x":""}}' },
  ],
])('an update changes nothing if %s', async (message, files) => {
  const folder = packageWith();
  folder.write(files);
  expect((await folder.json('import pkg --update --problem other')).error.message).toContain(message);
  expect(folder.has('cases/other/secret')).toBe(false);
});
