import * as fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FakeContest } from '../support/fake-contest.ts';
import { cProgram, fixture, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import {
  atcoderTools,
  MARATHON_SOLUTIONS,
  standIn,
  within,
  type ZipEntries,
  zipOf,
} from '../support/stand-ins/downloads.ts';

async function scores(folder: Folder, command: string) {
  const results = await folder.results(command);
  return Object.fromEntries(results.map((one) => [one.case, one.verdict === 'AC' ? one.score : one.verdict]));
}

describeWith(['gcc'], 'a folder of cases', () => {
  test('is copied, with what was left out named, and is never imported over itself', async () => {
    const folder = new Folder({
      ...sumCases(2, 'Sum'),
      'Sum/checker.cpp': '',
      'Sum/notes.md': '',
      'a.c': SUM,
    });
    expect((await folder.json('import Sum')).error.message).toContain('how checker.cpp judges');
    fs.rmSync(folder.path('Sum/checker.cpp'));
    const { problem, cases, notes } = await folder.json('import Sum --time-limit 1s');
    expect([problem, cases]).toEqual(['sum', 2]);
    expect(notes.join('\n')).toMatch(/assumed.*: memory_limit.*\n.*left out: notes\.md/);
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC', 2: 'AC' });
    folder.write({ 'cases/sum/1.in': 'edited' });
    expect((await folder.json('import Sum')).error.message).toContain('cases/sum already exists');
    expect(folder.read('cases/sum/1.in')).toBe('edited');
  });
});

const HUGE = { text: 'x', size: 2 ** 30 };
test.each<[string, ZipEntries]>([
  ['invalid relative path', { '1.in': '1', '../../escaped.in': '1' }],
  ['absolute path', { '1.in': '1', '/escaped.in': '1' }],
  ['leads outside', { '1.in': { link: '../secret.txt' } }],
  ['leads outside', { '1.in': { link: '/secret.txt' } }],
  ['both a folder and a file or link', { in: { link: '..' }, 'in/escaped.in': '1' }],
  ['in a circle', { '1.in': { link: '2.in' }, '2.in': { link: '1.in' } }],
  ['in a circle', { '1.in': '1', 'a/up': { link: '..' } }],
  ['leads to no file', { '1.in': { link: 'gone' } }],
  ['too many bytes', { '1.in': '1', '2.in': { text: '0'.repeat(100_000), size: 10 } }],
  ['unpacks to 9 GiB', Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => [`${n}.in`, HUGE]))],
  ['holds no cases', { 'README.md': '' }],
  ['Polygon packages', { 'problem.xml': '', 'tests/01': '1', 'tests/01.a': '1' }],
  ['Add --objective', atcoderTools()],
])('a zip is refused with "%s", and leaves nothing behind', async (message, entries) => {
  const folder = new Folder({ 'p.zip': zipOf(entries) });
  const { exitCode, stderr } = await folder.json('import p.zip');
  expect(stderr).toContain(message);
  expect(exitCode).toBe(2);
  expect(fs.readdirSync(folder.outer, { recursive: true }).map(String).toSorted()).toEqual([
    'tmp',
    'work',
    'work/p.zip',
  ]);
});

test('a link out of an imported folder is not followed, nor one in the workspace written through', async () => {
  const folder = new Folder({ 'p/1.in': '1', 'secret.txt': 'secret', 'cases/other/1.in': '' });
  fs.symlinkSync('../../elsewhere', folder.path('cases/p'));
  expect((await folder.json('import p')).error.message).toContain('cases/p already exists');
  fs.symlinkSync('../secret.txt', folder.path('p/1.out'));
  expect((await folder.json('import p --problem q')).error.message).toContain('the link 1.out leads outside');
  expect(fs.readdirSync(folder.path('cases'))).toEqual(['other', 'p']);
});

test('Ctrl-C during a build takes the import back', async () => {
  const folder = new Folder({
    'arbiter.toml': '[languages.c]\nbuild = ["sleep", "30"]',
    ...within('p', {
      'problem.yaml': 'validation: custom',
      'data/secret/1.in': '',
      'output_validators/v.c': '',
    }),
  });
  const importing = folder.start('import p');
  await expect.poll(() => folder.survivors().join(), PATIENTLY).toContain('sleep 30');
  importing.kill('SIGINT');
  expect((await importing).exitCode).toBe(130);
  expect([folder.has('cases'), folder.has('solutions'), folder.survivors()]).toEqual([false, false, []]);
});

