// A whole stress test: search, shrink, save, and run the saved case once more for the record.
import { formatDuration } from '../../common/units.ts';
import { UserError } from '../../common/user-error.ts';
import { seedCase } from '../cases/case.ts';
import { caseOfFile } from '../cases/folder.ts';
import type { Entry } from '../entry.ts';
import type { Batch } from '../schedule/batch.ts';
import { RunAll } from '../schedule/run-all.ts';
import type { ProblemSetup } from '../workspace/problems.ts';
import { type Failure, Search, type SearchRules } from './search.ts';
import { saveFailure } from './setup.ts';
import { Shrink, shrinkerOf } from './shrink.ts';

const MIN_SHRINK_MS = 60_000;

/** May be read at any moment, for progress. */
export class Hunt {
  /** Where the failure was saved. */
  file: string | undefined;
  /** Set if the solution does not compile. */
  compilerLog: string | undefined;
  #search: Search | undefined;
  #shrink: Shrink | undefined;

  get tried(): number {
    return this.#search?.tried ?? 0;
  }

  /** As it was generated. */
  get found(): Failure | undefined {
    return this.#search?.smallest;
  }

  get smallest(): Failure | undefined {
    return this.#shrink?.smallest ?? this.found;
  }

  async play(batch: Batch, entry: Entry, problem: ProblemSetup, rules: SearchRules): Promise<void> {
    const run = await batch.rehearse(entry);
    if (!run) return;
    this.#search = new Search(run, rules);
    await batch.play(this.#search, AbortSignal.timeout(rules.durationMs));
    const { obstacle } = this.#search;
    if (obstacle?.verdict === 'UNCHECKED') {
      throw new UserError(
        'there is no answer to check the outputs against',
        'Add --reference FILE or --checker FILE.',
      );
    }
    if (obstacle?.verdict === 'JE' && !this.found)
      throw new UserError(`${obstacle.case}: ${obstacle.message}`);
    if (obstacle?.verdict === 'CE') this.compilerLog = run.buildLog;
    else if (this.tried === 0 && !batch.interrupted) {
      throw new UserError(
        `no case was judged within ${formatDuration(rules.durationMs)}`,
        'The generator or the reference may be too slow, or --where too narrow.',
      );
    }

    const shrinker = shrinkerOf(problem.rules);
    if (this.found && shrinker) {
      this.#shrink = new Shrink(run, this.found, shrinker, Math.max(rules.durationMs, MIN_SHRINK_MS));
      await batch.play(this.#shrink);
    }
    this.file = this.smallest && saveFailure(problem, this.smallest.loaded);

    const seed = this.found?.result.seed;
    const ref = this.file === undefined ? seed && seedCase(seed) : caseOfFile(this.file);
    if (!ref || batch.interrupted) return;
    await batch.play(new RunAll(await batch.enter([{ ...entry, plan: { cases: [ref], repeats: 1 } }])));
  }
}
