// Random days of a noisy solution that searches against the clock, with reruns, other limits and a machine that drifts.
import { expect, test } from 'vitest';
import { Random } from '../../common/random.ts';
import type { ComparisonJson } from '../../reports/json/types/parts.ts';
import { pageOf } from '../../reports/view/page-data.ts';
import type { Page } from '../../reports/view/page.ts';
import { analyse } from '../../reports/view/report.ts';
import { FakeContest } from '../../test/support/fake-contest.ts';
import { versionFindings } from '../queries/stored/findings.ts';
import { Scope } from '../scope/scope.ts';

const DAYS = Array.from({ length: 25 }, (_, seed) => seed);
const CASES = 40;

class Day {
  readonly random: Random;
  readonly contest = new FakeContest(CASES);
  /** For each comparison that named a winner: the versions that have run since. */
  readonly ranSince = new Map<ComparisonJson, Set<string>>();
  speed = 1;
  edits = 0;

  constructor(seed: number) {
    this.random = new Random(seed);
    this.contest.executor.behaviour = ({ source, input, job }) => {
      const [level = 0, salt = 0] = source.split(' ').map(Number);
      const n = Number(input);
      const work = (this.speed * job.limits.timeMs) / 2000;
      const score =
        level * n * work ** 0.1 * (1 + 0.01 * Math.sin(salt * n * n) + 0.003 * this.random.normal());
      return { score, output: `${score}`, cpuMs: 100, wallMs: 100 };
    };
  }

  setSpeed(speed: number) {
    this.speed = speed;
    this.contest.executor.probeMs = 10 / speed;
  }

  edit(level = 1000 + 15 * this.random.normal()) {
    this.contest.save(`${level} ${++this.edits}`);
  }

  async run(options = {}) {
    const { runs } = await this.contest.api.run(options).result;
    for (const since of this.ranSince.values()) for (const { version } of runs) since.add(version);
  }

  async compare(options = {}) {
    const { comparisons } = await this.contest.api.compare({ solution: 'a.py', ...options }).result;
    const said = comparisons[0]!;
    for (const since of this.ranSince.values()) since.add(said.baseRun.version);
    if (said.decision === 'better' || said.decision === 'worse') this.ranSince.set(said, new Set());
  }

  async play() {
    this.edit();
    await this.run();
    const actions = [
      () => (this.edit(), this.run()),
      () => (this.edit(), this.run({ where: 'N < 15' })),
      () => (this.edit(), this.compare()),
      () => (this.edit(), this.compare()),
      () => (this.edit(), this.compare({ timeLimit: '500ms' })),
      () => (this.edit(), this.compare({ jobs: 2, shuffleSeed: this.edits })),
      () => this.run(),
      async () => this.setSpeed([1, 1, 0.6, 1.5][this.random.below(4)]!),
    ];
    for (let step = 0; step < 10; step++) await actions[this.random.below(actions.length)]!();
    return this;
  }

  async order() {
    return (await this.contest.api.history.rankings()).rankings[0]!.leaderboard.map(({ version }) => version);
  }
}

/** No loser ranks above its winner, unless one of them has run since. */
async function expectDecisionsKept(day: Day) {
  const order = await day.order();
  const reversed = [...day.ranSince].filter(([{ decision, baseRun, candidateRun }, since]) => {
    const isAhead = order.indexOf(candidateRun.version) < order.indexOf(baseRun.version);
    return (
      isAhead !== (decision === 'better') && !since.has(baseRun.version) && !since.has(candidateRun.version)
    );
  });
  expect(reversed.map(([{ sentence }]) => sentence)).toEqual([]);
}

test.each(DAYS)(
  'on day %i, the ranking keeps its decisions, and a poor version does not reorder the leaders',
  async (seed) => {
    const day = await new Day(seed).play();
    await expectDecisionsKept(day);
    const before = await day.order();
    day.edit(400);
    await (seed % 2 ? day.run() : day.compare());
    expect((await day.order()).slice(0, 3)).toEqual(before.slice(0, 3));
  },
);

test.each(DAYS)(
  'on day %i, the figures agree, and a rerun on a much slower machine does not reorder the leaders',
  async (seed) => {
    const day = await new Day(seed).play();
    await expectFiguresAgree(day);
    const before = await day.order();
    day.setSpeed(0.2);
    await day.run({ solution: `a.py@${before[seed % 2]}`, ...(seed % 3 === 0 && { where: 'N > 30' }) });
    expect((await day.order()).slice(0, 3)).toEqual(before.slice(0, 3));
  },
);

/** Every change that is shown follows from the two scores beside it. */
async function expectFiguresAgree({ contest }: Day) {
  const scope = new Scope({ cwd: contest.root, env: {}, signal: new AbortController().signal, emit() {} });
  const page: Page = await scope.use(async () => pageOf(analyse(await versionFindings(scope, ['a.py']), [])));
  const [{ versions, comparisons }] = page.problems;
  expect(comparisons.length).toBeGreaterThan(0);
  for (const { base, candidate, changes } of comparisons) {
    const errors = changes.flatMap((change, at) =>
      change === null
        ? []
        : Math.abs(versions[candidate].cells[at]!.score! / versions[base].cells[at]!.score! - 1 - change),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-5);
  }
  // One edit has one size, in every row of the history and in the report.
  const steps = (await contest.api.history.runs({ limit: 100 })).runs.flatMap(
    ({ againstPrevious }) => againstPrevious ?? [],
  );
  const sizes = new Map(
    steps.map(({ baseRun, candidateRun, gain }) => [baseRun.version + candidateRun.version, gain]),
  );
  expect(steps.map(({ gain }) => gain)).toEqual(
    steps.map(({ baseRun, candidateRun }) => sizes.get(baseRun.version + candidateRun.version)),
  );
  const tail = (sentence: string) => sentence.replace(/^.*?(?= by \d|: )/, '');
  const shown = comparisons.map(({ conclusion }) => tail(conclusion.text));
  expect(shown).toContain(tail(steps.at(-1)!.sentence));
}