test('a cancellation arrives while a folder is being copied', async () => {
  const contest = new FakeContest(1);
  contest.write(sumCases(200, 'pkg'));
  const controller = new AbortController();
  const { result } = contest.api.import({ path: 'pkg' }, { signal: controller.signal });
  while (fs.readdirSync(contest.path('cases')).length === 1) await setImmediate();
  controller.abort();
  await expect(result).rejects.toMatchObject({ code: 'cancelled' });
  expect(fs.readdirSync(contest.path('cases'))).toEqual(['p']);
});

test('names in UTF-8 are read from a zip that lacks the flag for it', async () => {
  const zip = zipOf({ '예제1.in': '1' });
  zip.writeUInt16LE(0, zip.indexOf('PK\x01\x02') + 8);
  const folder = new Folder({ 'p.zip': zip });
  await folder.json('import p.zip');
  expect(folder.read('cases/p/예제1.in')).toBe('1');
});

describeWith(['gcc'], 'an import that is timing its submissions', () => {
  const PACKAGE = { 'p/problem.yaml': '', ...sumCases(1, 'p/data/secret'), 'p/data/secret/1.ans': '3' };

  test('shows nothing, is spared by clean while it runs, and is cleaned away once killed', async () => {
    const folder = new Folder({ ...PACKAGE, 'p/submissions/accepted/a.c': cProgram('sleep(30);') });
    const listed = () => ['cases', 'solutions'].flatMap((name) => fs.readdirSync(folder.path(name)));
    const hidden = [expect.stringMatching(/^\./), expect.stringMatching(/^\./)];
    const importing = folder.start('import p');
    await expect.poll(() => folder.survivors().join(), PATIENTLY).toMatch(/builds\/\S*program/);
    await folder.arbiter('clean');
    expect(listed()).toEqual(hidden);
    importing.kill('SIGKILL');
    await importing;
    expect(listed()).toEqual(hidden);
    expect((await folder.json('clean')).exitCode).toBe(0);
    expect(listed()).toEqual([]);
  });

  test("can be repeated after a kill between its two renames, and keeps the user's solutions", async () => {
    const folder = new Folder({
      ...PACKAGE,
      ...within('p/submissions/accepted', { 'a.c': SUM, 'b.c': SUM }),
      ...within('solutions/p', { 'a.c': SUM, 'b.c': 'mine' }),
    });
    expect((await folder.json('import p')).error.message).toContain('solutions/p/b.c already exists');
    fs.renameSync(folder.path('solutions/p/b.c'), folder.path('solutions/p/mine.c'));
    expect((await folder.json('import p')).notes.join()).toContain('its slowest accepted submission');
    expect(fs.readdirSync(folder.path('solutions'), { recursive: true }).map(String).toSorted()).toEqual([
      'p',
      'p/a.c',
      'p/b.c',
      'p/mine.c',
    ]);
  });
});

describeWith(['gcc', 'cargo'], "AtCoder's tools", () => {
  test('name each input by its seed, generate more, and lead to a comparison', async () => {
    const folder = new Folder({ 'tools.zip': zipOf(atcoderTools()), ...MARATHON_SOLUTIONS });
    const imported = await folder.json('import tools.zip --problem ahc --objective max --time-limit 3s');
    expect(imported).toMatchObject({ cases: 2, notes: [expect.stringContaining('memory_limit')] });
    expect(await scores(folder, 'run best.c')).toEqual({ 'seed-7': 17, 'seed-90': 100 });
    expect(await scores(folder, 'run over.c --seeds 3')).toEqual({ 'seed-3': 'WA' });
    const { comparisons } = await folder.json('compare half.c best.c --seeds 0..99');
    expect(comparisons[0].decision).toBe('better');
  });

  test('with a tester are interactive, and an early gen works too', async () => {
    const tools = atcoderTools({
      'src/bin/tester.rs': standIn('tester.rs'),
      'src/bin/gen.rs': standIn('old-gen.rs'),
      'seeds.txt': '91\n7 100\n',
    });
    const folder = new Folder({ ...tools, ...MARATHON_SOLUTIONS });
    const { from, notes } = await folder.json('import tools --objective max');
    expect(from).toContain('interactive');
    expect(notes.join('\n')).toMatch(
      /no plain seed is known for 0001.*\ngen makes another input for seed 91/,
    );
    expect(await scores(folder, 'run half.c')).toEqual({ '0001': 8, 'seed-91': 50 });
    expect(await scores(folder, 'run best.c --seeds 5')).toEqual({ 'seed-5': 15 });
  });

  test('that do not compile leave no problem behind', async () => {
    const folder = new Folder(atcoderTools({ 'src/lib.rs': 'not Rust' }));
    expect((await folder.json('import tools --objective max')).error.message).toContain('does not compile');
    expect([folder.has('cases'), folder.has('solutions')]).toEqual([false, false]);
  });
});

