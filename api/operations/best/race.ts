// Runs the rounds of `best` in one batch, and ranks the history again after each.
import type { BestFindings } from '../../../analysis/findings.ts';
import { nextCasesToRun } from '../../../analysis/ranking/race.ts';
import { rank, type Ranking } from '../../../analysis/ranking/ranking.ts';
import { MIN_SAMPLES } from '../../../analysis/statistics/confidence-sequence.ts';
import { unseededRandom } from '../../../common/random.ts';
import { contenderKey } from '../../../model/identity.ts';
import type { BriefResult, RunHeader } from '../../../model/runs/records.ts';
import type { Budget } from '../../../model/runs/tuning.ts';
import { leaderboardJson } from '../../../reports/json/rankings.ts';
import { briefResultReader } from '../../../runner/history/results/read-brief.ts';
import { Batch } from '../../../runner/schedule/batch.ts';
import type { Run, Step } from '../../../runner/schedule/strategy.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import { Scope } from '../../scope/scope.ts';
import { scoreTableOf } from '../../versions/compare-versions.ts';
import type { ProblemHistory } from '../../versions/problem-history.ts';
import type { RacePlan } from './plan.ts';

type RaceEnd = BestFindings['stopReason'];

export interface RaceRules {
  margin: number | undefined;
  budget: Budget | undefined;
}

export class Race {
  /** How many cases the race has run. */
  spent = 0;
  readonly #scope: Scope;
  readonly #plan: RacePlan;
  readonly #batch: Batch;
  readonly #rules: RaceRules;
  readonly #timeUp: AbortSignal | undefined;
  /** The race's runs, by `contenderKey`. */
  readonly #runs = new Map<string, Run>();
  readonly #ran = new Map<string, Set<string>>();
  readonly #read: (run: RunHeader) => BriefResult[];
  // Not seeded: who goes first must not be the same each time that two programs meet.
  readonly #random = unseededRandom();
  #isOverBudget = false;

  constructor(scope: Scope, plan: RacePlan, batch: Batch, rules: RaceRules) {
    this.#scope = scope;
    this.#plan = plan;
    this.#batch = batch;
    this.#rules = rules;
    this.#timeUp =
      rules.budget?.unit === 'ms' ? AbortSignal.timeout(Math.ceil(rules.budget.amount)) : undefined;
    this.#read = briefResultReader(scope.history);
  }

  async run(): Promise<{ history: ProblemHistory; ranking: Ranking; end: RaceEnd }> {
    const order = this.#plan.cases.map(({ name }) => name);
    const newcomers = await this.#batch.addRuns(
      this.#plan.unrecorded.map((solution) => this.#plan.entryOf(solution)),
    );
    for (const run of newcomers) this.#runs.set(contenderKey({ ...run, version: run.version.hash }), run);
    await this.#play(
      new Map([...this.#runs.keys()].map((key) => [key, new Set(order.slice(0, MIN_SAMPLES))])),
    );
    let isThorough: boolean | undefined;
    for (;;) {
      const history = this.#plan.readHistory();
      const table = scoreTableOf(this.#scope, history, this.#read);
      const ranking = rank(table, { margin: this.#rules.margin, cases: order.length });
      // Whoever asks when the order is clear already wants it settled.
      const needs = ranking.rivals.map(({ toRun }) => toRun).filter((toRun) => toRun !== 'nobody');
      isThorough ??= needs.length > 0 && needs.every((toRun) => toRun === 'optional');
      const round = nextCasesToRun(table, ranking, { order, ran: this.#ran, isThorough });
      const end = this.#endOf(round.size === 0, ranking);
      if (end) return { history, ranking, end };
      const [leader, ...others] = leaderboardJson(ranking);
      const contenders = others.filter(({ rival }) => rival);
      if (leader) this.#scope.emit({ type: 'race-round', leader, rivals: ranking.rivals.length, contenders });
      await this.#enter([...round.keys()].map(({ run }) => run));
      await this.#play(new Map([...round].map(([{ run }, names]) => [contenderKey(run), names])));
    }
  }

  #endOf(isOver: boolean, { rivals }: Ranking): RaceEnd | undefined {
    if (this.#batch.interrupted) return 'interrupted';
    if (isOver && rivals.length === 0) return 'settled';
    if (isOver) return rivals.some(({ toRun }) => toRun === 'optional') ? 'futile' : 'no-cases';
    return this.#isOverBudget || this.#timeUp?.aborted ? 'budget' : undefined;
  }

  /** Builds the contenders that have not run in this race yet. */
  async #enter(contenders: RunHeader[]): Promise<void> {
    const added = contenders.filter((run) => !this.#runs.has(contenderKey(run)));
    const entries: Entry[] = [];
    for (const run of added) entries.push(this.#plan.entryOf(await this.#plan.solutionOf(run)));
    const runs = await this.#batch.addRuns(entries);
    for (const [index, contender] of added.entries())
      if (runs[index]) this.#runs.set(contenderKey(contender), runs[index]);
  }

  /** Plans a round case by case, so that it is fair to all even if the budget cuts it short. */
  *#steps(round: Map<string, Set<string>>): Generator<Step, undefined> {
    const { budget } = this.#rules;
    let planned = this.spent;
    for (const ref of this.#plan.cases) {
      const keys = [...round.keys()].filter((key) => round.get(key)?.has(ref.name));
      const runs = this.#random.shuffled(keys.flatMap((key) => this.#runs.get(key) ?? []));
      if (runs.length === 0) continue;
      planned += runs.length;
      this.#isOverBudget = budget?.unit === 'cases' && planned > budget.amount;
      if (this.#isOverBudget) return;
      for (const key of keys) this.#ran.set(key, (this.#ran.get(key) ?? new Set()).add(ref.name));
      yield { case: ref, repeat: 0, runs };
    }
  }

  #play(round: Map<string, Set<string>>): Promise<void> {
    const steps = this.#steps(round);
    const observe = ({ runs }: Step): void => void (this.spent += runs.length);
    return this.#batch.execute({ next: () => steps.next().value, observe, finished: false }, this.#timeUp);
  }
}
