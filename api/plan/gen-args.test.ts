import { describe, expect, test } from 'vitest';
import { eventsOf, FakeContest, SCORED } from '../../test/support/fake-contest.ts';

/** The input is the seed, plus the value after `--add`. */
const GENERATOR = 'echo $(($1 + ${3:-0}))\n';

function contest(source = 'n', generator = GENERATOR) {
  const made = new FakeContest(1, { problem: `${SCORED}[generator]\ncommand = ["sh", "gen.sh"]\n` });
  made.write({ 'cases/p/gen.sh': generator });
  return made.save(source);
}

describe('genArgs', () => {
  test('make cases of their own, which rank beside the plain ones', async () => {
    const { api } = contest();
    const ordered = await api.run({ seeds: '1..2', genArgs: " --add  '100'" }).result;
    expect(ordered.runs[0]?.results).toMatchObject([
      { case: 'seed-1 --add 100', seed: '1', genArgs: '--add 100', score: 101, features: { N: 101 } },
      { score: 102 },
    ]);
    const plain = await api.run({ seeds: '1..2' }).result;
    expect(plain.runs[0]?.summary).toMatchObject({ total: 3, relative: 1 });
    expect((await api.history.rankings()).rankings[0]?.cases).toBe(4);
  });

  test("choose seeds instead of the folder's cases, by their plain names too", async () => {
    const { api } = contest();
    const { runs } = await api.run({ genArgs: '--add 100', only: ['seed-3'] }).result;
    expect(runs[0]?.results.map(({ score }) => score)).toEqual([103]);
    expect(String((await api.history.artefact({ case: 'seed-3', artefact: 'input' })).bytes)).toBe('103\n');
  });

  test('a failure stays open when the plain seed passes, and is run again with them', async () => {
    const made = contest('n > 100 ? null : n');
    await made.api.run({ seeds: '1', genArgs: '--add 100' }).result;
    await made.api.run({ seeds: '1' }).result;
    const { runs } = await made.save('n').api.run({ failed: true }).result;
    expect(runs[0]?.results).toMatchObject([{ case: 'seed-1 --add 100', score: 101 }]);
  });

  test('a resumed run keeps them, and takes no others', async () => {
    const { api } = contest('n === 101 ? null : n');
    await api.run({ seeds: '1..40', genArgs: '--add 100', failFast: true }).result;
    await expect(api.run({ resume: true, genArgs: '--add 1' }).result).rejects.toThrow('was started with');
    const { runs } = await api.run({ resume: true }).result;
    expect(runs[0]?.results.at(-1)).toMatchObject({ case: 'seed-40 --add 100', score: 140 });
  });

  test('a baseline remembers them', async () => {
    const { api } = contest();
    await api.baseline({ seeds: '1..2', genArgs: '--add 100' }).result;
    expect(await api.check().result).toMatchObject({ errors: [], comparisons: [{ pairs: 2 }] });
    expect((await api.check({ genArgs: '--add 5' }).result).errors).toHaveLength(2);
  });

  test('validate and stress pass them to every seed that they draw', async () => {
    const made = contest('n < 0 ? null : n');
    const genArgs = '--add -9000000000';
    const { runs } = await made.api.validate({ solution: 'a.py', genArgs, generated: 2 }).result;
    expect(runs[0]?.summary.verdicts).toEqual({ RE: 12 });
    expect(await made.api.stress({ solution: 'a.py', genArgs, shrink: false }).result).toMatchObject({
      found: true,
    });
  });

  test('gen keeps their files apart from the plain ones', async () => {
    const made = contest();
    await made.api.gen({ seeds: '1' }).result;
    const { files } = await made.api.gen({ problem: 'p', seeds: '1', genArgs: '--add 100' }).result;
    expect(files).toEqual(['cases/p/add-100/seed-1.in']);
    expect([made.read('cases/p/seed-1.in'), made.read(files[0]!)]).toEqual(['1\n', '101\n']);
  });

  test('name a case of an earlier run by its seed alone', async () => {
    const { api } = contest();
    await api.run({ seeds: '3', genArgs: '--add 100' }).result;
    await api.run({ seeds: '30' }).result;
    expect(await api.history.artefact({ case: '3', artefact: 'input' })).toMatchObject({
      run: 1,
      case: 'seed-3 --add 100',
    });
  });

  test('that the generator rejects are refused with its reason, and nothing is recorded', async () => {
    const usage = 'printf "error: no option $2\\n\\nUsage: gen\\n  --add N\\n  --dir D\\n" >&2';
    const { api } = contest('n', `[ -z "$2" ] || { ${usage}; exit 2; }\necho $1\n`);
    const refusal = { option: 'genArgs', message: expect.stringMatching(/code 2: error: no option --ad$/) };
    const genArgs = '--ad 1';
    await expect(api.run({ genArgs }).result).rejects.toMatchObject(refusal);
    await expect(api.tune({ solution: 'a.py', param: ['X=1..9'], genArgs }).result).rejects.toMatchObject(
      refusal,
    );
    expect((await api.run().result).runs[0]?.id).toBe(1);
  });

  test.each([
    ['one seed', '[ $1 != 1 ] && echo $1', { AC: 2, JE: 1 }],
    ['plain seeds too', 'exit 1', { JE: 3 }],
  ])('are not blamed by a generator that fails on %s', async (_name, generator, verdicts) => {
    const { runs } = await contest('n', generator).api.run({ seeds: '1..3', genArgs: '-x' }).result;
    expect(runs[0]?.summary.verdicts).toEqual(verdicts);
  });

  test.each([
    ['--N 30', true],
    ['--N=30', true],
    ['-x -N 10,20', true],
    ['-N 7', false],
    ['-N 5,9', false],
    ['-M 30 -constructor 1', false],
  ])('%s, where N comes out as 7, is warned of: %s', async (genArgs, warns) => {
    const events = await eventsOf(contest('n', 'echo 7').api.run({ seeds: '1', genArgs }));
    const warnings = events.flatMap((event) => (event.type === 'warning' ? event.message : []));
    expect(warnings.map((warning) => warning.includes('but seed 1 gives N = 7'))).toEqual(
      warns ? [true] : [],
    );
  });

  test.each([{ genArgs: '--add 100' }, { where: 'N > 30' }])(
    'a comparison with %o does not answer for runs on other inputs',
    async (part) => {
      const made = contest('1000');
      const seeds = '1..45';
      await made.api.run({ seeds }).result;
      await made.save('n > 30 ? 900 + (n % 2) : 1200').api.run({ seeds }).result;
      await made.api.compare({ solution: 'a.py', seeds, fresh: true, ...part }).result;
      await made.api.run({ seeds, ...part }).result;
      const steps = (await made.api.history.runs()).runs.flatMap((run) => run.againstPrevious ?? []);
      expect(steps.map(({ decision }) => decision)).toEqual(['better', 'better', 'better']);
      expect(new Set(steps.map(({ gain }) => gain)).size).toBe(1);
      expect(steps[0]?.wins).toBe(30);
    },
  );

  test('are refused where no program would get them', async () => {
    const { api } = new FakeContest(1).save('n');
    await expect(api.run({ genArgs: '-N 3' }).result).rejects.toMatchObject({ option: 'genArgs' });
    await expect(api.gen({ problem: 'n-queens', genArgs: '-N 3' }).result).rejects.toThrow(
      'no [generator] or tester',
    );
  });
});

