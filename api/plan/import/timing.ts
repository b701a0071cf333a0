// Times a package's submissions. The problem does not exist yet, so nothing goes into the history.
import * as path from 'node:path';
import { largest } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import type { TimingBound } from '../../../import/draft.ts';
import type { Stopwatch } from '../../../import/time-limit.ts';
import { hashValue } from '../../../model/content.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { timeOn } from '../../../model/problem/rules.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import { languageOfMain } from '../../../runner/programs/build/several-files.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import type { Step, Strategy } from '../../../runner/schedule/strategy.ts';
import { readCaseFolder, toCaseRef } from '../../../runner/workspace/cases/folder.ts';
import { withoutValidators } from '../../../runner/workspace/cases/patterns.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import { type Entry, makeEntry, readSolution } from '../../../runner/workspace/solutions/entry.ts';
import { countsAs } from '../../../scorer/expectation.ts';
import { openBatch } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';

// Only a solution that uses up one limit gets the next. One that blocks is stopped by the first one's wall time.
const LIMITS_MS = [3000, 15_000, 60_000];

/** Earlier timings, which spare timing again what has not changed. */
export interface TimingMemory {
  /** A hash that changes with the cases and the tools. */
  context: string;
  earlier: Record<string, number | null>;
  /** Every timing that this conversion has used, new or remembered. */
  current: Record<string, number | null>;
}

interface TimingSetup {
  problem: ProblemSetup;
  /** Where the solutions lie. */
  folder: string;
  warn: Scope['warn'];
  sandbox?: boolean | undefined;
  memory?: TimingMemory | undefined;
}

type ResultTest = (result: ResultRecord) => boolean;

/** An interactor's verdict stands even if the solution then runs on until it is stopped, so that time is no bound. */
export function boundingTime(result: ResultRecord, limitMs: number): number {
  const ms = timeOn({ clock: 'cpu' }, result);
  return ms > limitMs || (result.verdict === 'WA' && result.exitCode === null) ? 0 : ms;
}

/** Runs the cases in their order, up to the first result for which `isLast` holds. */
class RunUntil implements Strategy<BuiltEntry> {
  finished = false;
  readonly results: ResultRecord[] = [];
  readonly #entry: BuiltEntry;
  readonly #isLast: ResultTest;
  #started = 0;

  constructor(entry: BuiltEntry, isLast: ResultTest) {
    this.#entry = entry;
    this.#isLast = isLast;
  }

  next(): Step<BuiltEntry> | undefined {
    const ref = this.#entry.plan.cases[this.#started++];
    return ref && { case: ref, repeat: 0, runs: [this.#entry] };
  }

  observe(_step: Step<BuiltEntry>, results: ResultRecord[]): void {
    this.results.push(...results);
    this.finished ||= results.some(this.#isLast);
  }
}

export class BatchStopwatch implements Stopwatch {
  readonly #scope: Scope;
  readonly #subject: TimingSetup;
  readonly #cases: CaseRef[];
  #batch: Batch | undefined;

  constructor(scope: Scope, subject: TimingSetup) {
    const { casesFolder } = subject.problem;
    this.#scope = scope;
    this.#subject = subject;
    this.#cases = readCaseFolder(casesFolder, () => undefined).cases.map((paired) =>
      toCaseRef(casesFolder, paired),
    );
  }

  slowestMs(bound: TimingBound): Promise<number | null> {
    const isStray: ResultTest = ({ verdict }) => !bound.permitted.some((own) => countsAs(verdict, own));
    return this.#remembered(bound, 0, async () => {
      const times = new Map<string, number>();
      for (const limitMs of LIMITS_MS) {
        const cases = bound.cases.filter((name) => !times.has(name));
        const results = await this.#run({ ...bound, cases }, limitMs, isStray);
        for (const result of results.filter((own) => !isStray(own)))
          times.set(result.case, boundingTime(result, limitMs));
        const strays = results.filter(isStray);
        if (strays.length === 0) return results.length === 0 ? null : largest(times.values());
        if (!strays.every((result) => result.verdict === 'TLE' && timeOn({ clock: 'cpu' }, result) > limitMs))
          break;
      }
      return null;
    });
  }

  slowestWithin(bound: TimingBound, limitMs: number): Promise<number | null> {
    const isUnfinished: ResultTest = ({ verdict }) => ['TLE', 'CE', 'JE'].includes(verdict);
    return this.#remembered(bound, limitMs, async () => {
      const results = await this.#run(bound, limitMs, isUnfinished);
      return results.some(isUnfinished)
        ? null
        : largest(results.map((result) => timeOn({ clock: 'cpu' }, result)));
    });
  }

  async #remembered(
    bound: TimingBound,
    limitMs: number,
    measure: () => Promise<number | null>,
  ): Promise<number | null> {
    const { memory, warn } = this.#subject;
    try {
      if (!memory) return await measure();
      const key = hashValue([
        memory.context,
        bound,
        limitMs,
        this.#entryOf(bound, limitMs).setup.build,
      ]).slice(0, 16);
      const known = memory.earlier[key];
      return (memory.current[key] = known === undefined ? await measure() : known);
    } catch (error) {
      this.#scope.signal.throwIfAborted();
      if (!(error instanceof UserError)) throw error;
      warn(error.message);
      return null;
    }
  }

  #entryOf({ solution: name, cases }: TimingBound, timeMs: number): Entry {
    const { workspace } = this.#scope;
    const { problem: own, folder, sandbox } = this.#subject;
    const file = path.join(folder, name);
    const language = languageOfMain(file, own.languages);
    if (!language) throw new UserError('import', `${file} is in no language that arbiter knows`);
    // The inputs' validity has no bearing on a time, and is checked by every run.
    const problem = withoutValidators({
      ...own,
      rules: { ...own.rules, limits: { ...own.rules.limits, timeMs } },
    });
    const solution = readSolution(workspace, { file, name, named: false, problem, language }, { sandbox });
    const chosen = new Set(cases);
    const plan = { cases: this.#cases.filter((ref) => chosen.has(ref.name)), repeats: 1 };
    return makeEntry(workspace, solution, { sandbox }, {}, plan);
  }

  /** Returns no results for a solution whose compiler is missing. */
  async #run(bound: TimingBound, limitMs: number, isLast: ResultTest): Promise<ResultRecord[]> {
    const scope = this.#scope;
    const entry = this.#entryOf(bound, limitMs);
    if (!this.#batch) scope.emit({ type: 'import-progress', stage: 'timing-solutions' });
    const batch = (this.#batch ??= await openBatch(scope, {
      purpose: 'run',
      options: { queue: false, jobs: scope.requestedJobs },
      entries: [entry],
    }));
    const [built] = await batch.buildUnrecorded([entry]).catch((error: unknown) => {
      if (!batch.skipped.some(({ solution }) => solution === entry.solution)) throw error;
      return [];
    });
    const strategy = built && new RunUntil(built, isLast);
    if (strategy) await batch.executeUnrecorded(strategy);
    scope.signal.throwIfAborted();
    return strategy?.results ?? [];
  }
}
