// Testers that make their own input, scores that a solution reports itself, and the files that it leaves.
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { type Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { onQueue } from '../support/queue.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const LIMIT = 'objective = "max"\ntime_limit = "20s"\n';
const TESTED = {
  'cases/p/problem.toml': `${LIMIT}features = ["N", "M"]\nkeep_files = ["log.txt"]
[scorer]\nkind = "score-line"\ncommand = ["sh", "tester.sh", "{solution}", "{seed}"]\n`,
  'cases/p/tester.sh': `echo "Score = $(printf '%s\\r\\n7\\n' $((\${4:-100} + $2)) | "$1")"\n`,
  'solutions/p/a.py': 'n = int(input())\ninput()\nopen("log.txt", "w").write(f"saw {n}")\nprint(n)\n',
};
const SELF_REPORTED = {
  'cases/p/problem.toml': `${LIMIT}keep_files = ["log.txt", "none.txt"]\n[scorer]\nkind = "self-reported"\n`,
  'cases/p/1.in': '4\n',
  'solutions/p/a.py':
    'import sys\nn = int(input())\nopen("log.txt", "w").write(f"saw {n}")\nprint("Score =", n, "Other =", 2 * n, file=sys.stderr)\n',
};

describeWith(['gcc', 'python3'], 'a tester that makes the input', () => {
  test('gives the features, for where and for bins too, and gets the arguments', async () => {
    const folder = new WarmFolder(TESTED);
    expect(await folder.results(['run', '--seeds', '1..4', '--where', 'N > 103'])).toMatchObject([
      { case: 'seed-4', features: { N: 104, M: 7 } },
    ]);
    expect(await folder.results(['run', '--seeds', '4', '--gen-args', '-N 30'])).toMatchObject([
      { score: 34, relative: 1, features: { N: 34 } },
    ]);
    expect((await folder.json(['history', '--rank', '--where', 'N < 50'])).rankings[0]?.cases).toBe(1);
    const { stdout } = await folder.arbiter('show seed-4');
    expect(stdout).toContain('saw 34');
    expect((await folder.shell(/\$ (arbiter .*)/.exec(stdout)![1]!)).all).toContain('score 34');
  });

  test('gives the input that the solution read, byte for byte', async () => {
    const folder = new WarmFolder(TESTED);
    await folder.arbiter('run --seeds 4');
    await folder.shell('arbiter show seed-4 --print input > read.txt');
    expect(folder.read('read.txt')).toBe('104\r\n7\n');
  });

  test.each([
    ['import sys\nsys.stdin.read()', true],
    ['while True: pass', false],
  ])('tells %j that it is blocked: %s', async (source, isBlocked) => {
    const folder = new WarmFolder({
      ...TESTED,
      'cases/p/tester.sh': 'mkfifo pipe\nexec 3<> pipe\necho $2 >&3\necho "Score = $("$1" < pipe)"\n',
      'solutions/p/a.py': source,
    });
    const [result] = await folder.results('run --seeds 1 --time-limit 300ms');
    expect([result?.verdict, result?.message.includes('It was blocked')]).toEqual(['TLE', isBlocked]);
  });

  test('is not waited for when it tells fewer numbers than there are features', async () => {
    const folder = new WarmFolder({
      ...TESTED,
      'cases/p/tester.sh': 'mkfifo pipe\nexec 3<> pipe\necho $2 >&3\necho "Score = $("$1" < pipe)"\n',
      'solutions/p/a.py': 'print(input())',
    });
    expect(await folder.results(['run', '--seeds', '1..2', '--where', 'N == 2'])).toMatchObject([
      { score: 2 },
    ]);
  });

  test('gives the features to a solution that reads nothing', async () => {
    const folder = new WarmFolder({ ...TESTED, 'solutions/p/a.py': 'raise SystemExit(3)' });
    expect(await folder.results('run --seeds 2')).toMatchObject([{ verdict: 'RE', features: { N: 102 } }]);
  });
});

describeWith(['gcc', 'python3'], 'a self-reported score', () => {
  test('is marked wherever it is shown', async () => {
    const folder = new WarmFolder(SELF_REPORTED);
    expect((await folder.json('run')).runs).toMatchObject([
      { unchecked: true, results: [{ verdict: 'AC', score: 4, unchecked: true }] },
    ]);
    const reports = ['md', 'csv', 'junit'].map((format) => `report --format ${format} --out -`);
    const views = ['show', 'show 1', 'history', 'history --rank', ...reports];
    for (const command of [...views, 'baseline', 'check', 'compare a.py --param X=1,2', 'validate a.py'])
      expect([command, (await folder.arbiter(command)).stdout]).toEqual([
        command,
        expect.stringMatching(/unchecked(, self-reported|: the|: each)/),
      ]);
    const { stdout: html } = await folder.arbiter('report --format html --out -');
    const page = gunzipSync(Buffer.from(/id="page">([^<]*)/.exec(html)![1]!, 'base64'));
    expect(page.toString()).toContain('unchecked, self-reported scores');
  });

  test('is read again from the stored log when the pattern changes', async () => {
    const folder = new WarmFolder(SELF_REPORTED);
    await folder.arbiter('run');
    folder.write({
      'cases/p/problem.toml': `${SELF_REPORTED['cases/p/problem.toml']}pattern = 'Other = (\\d+)'\n`,
    });
    expect((await folder.json('rescore')).runs[0]?.summary.total).toBe(8);
  });

  test("imports from pahcer, with its best scores, which outlast a run's being forgotten", async () => {
    const folder = new WarmFolder({
      'pahcer_config.toml': String.raw`[problem]
problem_name = "p"
objective = "Max"
score_regex = '(?m)^Score = (?P<score>\d+)'
[test]
start_seed = 0
end_seed = 2
out_dir = "./results"
[[test.test_steps]]
program = "./a.out"
stdin = "./in/{SEED04}.txt"`,
      'in/0000.txt': '4\r\n',
      'in/0001.txt': '5\n',
      'results/best_scores.json': '{ "0000": 8, "0001": 2, "0077": 1 }',
      'a.py': SELF_REPORTED['solutions/p/a.py'],
    });
    expect((await folder.json('import . --time-limit 20s')).notes.join()).toContain('best score on 2 cases');
    await folder.arbiter('run a.py');
    await folder.arbiter('forget 1');
    expect(await folder.results('run a.py')).toMatchObject([
      { relative: 0.5, unchecked: true },
      { relative: 1 },
    ]);
  });
});

describeWith(['gcc', 'python3'], 'keep_files', () => {
  test("keeps both ends of a crashed solution's long log, and follows no link", async () => {
    const folder = new WarmFolder({
      ...SELF_REPORTED,
      'solutions/p/a.py':
        'import os\nos.symlink("log.txt", "none.txt")\nopen("log.txt", "w").write("start" + "x" * 3000000 + "end")\nos.abort()\n',
    });
    expect(await folder.verdicts('run')).toEqual({ 1: 'RE' });
    const { stdout } = await folder.arbiter('show 1 --print log.txt');
    expect(stdout.replace(/x+/g, '')).toBe(`start\n[${3_000_008 - 2 ** 20} bytes not kept]\nend`);
    expect((await folder.arbiter('show 1 --print none.txt')).stdout).toBe('');
    expect((await folder.arbiter('show 1 --print other.txt')).stderr).toContain('keeps nothing named');
  });
});

const KINDS = [
  ['a tester', TESTED, ['--seeds', '4', '--gen-args', '-N 0']],
  ['a self-reported score', SELF_REPORTED, []],
] as const;

async function scoreAndLog(folder: Folder, flags: readonly string[]) {
  const [result] = await folder.results(['run', ...flags]);
  return [result?.score, (await folder.arbiter('show --print log.txt')).stdout];
}

describeWith(['gcc', 'python3', 'bwrap'], 'in the sandbox', () => {
  test.each(KINDS)('%s works, and the log is kept', async (_kind, files, flags) => {
    expect(await scoreAndLog(new WarmFolder(files), [...flags, '--sandbox'])).toEqual([4, 'saw 4']);
  });
});

describeWith(['gcc', 'python3', 'redis-server'], 'on the queue', () => {
  test.each(KINDS)('%s works, and the log is kept', async (_kind, files, flags) => {
    const { folder } = await onQueue(files, ['one']);
    expect(await scoreAndLog(folder, flags)).toEqual([4, 'saw 4']);
  });
});