describe('features', () => {
  async function filter({ api }: FakeContest, options = {}) {
    const operation = api.run({ seeds: '1..6', where: 'N > 4', ...options });
    const progress = (await eventsOf(operation)).filter((event) => event.type === 'cases-progress');
    const { runs } = await operation.result;
    expect(progress.at(-1)).toMatchObject({ task: 'features', done: progress[0]?.total });
    return { remembered: progress[0]?.remembered, kept: runs[0]?.results.map(({ seed }) => seed).join() };
  }

  test('are remembered for each seed and its arguments', async () => {
    const made = contest();
    expect(await filter(made)).toEqual({ remembered: 0, kept: '5,6' });
    expect(await filter(made, { seeds: '1..7' })).toEqual({ remembered: 6, kept: '5,6,7' });
    expect(await filter(made, { genArgs: '--add 1' })).toEqual({ remembered: 0, kept: '4,5,6' });
  });

  test('are measured again when a file that the generator reads has changed', async () => {
    const made = contest();
    made.write({
      'cases/p/gen.sh': 'cd "$(dirname "$0")"; sed -n "$1p" sizes.dat\n',
      'cases/p/sizes.dat': '1\n2\n3\n4\n5\n6\n',
    });
    await filter(made);
    expect((await filter(made)).remembered).toBe(6);
    made.write({ 'cases/p/sizes.dat': '1\n9\n3\n4\n5\n6\n' });
    expect(await filter(made)).toEqual({ remembered: 0, kept: '2,5,6' });
  });

  test('are not taken from a generator that ignores its seed', async () => {
    const made = contest('n', 'echo 9 $$\n');
    await filter(made);
    expect((await filter(made)).remembered).toBe(0);
  });

  test('are read by as many generators at once as jobs allows', async () => {
    const made = contest(
      'n',
      'cd "$(dirname "$0")"; mkdir busy || exit 1; sleep 0.02; rmdir busy; echo $1\n',
    );
    expect((await filter(made, { jobs: 1 })).kept).toBe('5,6');
  });
});
