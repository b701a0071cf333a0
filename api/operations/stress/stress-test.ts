// A whole stress test: build, search, shrink, save, and run the saved case once more for the record.

import type { StressFindings } from '../../../analysis/findings.ts';
import { mapLimited } from '../../../common/async/map-limited.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { formatDuration } from '../../../common/text/units.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import { seedCase } from '../../../runner/workspace/cases/case.ts';
import { caseOfFile } from '../../../runner/workspace/cases/folder.ts';
import { testerMakesInput } from '../../../runner/workspace/cases/tools.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import type { Scope } from '../../scope/scope.ts';
import type { Failure } from './failure.ts';
import { inputFor } from './samples.ts';
import { FailureSearch, type SearchRules } from './search.ts';
import { type SavedFailure, saveFailure, saveUnjudged } from './setup.ts';
import { Shrink, shrinkerFor } from './shrink.ts';

const MIN_SHRINK_MS = 60_000;

/** The state of a stress test may be read at any moment, to show progress. */
export class StressTest {
  saved: SavedFailure | undefined;
  /** The compiler's output, if the solution does not compile. */
  compilerLog: string | undefined;
  /** The search ended for lack of time. */
  timedOut = false;
  shrinking: StressFindings['shrinking'] = 'off';
  search: FailureSearch | undefined;
  readonly #scope: Scope;
  readonly #batch: Batch;
  readonly #problem: ProblemSetup;
  readonly #rules: SearchRules;
  #shrink: Shrink | undefined;

  constructor(scope: Scope, batch: Batch, problem: ProblemSetup, rules: SearchRules) {
    this.#scope = scope;
    this.#batch = batch;
    this.#problem = problem;
    this.#rules = rules;
  }

  get tried(): number {
    return this.search?.tried ?? 0;
  }

  /** The failure as it was generated. */
  get found(): Failure | undefined {
    return this.search?.smallest;
  }

  get smallest(): Failure | undefined {
    return this.#shrink?.smallest ?? this.found;
  }

  async run(entry: Entry): Promise<void> {
    const batch = this.#batch;
    try {
      await this.#findAndShrink(entry);
    } catch (error) {
      // What was found before an interruption is still saved.
      if (error !== this.#scope.signal.reason) throw error;
    }
    if (this.found && batch.interrupted) this.shrinking = 'interrupted';
    const { found, smallest } = this;
    const saved = (this.saved =
      found && smallest && saveFailure(this.#problem, smallest.loaded, found.loaded));
    const seed = found?.result.seed;
    const cases = saved
      ? [saved.file, saved.original ?? []].flat().map(caseOfFile)
      : seed
        ? [seedCase(seed, this.#problem.rules.genArgs)]
        : [];
    if (cases.length === 0 || batch.interrupted) return;
    await batch.execute(new RunAll(await batch.addRuns([{ ...entry, plan: { cases, repeats: 1 } }])));
  }

  async #findAndShrink(entry: Entry): Promise<void> {
    const [run] = await this.#batch.buildUnrecorded([entry]);
    if (!run) return;
    await this.#buildTools();
    const search = (this.search = new FailureSearch(run, this.#rules, this.#scope.warn));
    const timeUp = AbortSignal.timeout(this.#rules.durationMs);
    await this.#batch.executeUnrecorded(search, timeUp);
    this.timedOut = timeUp.aborted && !this.found;
    this.#explainObstacle(search, run);
    await this.#checkGenerator(search);
    if (!this.found || !this.#rules.shrinks || (await this.#shrinkFailure(run, this.found))) return;
    search.extend();
    await this.#batch.executeUnrecorded(search, timeUp);
  }

  /** Builds the tools before the search's clock starts. */
  async #buildTools(): Promise<void> {
    const { rules, contents } = this.#problem;
    const tools = [rules.generator, rules.validator, rules.reference].filter((tool) => tool !== null);
    const { toolbox } = await this.#scope.localMachine();
    await mapLimited(tools, this.#batch.slots, (tool) => toolbox.prepare(tool, contents, this.#scope.signal));
  }

  #explainObstacle(search: FailureSearch, run: BuiltEntry): void {
    const { result: obstacle, loaded } = search.obstacle ?? {};
    if (obstacle?.verdict === 'UNCHECKED')
      throw new UserError('cases', obstacle.message, 'Add --reference FILE, to give the answers.');
    if (obstacle?.verdict === 'JE' && !this.found) {
      const hasInput = loaded?.input.bytes.length && !testerMakesInput(this.#problem.rules);
      const hint = hasInput ? `Its input is in ${saveUnjudged(this.#scope.workspace, loaded)}` : undefined;
      throw new UserError('cases', `${obstacle.case}: ${obstacle.message}`, hint);
    }
    if (obstacle?.verdict === 'CE') this.compilerLog = run.buildLog;
    else if (this.tried === 0 && !this.#batch.interrupted) {
      throw new UserError(
        'cases',
        `no case was judged within ${formatDuration(this.#rules.durationMs)}`,
        'The generator or the reference may be too slow, or --where too narrow.',
      );
    }
  }

  async #checkGenerator({ variety, first }: FailureSearch): Promise<void> {
    variety.check();
    if (first?.seed && this.#problem.rules.generator)
      variety.compare(first, await inputFor(this.#scope, this.#problem, first.seed));
  }

  /** Returns false if there is no way to shrink the failure. */
  async #shrinkFailure(run: BuiltEntry, found: Failure): Promise<boolean> {
    const problem = this.#problem;
    if (testerMakesInput(problem.rules)) return false;
    const shrinker = await shrinkerFor(this.#scope, problem, found);
    if (!shrinker) {
      this.shrinking = 'unknown-layout';
      return false;
    }
    const timeUp = AbortSignal.timeout(Math.max(this.#rules.durationMs, MIN_SHRINK_MS));
    this.#shrink = new Shrink(this.#batch, run, found, shrinker, timeUp);
    await this.#shrink.run();
    this.shrinking = timeUp.aborted ? 'timed-out' : 'finished';
    return true;
  }
}
