import { expect, test } from 'vitest';
import { cProgram, Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { onQueue } from '../support/queue.ts';
import { scoredProblem } from '../support/scored.ts';

/** The process id makes every output differ, as a search against the clock does. */
const noisy = (setUp: string, width: string) =>
  cProgram(`${setUp}\n  printf("%ld.%d\\n", 1000 + a + 20 * ${width}, getpid());`);

describeWith(['gcc'], 'parameters of a compiled solution', () => {
  test('a marked macro is tuned, applied and cleared', async () => {
    const source = (width: number) =>
      noisy(`#define WIDTH ${width} // tune: 1..3`, 'WIDTH').replaceAll('\n', '\r\n');
    const folder = new Folder({ ...scoredProblem(60), 'a.c': source(1) });
    expect((await folder.arbiter('tune a.c --budget 300cases --apply')).stdout).toContain(
      'Wrote WIDTH=3 into a.c.',
    );
    expect(folder.read('a.c')).toBe(source(3));
    expect((await folder.arbiter('validate a.c --quiet')).stdout).toBe('GO: a.c is safe to submit.');
  });

  test('restore says which values it wrote in', async () => {
    const folder = new Folder({
      ...scoredProblem(1),
      'a.c': noisy('#define WIDTH 1 // tune: 1..3', 'WIDTH'),
    });
    await folder.arbiter('run a.c --param WIDTH=2');
    expect((await folder.arbiter('restore a.c@run1')).stdout).toMatch(
      /to version \w+, with WIDTH=2 written in/,
    );
  });

  test.each([
    [
      'int T0 = 1;\n#ifndef ONLINE_JUDGE\nT0 = atoi(getenv("T0"));\n#endif',
      'T0',
      ' --param T0=1..9',
      /T0 changes nothing.*ONLINE_JUDGE/,
    ],
    [
      'b = !getenv("HOME");\n#ifndef ONLINE_JUDGE\nb = atoi(getenv("WIDTH"));\n#endif',
      'b',
      ' --param WIDTH=1..9',
      /WIDTH changes nothing.*ONLINE_JUDGE/,
    ],
    ['#define UNUSED 1 // tune: 1..3', '1', '', /UNUSED changes nothing/],
    ['int list[9] = {0};\n#define AT 1 // tune: 0.5..3', 'list[AT]', '', /does not compile with AT=/],
  ])('%j stops the tuning, however noisy the scores', async (setUp, width, flags, message) => {
    const folder = new Folder({ ...scoredProblem(30), 'a.c': noisy(setUp, width) });
    expect((await folder.json(`tune a.c --budget 100cases${flags}`)).error?.message).toMatch(message);
  });

  test('an exported variable does not reach a marked constant of the same name', async () => {
    const folder = new Folder({
      ...scoredProblem(1),
      'a.c': cProgram('int N = 4; // tune: 1..9\nprintf("%d", N + !getenv("HOME"));'),
    });
    expect((await folder.json('run a.c', { env: { N: '7' } })).runs).toMatchObject([
      { params: {}, results: [{ score: 4 }] },
    ]);
  });
});

describeWith(['gcc', 'redis-server'], 'parameters of a compiled solution on a queue', () => {
  test('one that changes nothing stops the tuning, however noisy the scores', async () => {
    const source = noisy('#define UNUSED 1 // tune: 1..3\nint T0 = 1;', 'T0');
    const { folder } = await onQueue({ ...scoredProblem(30), 'a.c': source }, ['w1']);
    const errorOf = async (flags: string) =>
      (await folder.json(`tune a.c --budget 100cases${flags}`)).error?.message;
    expect(await errorOf('')).toMatch(/^UNUSED changes nothing/);
    expect(await errorOf(' --param T0=1..9')).toMatch(/^T0 changes nothing/);
  });
});