function pahcerConfig(...steps: string[]) {
  const head = String.raw`[problem]
problem_name = "ahc999"
objective = "Max"
score_regex = '(?m)^\s*Score\s*=\s*(?P<score>\d+)\s*$'
[test]
start_seed = 1
end_seed = 3
[[test.test_steps]]
program = "./a.out"
stdin = "./tools/in/{SEED04}.txt"
stdout = "./tools/out/{SEED04}.txt"`;
  return [head, ...steps].join('\n[[test.test_steps]]\n');
}

describeWith(['gcc', 'cargo'], "pahcer's config", () => {
  test('gives the name, the objective, the range of seeds and the scorer', async () => {
    const folder = new Folder({
      ...atcoderTools(),
      ...MARATHON_SOLUTIONS,
      'Cargo.toml': '[package]\nname = "ahc999"\nedition = "2021"',
      'main.rs': 'fn main() { println!("4"); }',
      'pahcer_config.toml': pahcerConfig(
        'program = "cargo"\ncurrent_dir = "./tools"\nargs = ["run", "--bin", "vis", "--release", "./in/{SEED04}.txt", "./out/{SEED04}.txt"]',
      ),
    });
    expect((await folder.json('import . --objective min')).error.message).toContain('says "max"');
    const { problem, notes } = await folder.json('import pahcer_config.toml');
    expect(problem).toBe('ahc999');
    expect(notes.join()).toContain('no input file for 1 seed');
    expect(await scores(folder, 'run best.c')).toEqual({ 'seed-7': 17 });
    expect(await scores(folder, 'run over.c')).toEqual({ 'seed-7': 'WA' });
    expect(await scores(folder, 'run main.rs')).toEqual({ 'seed-7': 4 });
  });

  test("knows the seed of an input elsewhere only if it is a copy of the tools' own", async () => {
    const config = pahcerConfig()
      .replace('./tools/in/', './mine/')
      .replace('start_seed = 1', 'start_seed = 0');
    const folder = new Folder({ ...atcoderTools(), 'pahcer_config.toml': config, 'mine/0000.txt': '5\n' });
    folder.write({ 'mine/0001.txt': folder.read('tools/in/0001.txt') });
    await folder.arbiter('import pahcer_config.toml --time-limit 2s');
    expect(['0000.in', 'seed-7.in'].map((name) => folder.has(`cases/ahc999/${name}`))).toEqual([true, true]);
  });
});

test.each([
  ['scoring by java', ['program = "java"']],
  ['more than two test steps', ['program = "./vis"', 'program = "./more"']],
])("pahcer's config is refused for %s", async (feature, steps) => {
  const folder = new Folder({ ...atcoderTools(), 'pahcer_config.toml': pahcerConfig(...steps) });
  expect((await folder.json('import pahcer_config.toml')).error.message).toContain(
    `does not support ${feature}`,
  );
});

describeWith(['gcc', 'javac'], "TopCoder's tester", () => {
  test('judges by seed, and its -1 is a wrong answer', async () => {
    const folder = new Folder(MARATHON_SOLUTIONS);
    await folder.exec('javac', ['-d', '.', fixture('import/jar/BoundTester.java')]);
    folder.write({
      'tester.jar': zipOf({
        'META-INF/MANIFEST.MF': 'Main-Class: BoundTester\r\n',
        'BoundTester.class': fs.readFileSync(folder.path('BoundTester.class')),
      }),
    });
    expect((await folder.json('import tester.jar')).error.hint).toContain('--objective');
    expect(await folder.json('import tester.jar --objective max')).toMatchObject({
      problem: 'bound',
      cases: 0,
    });
    expect(await scores(folder, 'run best.c --seeds 1,2')).toEqual({ 'seed-1': 11, 'seed-2': 12 });
    expect(await scores(folder, 'run over.c --seeds 1')).toEqual({ 'seed-1': 'WA' });
  });
});
