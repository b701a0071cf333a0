// Commands that write never harm a file of the user's, and say so when they cannot write.
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FakeContest } from '../support/fake-contest.ts';
import { cProgram, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const ELF = Buffer.from('\x7fELF\x02\x01\x01\0');

function contestWith(files: Record<string, string | Buffer> = {}) {
  const contest = new FakeContest(1).save('n');
  contest.write(files);
  return contest;
}

describe('saveOutputs', () => {
  const link = (target: string, name: string) => (folder: Folder) =>
    fs.symlinkSync(target, folder.path(name));
  test.each<[string, string, Record<string, string | Buffer>, ((folder: Folder) => void)?]>([
    ["another problem's answer", 'cases/q', { 'cases/q/1.in': '1', 'cases/q/1.out': 'kept' }],
    ['an answer outside cases/', 'old', { 'old/1.in': '1', 'old/1.out': 'kept' }],
    ['an answer in out/', 'old/out', { 'old/in/1.txt': '1', 'old/out/1.out': 'kept' }],
    ['a linked folder', 'to', { 'old/in/1.in': '1', 'old/out/1.out': 'kept' }, link('old/out', 'to')],
    ['what a case links to', 'store', { 'store/1.out': 'kept' }, link('../../store/1.out', 'cases/p/1.ans')],
    ['a link to any file', 'saved', { 'saved/notes.txt': 'kept' }, link('notes.txt', 'saved/1.out')],
    [
      'a hard link',
      '.',
      { 'cases/p/1.ans': 'kept' },
      (folder) => fs.linkSync(folder.path('cases/p/1.ans'), folder.path('1.out')),
    ],
    ['a program', '.', { '1.out': ELF }],
  ])('does not overwrite %s', async (_, saveOutputs, files, prepare) => {
    const contest = contestWith(files);
    prepare?.(contest);
    const before = contest.read(`${saveOutputs}/1.out`);
    await expect(contest.api.run({ saveOutputs }).result).rejects.toThrow('would overwrite');
    expect([contest.read(`${saveOutputs}/1.out`), contest.takeCalls()]).toEqual([before, []]);
  });

  test('gives no case a second answer', async () => {
    const contest = contestWith({ 'cases/p/1.ans': '1' });
    for (const saveOutputs of ['cases/p', 'cases/p/out'])
      await expect(contest.api.run({ saveOutputs }).result).rejects.toThrow(
        'a second answer, besides cases/p/1.ans',
      );
  });

  test('replaces its own outputs in an out/ beside in/, until the user edits one', async () => {
    const contest = contestWith({ 'in/1.txt': '4' });
    const save = (source: string) => contest.save(source).api.run({ cases: 'in', saveOutputs: 'out' }).result;
    await save('n');
    await save('n + 1');
    expect(contest.read('out/1.out')).toBe('5');
    contest.write({ 'out/1.out': 'corrected' });
    await expect(save('n')).rejects.toThrow('would overwrite the answer out/1.out');
  });

  describeWith(['gcc'], 'beside the inputs', () => {
    test('makes answers only of runs that did not fail, and says so', async () => {
      const source = cProgram('printf("%ld\\n", a); return a - 1;');
      const folder = new Folder({ 't/1.in': '1', 't/2.in': '2', 'ref.c': source });
      const { stderr } = await folder.arbiter('run ref.c --cases t --save-outputs t');
      expect([folder.read('t/1.out'), folder.has('t/2.out')]).toEqual(['1\n', false]);
      expect(stderr).toMatch(/will be the answers[^]*t\/2.out is not saved: the verdict is RE/);
    });
  });
});

describe('a report', () => {
  test.each(['html', 'md', 'csv', 'junit'] as const)(
    'in %s replaces an earlier one, through a link too',
    async (format) => {
      const contest = contestWith({ empty: '' });
      await contest.api.run().result;
      await contest.api.report({ out: 'empty', format }).result;
      fs.symlinkSync('empty', contest.path('link.md'));
      contest.write({ empty: `\uFEFF${contest.read('empty').replace(/\r?\n/g, '\r\n')}` });
      await contest.api.report({ out: 'link.md' }).result;
      expect(contest.read('empty')).toMatch(/^# Arbiter report\n/);
    },
  );

  test('replaces nothing else, whatever its name', async () => {
    const files = {
      'NOTES.md': '# Notes',
      'index.html': '<!doctype html>\n<html lang="en">\n<title>Mine</title>',
      'scores.csv': 'problem,solution\n',
      'pom.xml': '<?xml version="1.0"?>\n<testsuites name="other"/>',
      'cases/p/1.out': '',
      'reports/out/report.html': 'mine',
    };
    const contest = contestWith(files);
    await contest.api.run().result;
    fs.symlinkSync('NOTES.md', contest.path('link.md'));
    fs.symlinkSync('.arbiter', contest.path('state'));
    for (const out of [...Object.keys(files), 'link.md', 'state/new.md', undefined])
      await expect(contest.api.report({ out }).result).rejects.toThrow('is no report');
    for (const [name, text] of Object.entries(files)) expect(contest.read(name)).toBe(text);
  });

  test("in JUnit has only the attributes on its root that Jenkins's schema allows", async () => {
    const { text } = await contestWith().api.report({ format: 'junit', out: '-' }).result;
    expect(text).toContain('<testsuites name="arbiter" tests="0" failures="0" errors="0" time="0.000"');
  });
});

test('gen replaces no link, and refuses an answer that is older than its input', async () => {
  const contest = contestWith({ 'boards/seed-1.out': 'old' });
  const gen = (seeds: string) => contest.api.gen({ problem: 'knights-and-pawns', seeds, out: 'boards' });
  await expect(gen('1').result).rejects.toThrow('boards/seed-1.out may be the answer to another input');
  expect(fs.readdirSync(contest.path('boards'))).toEqual(['seed-1.out']);
  fs.rmSync(contest.path('boards/seed-1.out'));
  fs.symlinkSync('unmounted', contest.path('boards/seed-2.in'));
  await expect(gen('1,2').result).rejects.toThrow('boards/seed-2.in exists');
  expect(fs.readlinkSync(contest.path('boards/seed-2.in'))).toBe('unmounted');
});

describe('stdout', () => {
  test.skipIf(!fs.existsSync('/dev/full')).each(['--help', 'history --json', 'report --format csv --out -'])(
    'that is full fails %s',
    async (command) => {
      expect(await new Folder().shell(`arbiter ${command} > /dev/full`)).toMatchObject({
        exitCode: 2,
        stderr: 'error: cannot write to stdout: the disk is full',
      });
    },
  );

  test('that fills up within the last write is an error too', async () => {
    expect(await new Folder().shell('ulimit -f 1; arbiter report --out - > page.html')).toMatchObject({
      exitCode: 2,
      stderr: 'error: cannot write to stdout: the file size limit is reached',
    });
  });

  test('whose reader has left is no error', async () => {
    const line = 'set -o pipefail; arbiter report --out - | true';
    expect(await new Folder().shell(line)).toMatchObject({ exitCode: 0, stderr: '' });
  });
});

describe('input that never ends is refused at its limit', () => {
  test('from a stream', async () => {
    let mebibytes = 0;
    async function* endless() {
      for (const chunk = Buffer.alloc(2 ** 20); ++mebibytes < 300;) yield chunk;
    }
    await expect(contestWith().api.run({ input: endless() }).result).rejects.toThrow(
      'input: it is above the limit of 256 MiB',
    );
    expect(mebibytes).toBe(257);
  });

  test('from a pipe that is named as a file', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    const { stderr } = await folder.shell('head -c 70000000 /dev/zero | arbiter run a.c --seeds @/dev/stdin');
    expect(stderr).toContain('is above the limit of 64 MiB');
  });
});
