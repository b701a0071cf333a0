import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { cProgram, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { ECHO_SCORER, scoredProblem, scoring } from '../support/scored.ts';

function watching(folder: Folder, command: string) {
  const running = folder.start(`${command} --watch`);
  let printed = '';
  running.all.on('data', (chunk) => (printed += chunk));
  return {
    /** What it prints until it waits for the next save. */
    async round() {
      await vi.waitFor(() => expect(printed).toContain('Watching for a save'), PATIENTLY);
      const text = printed;
      printed = '';
      return text;
    },
    async end() {
      running.kill('SIGINT');
      return (await running).exitCode;
    },
  };
}

describeWith(['gcc'], '--watch', () => {
  test('run cancels what is running, and puts the last failures first', async () => {
    const folder = new Folder({ ...sumCases(4), 'a.c': cProgram('printf("%ld\\n", a == 3 ? 0 : a + b);') });
    const watch = watching(folder, 'run a.c -j 1 --time-limit 100s');
    expect(await watch.round()).toContain('Failed: 3 AC, 1 WA');

    folder.write({ 'a.c': cProgram(`fclose(fopen("${folder.path('hanging')}", "w")); sleep(120);`) });
    await vi.waitFor(() => expect(folder.has('hanging')).toBe(true), PATIENTLY);
    // As editors save.
    folder.write({ '.a.c.swap': SUM });
    renameSync(folder.path('.a.c.swap'), folder.path('a.c'));
    const fixed = await watch.round();
    expect(fixed.match(/^AC +a\.c +\d/gm)?.map((line) => line.at(-1))).toEqual(['3', '1', '2', '4']);
    expect(fixed).toContain('a.c is better than a.c@prev: it has 0 new failures and mends 1');
    folder.write({ 'cases/sum/5.in': '1 1' });
    expect(await watch.round()).toContain('4 AC, 1 UNCHECKED');
    expect([await watch.end(), folder.survivors()]).toEqual([130, []]);
  });

  test('compare sets each save against the last version that compiled, and follows headers', async () => {
    const folder = new Folder({
      ...scoredProblem(12),
      'a.c': `#include "lib/value.h"\n${scoring('VALUE')}`,
      'lib/value.h': '#define VALUE 80',
    });
    const watch = watching(folder, 'compare a.c');
    expect(await watch.round()).toContain('This is the first version');
    folder.write({ 'lib/value.h': '#define VALUE )' });
    expect(await watch.round()).toContain('a.c does not compile, so it cannot be compared with a.c@prev');
    folder.write({ 'lib/value.h': '#define VALUE 100' });
    expect(await watch.round()).toMatch(
      /The last failures now pass[^]*a\.c is better than a\.c@prev by 25\.0%/,
    );
    expect(await watch.end()).toBe(130);
  });

  test('follows a broken config, a scorer module, and a folder that goes and comes back', async () => {
    const files = { ...scoredProblem(1), 'solutions/p/a.c': scoring('7') };
    const folder = new Folder({ ...files, 'cases/p/problem.toml': 'objective = 1' });
    const watch = watching(folder, 'run a.c');
    expect(await watch.round()).toContain('error:');
    folder.write({ 'cases/p/problem.toml': files['cases/p/problem.toml']! });
    expect(await watch.round()).toContain('score 7');
    folder.write({ 'cases/p/scorer.mjs': ECHO_SCORER.replace('Number(', '100 * Number(') });
    expect(await watch.round()).toContain('score 700');
    rmSync(folder.path('solutions'), { recursive: true });
    expect(await watch.round()).toContain('cannot find the solution');
    mkdirSync(folder.path('solutions/p'), { recursive: true });
    await watch.round();
    folder.write({ 'solutions/p/a.c': scoring('8') });
    expect(await watch.round()).toContain('score 800');
    expect(await watch.end()).toBe(130);
  });
});

describeWith(['gcc'], '--report', () => {
  test('report --out overwrites only a report', async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.c': SUM,
      'old.md': '# Arbiter report\n\nAn earlier one.\n',
    });
    await folder.arbiter('run a.c');
    for (const file of ['a.c', 'cases/sum/1.out', '.arbiter/history.db']) {
      expect(await folder.arbiter(`report --out ${file}`)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining('is no report'),
      });
    }
    await folder.arbiter('report --out old.md');
    expect([folder.read('a.c'), folder.read('old.md')]).toEqual([
      SUM,
      expect.stringContaining('Passed: 1 AC'),
    ]);
  });

  test('writes the report after run, compare and check', async () => {
    const folder = new Folder({ ...scoredProblem(2), 'a.c': scoring('1'), 'b.c': scoring('2') });
    await folder.arbiter('baseline a.c');
    for (const [command, words] of [
      ['run a.c', 'Passed: 2 AC'],
      ['compare a.c b.c', 'It is undecided'],
      ['check', 'No regression'],
    ]) {
      expect((await folder.arbiter(`${command} --report`)).stdout).toMatch(
        /Report: reports\/out\/report.html$/,
      );
      const [, page = ''] = /id="page">([^<]*)/.exec(folder.read('reports/out/report.html')) ?? [];
      expect(gunzipSync(Buffer.from(page, 'base64')).toString()).toContain(words);
    }
  });
});
