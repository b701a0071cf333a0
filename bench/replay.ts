// Plays real contests edit by edit through the API, with the fake executor giving each version's published scores,
// and ends each with `best`. Usage: tsx bench/replay.ts FOLDER [EDITS] [PATTERN] [plain|flipped|fresh]
// Each contest whose name matches is played in as many case orders as it takes to reach that many edits.
// - flipped: each edit's change on each case has a random sign, so every winner is a false one.
// - fresh: nothing is reused, which bounds the cost for a solution whose scores vary from run to run.
import * as fs from 'node:fs';
import { DEFAULT_MARGINS } from '../analysis/comparison/comparison.ts';
import type { Score } from '../analysis/objective.ts';
import type { Decision } from '../analysis/statistics/decision.ts';
import { mean } from '../analysis/statistics/numbers.ts';
import type { Arbiter } from '../api/arbiter.ts';
import { arbiterOf } from '../api/session/open.ts';
import { Session } from '../api/session/session.ts';
import { Random } from '../common/random.ts';
import { FakeExecutor } from '../test/support/fake-executor.ts';
import { readContests, type RealContest, trueChange, trueRelatives } from './real-scores.ts';
import { Scratch } from './support.ts';

const SOLUTION = 'solutions/p/a.py';
const CLOSE_TO_BEST = 0.005;

const [folder, edits = '200', pattern = '', mode = 'plain'] = process.argv.slice(2);
if (folder === undefined)
  throw new Error('usage: tsx bench/replay.ts FOLDER [EDITS] [PATTERN] [plain|flipped|fresh]');

/** By column. Costs are solution runs over versions × seeds, and the rest are shares of the edits or the replays. */
type Figures = Record<string, number>;

interface Played {
  decision: Decision;
  truth: number;
}

function shareOf(played: Played[], holds: (edit: Played) => boolean): number {
  return played.filter(holds).length / played.length;
}

function open(scratch: Scratch, scoreOf: (version: number, seed: number) => Score): [Arbiter, FakeExecutor] {
  fs.rmSync(scratch.path('.arbiter'), { recursive: true, force: true });
  const executor = new FakeExecutor(({ source, input }) => {
    const score = scoreOf(Number.parseInt(source), Number(input));
    // As long as a marathon's case, so that only running it again can show that the machine does not matter to it.
    return score === null ? null : { score, output: `${score}`, cpuMs: 1000, wallMs: 1000 };
  });
  return [arbiterOf(new Session({ cwd: scratch.root, env: {}, executor })), executor];
}

async function replay(contest: RealContest, scratch: Scratch, shuffleSeed: number): Promise<Figures> {
  const { scores } = contest;
  const [arbiter, executor] = open(scratch, (version, seed) => scores[version]?.[seed] ?? null);
  scratch.write(SOLUTION, '0');
  const versions = [(await arbiter.run({ only: ['0'] }).result).runs[0]?.version];
  const played: Played[] = [];
  for (let version = 1; version < scores.length; version++) {
    scratch.write(SOLUTION, `${version}`);
    const [comparison] = (
      await arbiter.compare({ solution: SOLUTION, shuffleSeed, fresh: mode === 'fresh' }).result
    ).comparisons;
    versions.push(comparison?.candidateRun.version);
    played.push({
      decision: comparison?.decision ?? 'undecided',
      truth: trueChange(contest, version - 1, version),
    });
  }
  const relatives = trueRelatives(contest);
  const misses = (version: string | undefined): number =>
    Number(1 - (relatives[versions.indexOf(version)] ?? 0) / Math.max(...relatives) > CLOSE_TO_BEST);
  const costSoFar = (): number => executor.calls.length / scores.flat().length;
  const cost = costSoFar();
  const unraced = (await arbiter.history.rankings()).rankings[0]?.leaderboard[0]?.version;
  const raced = await arbiter.best({ shuffleSeed }).result;
  return {
    Cost: cost,
    'Cost with best': costSoFar(),
    Decided: shareOf(played, ({ decision }) => decision !== 'undecided'),
    'Wrong direction': shareOf(
      played,
      ({ decision, truth }) => (decision === 'better' && truth <= 0) || (decision === 'worse' && truth >= 0),
    ),
    'False "same"': shareOf(
      played,
      ({ decision, truth }) => decision === 'same' && Math.abs(truth) > DEFAULT_MARGINS.score,
    ),
    '@best misses': misses(unraced),
    'Misses after best': misses(raced.version),
  };
}

/** Each edit by itself, with the two versions' scores swapped on a random half of the cases. */
async function replayFlipped(
  { scores }: RealContest,
  scratch: Scratch,
  shuffleSeed: number,
): Promise<Figures> {
  const random = new Random(shuffleSeed + 1);
  const winners: number[] = [];
  for (let edit = 1; edit < scores.length; edit++) {
    const isSwapped = (scores[0] ?? []).map(() => random.next() < 0.5);
    const [arbiter] = open(
      scratch,
      (side, seed) => scores[edit - 1 + (isSwapped[seed] ? 1 - side : side)]?.[seed] ?? null,
    );
    scratch.write(SOLUTION, '0');
    scratch.write('solutions/p/b.py', '1');
    const [comparison] = (await arbiter.compare({ solutions: ['a.py', 'b.py'], shuffleSeed }).result)
      .comparisons;
    winners.push(Number(comparison?.decision === 'better' || comparison?.decision === 'worse'));
  }
  return { 'False winners': mean(winners) };
}

function meanOf(all: Figures[]): Figures {
  return Object.fromEntries(
    Object.keys(all[0] ?? {}).map((name) => [name, mean(all.map((figures) => figures[name] ?? 0))]),
  );
}

function print(name: string, figures: Figures): void {
  const cells = Object.entries(figures).map(([column, value]) =>
    column.startsWith('Cost') ? value.toFixed(3) : `${(100 * value).toFixed(2)}%`,
  );
  console.log(`| ${[name, ...cells].join(' | ')} |`);
}

const results: Figures[] = [];
const everyReplay: Figures[] = [];
for (const contest of readContests(folder).filter(({ name }) => new RegExp(pattern).test(name))) {
  const scratch = new Scratch();
  scratch.write(
    'cases/p/problem.toml',
    `objective = "${contest.direction}"\n[scorer]\nkind = "score-line"\ncommand = ["cat"]\n`,
  );
  for (const seed of contest.scores[0]?.keys() ?? []) scratch.write(`cases/p/${seed}.in`, `${seed}\n`);
  const replays: Figures[] = [];
  for (let order = 0; order * (contest.scores.length - 1) < Number(edits); order++)
    replays.push(await (mode === 'flipped' ? replayFlipped : replay)(contest, scratch, order));
  const columns = Object.keys(meanOf(replays));
  if (results.push(meanOf(replays)) === 1)
    console.log(`| Contest | ${columns.join(' | ')} |\n| --- |${' --: |'.repeat(columns.length)}`);
  everyReplay.push(...replays);
  print(`${contest.name} (${replays.length})`, meanOf(replays));
}
print('Mean over contests', meanOf(results));
print(`Mean over all ${everyReplay.length} replays`, meanOf(everyReplay));
