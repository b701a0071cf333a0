import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { withChromium } from '../support/browser.ts';
import { cProgram, type Files, type Folder, PATIENTLY, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { follow, onQueue } from '../support/queue.ts';
import { scoredProblem, scoring } from '../support/scored.ts';
import { WarmFolder } from '../support/warm-folder.ts';

/** C for the parameter `name`. */
const param = (name: string, fallback: number) =>
  `(getenv("${name}") ? atof(getenv("${name}")) : ${fallback})`;
const X = param('X', 10);
const DISTANCE = `labs((long)${X} - 70)`;
const PEAK = `10000 + a - 20 * ${DISTANCE}`;
const TUNE = 'tune a.c --param X=0..100 --budget 200cases -j 1';

function problem(source: string, config?: string, files: Files = {}) {
  return new WarmFolder({ ...scoredProblem(45, config), 'solutions/p/a.c': source, ...files });
}

/** Logs each case and X. Its `stallAt`th start hangs, until the file `go` exists. */
function logging(stallAt = 0) {
  const folder = problem('');
  Object.assign(folder.env, { LOG: folder.path('log'), GO: folder.path('go') });
  folder.write({
    'solutions/p/a.c': cProgram(`FILE *log = fopen(getenv("LOG"), "a");
      fprintf(log, "%3ld %3ld\\n", a, (long)${X});
      long starts = ftell(log) / 8;
      fclose(log);
      if (starts == ${stallAt} && access(getenv("GO"), F_OK)) sleep(120);
      printf("%ld\\n", ${PEAK});`),
  });
  const starts = () => folder.read('log').trimEnd().split('\n');
  return { folder, starts };
}

describeWith(['gcc'], 'tune', () => {
  test('finds the peak within its budget, and measures the gain on cases that the search never saw', async () => {
    const { folder, starts } = logging();
    const { tuning, exitCode } = await folder.json(TUNE);
    expect(exitCode).toBe(0);
    expect(Math.abs(tuning.winner.X - 70)).toBeLessThanOrEqual(3);
    expect(tuning).toMatchObject({
      status: 'complete',
      space: [{ name: 'X', kind: 'integer', low: 0, high: 100, log: false }],
      confirmation: { decision: 'better', pairs: 15, wins: 15, change: tuning.gain },
    });
    expect(tuning.gain).toBeCloseTo(0.12, 1);
    expect(tuning.candidates[0]).toMatchObject({ values: tuning.winner, rating: 0 });
    expect(starts().length).toBeLessThanOrEqual(200);

    const cases = starts().map((line) => Number.parseInt(line, 10));
    const [searched, heldOut] = [new Set(cases.slice(0, -30)), new Set(cases.slice(-30))];
    expect(heldOut.size).toBe(15);
    expect([...heldOut].filter((name) => searched.has(name))).toEqual([]);
  });

  test('says what to write into the source, and points out a winner at the end of its range', async () => {
    const { stdout, stderr } = await problem(scoring(PEAK)).arbiter(
      'tune a.c --param X=0..5 --budget 100cases -j 1',
    );
    expect(stdout).toMatch(/^No gain is confirmed, so keep the defaults.* X=5\n.*the winner is worse than/);
    expect(stderr).toContain('30 cases to search on, and up to 15 others');

    const gained = await problem(scoring(PEAK)).arbiter('tune a.c --param X=20..25 --budget 100cases -j 1');
    expect(gained.stdout).toMatch(
      /^Gain confirmed: X=25\nOn 1\d held-out cases, .* by 3\.\d%.*\nThe cases ran out.*\nX is near an end.*\nWrite these values into the source/,
    );
  });

  test('claims nothing for a parameter that only reshuffles luck', async () => {
    const luck = `(srand(a * 1000 + ${X}), 1000 + rand() % 100)`;
    const { tuning } = await problem(scoring(luck)).json(TUNE);
    expect(tuning).toMatchObject({ gain: null, confirmation: { decision: 'undecided' } });
  });

  test('minimises when told to, and keeps clear of values that crash', async () => {
    const source = scoring(`${X} > 60 ? -1 : 100 + ${DISTANCE}`);
    const { tuning, exitCode } = await problem(source, 'objective = "min"').json(TUNE);
    expect(exitCode).toBe(0);
    expect(Number(tuning.winner.X)).toSatisfy((x: number) => x >= 50 && x <= 60);
    expect(tuning.candidates.some(({ failures }) => failures > 0)).toBe(true);
  });

  test.each([
    ['relative', '1'],
    ['sum', '2'],
  ])('obeys ranking = "%s"', async (ranking, winner) => {
    // 1 doubles the many small scores, and 2 adds a tenth to the few large ones.
    const source = scoring(`a % 3 ? (${X} == 1 ? 20 : 10) : (${X} == 2 ? 11000 : 10000)`);
    const folder = problem(source, `objective = "max"\nranking = "${ranking}"`);
    const { tuning } = await folder.json('tune a.c --param X=1,2 --budget 150cases -j 1');
    expect(tuning.winner).toEqual({ X: winner });
  });

  test('tunes a pass/fail problem for CPU time, which a wrong answer cannot buy', async () => {
    const source = cProgram(`const char *way = getenv("WAY") ? getenv("WAY") : "slow";
      for (volatile long i = *way == 's' ? 30000000 : *way == 'q' ? 1000000 : 0; i > 0; i--);
      printf("%ld\\n", a + b + (*way == 'w'));`);
    const folder = new WarmFolder({ ...sumCases(3), 'solutions/sum/a.c': source });
    const command = 'tune a.c --param WAY=slow,quick,wrong --budget 100cases -j 1 --repeat';
    expect((await folder.json(`${command} 3`)).error.message).toContain('at least 10 rounds');
    expect((await folder.json(`${command} 12`)).tuning).toMatchObject({
      winner: { WAY: 'quick' },
      confirmation: { metric: 'time', pairs: 12, newFailures: [] },
    });
  });

  test.each([1, 2, 3, 4])(
    'never recommends values that fail a case of a pass/fail problem (seed %i)',
    async (seed) => {
      const source = cProgram(`for (volatile long i = ${X} * 300000; i > 0; i--);
      printf("%ld\\n", a + b + (a == 17 && ${X} < 9));`);
      const folder = new WarmFolder({ ...sumCases(30), 'solutions/sum/a.c': source });
      const { tuning } = await folder.json(
        `tune a.c --param X=1..8 --budget 120cases --repeat 10 --shuffle-seed ${seed}`,
      );
      expect(tuning).toMatchObject({
        gain: null,
        confirmation: null,
        sentence: expect.stringMatching(/gets WA on case \d+/),
      });
      expect((await folder.arbiter('show')).stdout).toContain(tuning.sentence);
    },
  );

  test('says that a winner failed in the search', async () => {
    const folder = problem(scoring(`getenv("X") ? (a % 9 ? 5000 : -1) : 1000`));
    const { stdout } = await folder.arbiter('tune a.c --param X=1,2 --budget 200cases -j 1');
    expect(stdout).toMatch(/But in the search it failed \d+ of \d+ cases: arbiter show --run \d+/);
  });

  test('leaves validate a reminder, until the source changes', async () => {
    const folder = problem(scoring(PEAK));
    const { tuning } = await folder.json(TUNE);
    const reminder = async () => (await folder.json('validate a.c --only 1')).checks.at(-1);
    expect(await reminder()).toMatchObject({
      status: 'warn',
      message: expect.stringContaining(`X=${tuning.winner.X}`),
    });
    folder.write({ 'solutions/p/a.c': scoring(PEAK.replace(': 10)', ': 70)')) });
    expect(await reminder()).toMatchObject({ name: 'parameters', status: 'pass' });
  });

  test('points out a range that is taken as text', async () => {
    const { stderr } = await problem(scoring(PEAK)).arbiter(`${TUNE} --param Y=1-5`);
    expect(stderr).toMatch(/Y=1-5 is passed on as it is[^]*Y +held at 1-5/);
  });

  test('holds single values, and takes the defaults from problem.toml', async () => {
    const source = scoring(`${PEAK} + ${param('HELD', -99_999)}`);
    const folder = problem(source, 'objective = "max"\n[solutions."a.c"]\nparams = { X = 70 }');
    const { tuning } = await folder.json('tune a.c --param X=10,70 --param HELD=1 --budget 80cases -j 1');
    expect(tuning).toMatchObject({
      defaults: { X: '70', HELD: '1' },
      gain: null,
      confirmation: null,
      sentence: expect.stringContaining('Keep the defaults'),
    });
  });

  test('uses only the seeds that it is given, and otherwise none below a million', async () => {
    const { folder, starts } = logging();
    folder.write({
      'cases/p/gen.c': '#include <stdio.h>\nint main(int n, char **v) { printf("%s 0\\n", v[n - 1]); }\n',
      'cases/p/problem.toml': `${folder.read('cases/p/problem.toml')}[generator]\nsource = "gen.c"\n`,
    });
    const seedsOf = async (flags: string) => {
      folder.write({ log: '' });
      expect((await folder.arbiter(`tune a.c --param X=0..100 --budget 80cases ${flags}`)).exitCode).toBe(0);
      return starts().map((line) => Number.parseInt(line, 10));
    };
    expect((await seedsOf('-j 1 --seeds 501..560')).filter((seed) => seed < 501 || seed > 560)).toEqual([]);
    expect(Math.min(...(await seedsOf('-j 1')))).toBeGreaterThanOrEqual(1_000_000);

    await seedsOf('-j 1 --seeds 501..515');
    expect((await folder.json('tune --resume --budget 80cases')).error.hint).toContain('--seeds');
    const { tuning } = await folder.json('tune --resume --budget 80cases --seeds 510..560');
    expect(tuning.confirmation.pairs).toBeGreaterThanOrEqual(10);
    expect(
      Math.min(
        ...starts()
          .slice(-20)
          .map((line) => Number.parseInt(line, 10)),
      ),
    ).toBeGreaterThan(515);
  });

  test('comes to the same end whatever order its steps finish in', async () => {
    const jittery = scoring(`(usleep(getpid() * 7919L % 5000), ${PEAK})`);
    const play = async () => (await problem(jittery).json(TUNE.replace('-j 1', '-j 4'))).tuning;
    const [first, second] = [await play(), await play()];
    expect(second).toEqual({ ...first, spentMs: second.spentMs });
  });

  test.each([
    ['SIGINT', 'search', 60],
    ['SIGKILL', 'search', 100],
    ['SIGINT', 'confirmation', 190],
    ['SIGKILL', 'confirmation', 190],
  ] as const)('after %s in the %s, --resume ends as if nothing had happened', async (signal, _, stallAt) => {
    const unbroken = logging(stallAt).folder;
    unbroken.write({ go: '' });
    const { tuning: whole } = await unbroken.json(TUNE);
    const { folder, starts } = logging(stallAt);
    const running = folder.start(TUNE);
    await vi.waitFor(() => expect(starts()).toHaveLength(stallAt), PATIENTLY);
    expect((await folder.json('tune --resume')).error.message).toContain('still going');
    process.kill(running.pid!, signal);
    expect((await running).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
    await vi.waitFor(() => expect(folder.survivors()).toEqual([]), PATIENTLY);
    expect((await folder.arbiter('report --format md --out -')).stdout).toContain('no gain is claimed');

    expect((await folder.json('run --resume')).error.hint).toContain('arbiter tune --resume');

    folder.write({ go: '', 'solutions/p/a.c': 'edited since, and no longer C' });
    expect((await folder.json('tune --resume --budget 1h')).error.message).toContain('--budget "200cases"');
    const { tuning } = await folder.json('tune --resume');
    // The two folders' paths are in LOG and GO.
    const withoutPaths = (found: object) => JSON.parse(JSON.stringify(found).replace(/hash:\w+/g, ''));
    expect(withoutPaths(tuning)).toEqual(withoutPaths({ ...whole, spentMs: tuning.spentMs }));
    // Only the step that was under way is run again.
    expect(starts().length).toBeLessThanOrEqual(200 + 8);
    expect((await folder.json('tune --resume')).error.message).toContain('no incomplete tune');
  });

  test('adds two runs to the history, and hides no regression there', async () => {
    const folder = problem(scoring(PEAK));
    await folder.arbiter('run --only ? -j 1');
    const { tuning } = await folder.json(TUNE);
    folder.write({ 'solutions/p/a.c': scoring('5') });
    await folder.arbiter('run --only ? -j 1');
    expect((await folder.json('history')).runs).toMatchObject([
      { purpose: 'run' },
      { purpose: 'tune', params: {} },
      { purpose: 'tune', params: tuning.winner },
      { purpose: 'run', regression: true, againstPrevious: { pairs: 9 } },
    ]);
    expect((await folder.json('history --rank')).rankings).toMatchObject([
      { cases: 9, leaderboard: { length: 2 } },
    ]);

    const { run, values, cases } = tuning.candidates.at(-1);
    expect((await folder.json(`show --run ${run}`)).runs).toMatchObject([
      { params: values, results: { length: cases } },
    ]);
    const markdown = (await folder.arbiter(`report --run ${run} --format md --out -`)).stdout;
    expect(markdown).toContain(`**${tuning.sentence}**`);
    expect(markdown).toMatch(/### Search[^]*\| Run \| X \| Rating/);
  });

  test('only warns of a name that the source may build from parts', async () => {
    const folder = problem(scoring(PEAK.replaceAll('"X"', '"X" "1"')));
    const { tuning, stderr } = await folder.json(TUNE.replace('X=', 'X1='));
    expect(stderr).toContain('warning: --param X1: the source never mentions that name');
    expect(tuning.confirmation.decision).toBe('better');
  });

  test('refuses what cannot work, and leaves nothing in the history', async () => {
    const folder = problem(scoring(PEAK), undefined, {
      'solutions/p/broken.c': 'X is not C',
      'solutions/p/crash.c': scoring(`getenv("X") ? -1 : 1`),
      'solutions/p/slow.c': scoring(`(usleep(200000), ${param('START_TEMP', 1)})`),
    });
    for (const [args, message] of [
      ['--param X=1..9', 'needs a solution'],
      ['a.c', 'nothing to tune'],
      ['a.c --param X=3', 'nothing to tune'],
      ['a.c --param X=9..1', 'Write 1..9'],
      ['a.c --param X=1..9 --param X=2', 'X is given twice'],
      ['slow.c --param START_TMP=1..9', 'Did you mean START_TEMP?'],
      ['a.c --param X=1..9 --budget 500', 'such as 5000cases'],
      ['a.c --param X=1..9 --budget 20cases', 'at least 60cases'],
      ['a.c --param X=1..9 --only ?', '9 different inputs cannot be split'],
      ['slow.c --param START_TEMP=1..9 --budget 1s', '1 s is too short'],
      ['broken.c --param X=1..9', 'broken.c does not compile'],
      ['crash.c --param X=1..9', 'no candidate passed'],
      ['--resume', 'no incomplete tune'],
    ]) {
      expect(await folder.arbiter(`tune ${args} -j 1`)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(message!),
      });
    }
    expect((await folder.json('show --run 1')).error.message).toMatch(/no run 1|nothing has been run/);
  });
});

describeWith(['gcc', 'redis-server'], 'tune on a queue', () => {
  test('races and confirms on the workers, and goes on after Ctrl-C', async () => {
    const files = { ...scoredProblem(45), 'solutions/p/a.c': scoring(`(usleep(20000), ${PEAK})`) };
    const { folder, redis } = await onQueue(files, ['w1', 'w2']);
    delete folder.env.ARBITER_QUEUE;
    const running = folder.start(`tune a.c --param X=0..100 --budget 400cases --queue ${redis.url}`);
    await follow(running).until(/^race 2/);
    running.kill('SIGINT');
    expect((await running).exitCode).toBe(130);

    const { tuning } = await folder.json(['tune', '--resume'], { env: { ARBITER_QUEUE: redis.url } });
    expect(Math.abs(tuning.winner.X - 70)).toBeLessThanOrEqual(3);
    expect(tuning.confirmation).toMatchObject({ decision: 'better', pairs: 15 });
    const { runs } = await folder.json('show');
    const [defaults, winner] = runs.map(({ results }) => results.map(({ worker }) => worker));
    expect(new Set(defaults)).toEqual(new Set(['w1', 'w2']));
    expect(winner).toEqual(defaults);
  });
});

test('the shell completes its flags and solutions', async () => {
  const folder = problem('');
  const offered = async (line: string) =>
    (await folder.arbiter(['completion', `--line=${line}`])).stdout.split('\n');
  expect(await offered('arbiter tune ')).toContain('a.c');
  expect(await offered('arbiter tune a.c --')).toEqual(
    expect.arrayContaining(['--budget', '--param', '--resume']),
  );
});

describeWith(['chromium', 'gcc'], "a tuning's report", () => {
  const newPage = withChromium();

  async function openReport(folder: Folder, incidents: string[] = []) {
    const page = await newPage();
    page.on('console', (message) => incidents.push(message.text()));
    page.on('pageerror', (error) => incidents.push(error.message));
    await page.goto(pathToFileURL(folder.path('reports/out/report.html')).href);
    return page;
  }

  test("draws the search beside the confirmation, and users' text stays text", async () => {
    const hostile = '</script><img src=x onerror=alert(1)>|*';
    const folder = problem(
      scoring(`${X} < 3 ? -1 : ${PEAK} + (getenv("WAY") && *getenv("WAY") == '<' ? 900 : 0)`),
    );
    const flags = ['--param', 'X=1..100:log', '--param', `WAY=plain,${hostile}`, '--report'];
    const { tuning } = await folder.json(['tune', 'a.c', '--budget', '200cases', '-j', '1', ...flags]);
    expect(tuning.winner.WAY).toBe(hostile);
    const markdown = (await folder.arbiter('report --format md --out -')).stdout;
    expect(markdown).toContain('| &lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;\\|\\* |');
    expect(markdown).not.toContain('<img');

    const incidents: string[] = [];
    const page = await openReport(folder, incidents);
    const region = (name: string) => page.getByRole('region', { name, exact: true });

    const conclusion = await region('Conclusion').innerText();
    expect(conclusion).toContain(`Gain confirmed: X=${tuning.winner.X} WAY=${hostile}`);
    expect(conclusion).toContain('Write these values into the source');
    expect(
      (await region('Search').locator('tbody tr').first().locator('td').allTextContents()).slice(1, 3),
    ).toEqual([tuning.winner.X, hostile]);
    const passing = tuning.candidates.filter(({ failures }) => failures === 0).length;
    for (const name of ['X', 'WAY']) {
      const dots = page.getByRole('img', { name: `Ratings against ${name}` }).locator('[aria-label=dot]');
      await expect.poll(() => dots.first().locator('circle').count(), PATIENTLY).toBe(passing);
      expect(await dots.locator('path').count()).toBe(tuning.candidates.length - passing);
    }
    expect(await region('Leaderboard').locator('tbody tr').count()).toBe(2);
    expect(await page.locator('img').count()).toBe(0);
    expect(incidents).toEqual([]);
  });

  test('gives the values for each bin ready to paste, as the terminal and Markdown do', async () => {
    const source = scoring(`10000 - 200 * labs((long)${X} - (a > 22 ? 8 : 2))`);
    const folder = problem(source);
    const flags = ['--param', 'X=2,5,8', '--group-by', 'A > 22', '--budget', '220cases', '--report'];
    const { stdout } = await folder.arbiter(['tune', 'a.c', '-j', '1', ...flags]);
    const code = 'if (A > 22) {\n    X = 8;\n} else {\n    X = 2;\n}';
    expect(stdout).toContain(code);
    expect((await folder.arbiter('show')).stdout).toContain(code);
    expect((await folder.arbiter('report --format md --out -')).stdout).toContain(
      code.replace(/^/gm, '    '),
    );

    const page = await openReport(folder);
    const bins = page.getByRole('region', { name: 'Values by bin' });
    expect(await bins.locator('pre').innerText()).toBe(code);
    expect(await bins.locator('tbody tr').count()).toBe(2);
  });
});
