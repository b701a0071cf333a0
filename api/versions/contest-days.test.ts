// Random contest days against a model that knows each version's true quality.
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { Random } from '../../common/random.ts';
import { renderProblemRanking } from '../../reports/terminal/ranking.ts';
import { FROM_ROOT } from '../../reports/text/reproduce.ts';
import { FakeContest } from '../../test/support/fake-contest.ts';
import { TYPO } from '../../test/support/fake-executor.ts';

import type { RunReferenceJson } from '../../reports/json/types/parts.ts';
import type { RunOptions } from '../options/names.ts';

const DAYS = 200;
const CASES = 16;
const MODULE = 'objective = "max"\nfeatures = ["N"]\n[scorer]\nkind = "module"\npath = "scorer.mjs"\n';

/** Qualities lie 5% apart or more, and a score strays by up to 0.5%, so any case in common is clear evidence. */
function scoreOf(quality: number, n: number): number {
  return Math.round(1000 * n * 1.05 ** quality * (1 + 0.005 * Math.sin(quality * 97 + n * 13)));
}

class Day {
  readonly random: Random;
  readonly contest = new FakeContest(CASES, { problem: MODULE });
  /** By version and parameter: the true quality of each contender that has been measured. */
  readonly qualities = new Map<string, number>();
  readonly #unused: number[];
  quality = 0;
  isBroken = false;
  hasRun = false;
  scale = 1;

  constructor(seed: number) {
    this.random = new Random(seed);
    this.#unused = this.random.shuffled(Array.from({ length: 30 }, (_, index) => 2 * index));
    this.contest.executor.behaviour = ({ source, input, params, job }) => {
      // Built alone, with no parameters, it may do anything.
      if (job.asContest) return this.random.below(2) ? null : 1e9;
      const output = scoreOf(Number.parseInt(source) + Number(params.BOOST ?? 0), Number(input));
      // TILT changes the output and not its score, so that a tuning goes on and finds no gain.
      return { score: output * this.scale, output: `${output}${' '.repeat(Number(params.TILT ?? 0))}` };
    };
    this.writeScorer();
    this.edit();
  }

  writeScorer() {
    this.contest.write({
      'cases/p/scorer.mjs': `export default { score: ({ output }) => ({ verdict: 'AC', score: ${this.scale} * Number(output) }) };`,
    });
  }

  edit(isBroken = false) {
    this.quality = this.#unused.pop()!;
    this.isBroken = isBroken;
    this.contest.save(`${this.quality} # BOOST TILT ${isBroken ? TYPO : ''}`);
  }

  /** Case 1 is in every run, as a first sample is. */
  async run(options: RunOptions = {}) {
    const { runs, progress } = await this.contest.api.run(options).result;
    if (this.isBroken) return;
    this.hasRun = true;
    for (const run of runs) this.qualities.set(keyOf(run), this.quality + Number(run.params.BOOST ?? 0));
    const { rankings } = await this.contest.api.history.rankings();
    for (const { run, rank } of progress)
      expect(rankings[0]?.leaderboard.find((row) => row.run === run)?.rank).toBe(rank ?? 1);
  }

  async compare() {
    const {
      comparisons: [said],
    } = await this.contest.api.compare({ solution: 'a.py' }).result;
    const shown = (await this.contest.api.history.runs()).runs.at(-1);
    expect(shown?.againstPrevious).toMatchObject({
      decision: said?.decision,
      change: said?.change,
      interval: said?.interval,
    });
    expect(shown?.regression).toBe(said?.decision === 'worse');
    expect(await this.markdown([])).toContain(said?.sentence);
    // The base ran without parameters too.
    const base = [...this.qualities].find(([key]) => key.startsWith(said!.baseRun.version))!;
    this.qualities.set(keyOf(said!.baseRun), base[1] - (base[1] % 2));
    if (!this.isBroken) this.qualities.set(keyOf(said!.candidateRun), this.quality);
    expect(said?.decision).toBe(this.isBroken || this.quality < base[1] ? 'worse' : 'better');
  }

  async markdown(solutions: string[]) {
    return (await this.contest.api.report({ solutions, format: 'md', out: '-' }).result).text;
  }

  async step() {
    const { api } = this.contest;
    const actions = [
      () => (this.edit(), this.run()),
      () => (this.edit(), this.run({ only: ['1', `${2 + this.random.below(CASES - 1)}`, '1?'] })),
      () => (this.edit(true), this.run()),
      () => (this.edit(), this.compare()),
      () => (this.edit(), this.compare()),
      () => (this.edit(true), this.compare()),
      () => this.run({ param: { BOOST: 1 } }),
      () => api.validate({ solution: 'a.py' }).result,
      () =>
        this.isBroken ||
        api
          .tune({ solution: 'a.py', param: ['TILT=1,2'], budget: '60cases' })
          .result.then(() => this.run({ only: ['1'] })),
      () => (this.scale++, this.writeScorer(), api.rescore().result),
    ];
    await actions[this.random.below(actions.length)]!();
  }
}

function keyOf({ version, params }: Pick<RunReferenceJson, 'version' | 'params'>): string {
  return `${version} ${params.BOOST ?? ''}`;
}

test.each(Array.from({ length: DAYS }, (_, seed) => seed))(
  'on day %i, every answer names the true best',
  async (seed) => {
    const day = new Day(seed);
    const { api } = day.contest;
    await day.run();
    for (let step = 0; step < 6; step++) await day.step();

    const result = await api.history.rankings();
    const rows = result.rankings[0]!.leaderboard;
    const truth = [...day.qualities].toSorted(([, left], [, right]) => right - left).map(([key]) => key);
    expect(keyOf(rows[0]!)).toBe(truth[0]);
    expect(rows.map(keyOf)).toEqual(expect.arrayContaining(truth));

    const { version, params, relative } = rows[0]!;
    const figure = `${(100 * relative).toFixed(2)}%`;
    expect(
      stripVTControlCharacters(
        renderProblemRanking((await day.contest.session.start('history.rankings').findings)[0]!, {
          ...FROM_ROOT,
          width: 200,
        }),
      ),
    ).toMatch(new RegExp(`^1 .*${version} +${figure}`, 'm'));
    expect(await day.markdown(['a.py'])).toMatch(
      new RegExp(`^\\| 1 \\|.*\\| ${version} \\| ${figure} \\|`, 'm'),
    );
    expect((await api.run({ solution: 'a.py@best', only: ['1'] }).result).runs).toMatchObject([
      { version, params },
    ]);
    expect(await api.restore({ solution: 'a.py@best', out: 'best.py' }).result).toMatchObject({
      version,
      params,
    });
  },
);
