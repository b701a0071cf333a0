// Loads a step's case, has it judged, and completes its results.
import { shortenPaths } from '../../../common/text/paths.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import { largeCaseReader } from '../../history/large-cases.ts';
import type { BuiltEntry } from '../../history/write-runs.ts';
import type { ToolRunner } from '../../programs/tools/toolbox.ts';
import { Spool } from '../../system/spool.ts';
import {
  type LargeCaseReader,
  loadCase,
  type LoadedCase,
  needsTesterForFeatures,
} from '../../workspace/cases/case.ts';
import { caseSourceOf } from '../../workspace/solutions/entry.ts';
import type { BatchOptions } from '../batch-options.ts';
import type { PendingResult } from '../recorder.ts';
import type { Step } from '../strategy.ts';
import { performStep } from './perform.ts';

export class StepPerformer {
  readonly #options: BatchOptions;
  readonly #readLarge: LargeCaseReader;
  #lastLoad: { ref: CaseRef; signal: AbortSignal; loaded: Promise<LoadedCase> } | undefined;

  constructor(options: BatchOptions) {
    this.#options = options;
    this.#readLarge = largeCaseReader(options.history.blobs, options.workspace.buildsFolder);
  }

  /** A step that will be recorded has a `spool`. Its large files then go to the history, and never into memory. */
  async perform<R extends BuiltEntry>(
    step: Step<R>,
    signal: AbortSignal,
    spool?: Spool,
  ): Promise<{ finished: PendingResult<R>[]; results: ResultRecord[]; loaded: LoadedCase }> {
    const { executor, workspace } = this.#options;
    const loaded = await this.#load(step, signal, spool && this.#readLarge);
    const finished = await performStep(step, loaded, executor, signal, spool);
    const results = finished.map(({ record }) => record);
    for (const result of results)
      if (result.verdict === 'JE') result.message = shortenPaths(workspace.cwd, result.message);
    const [run] = step.runs;
    if (!run || !needsTesterForFeatures(run.setup.rules, step.case)) return { finished, results, loaded };
    const { featuresOfStep } = await import('./tester-features.ts');
    const features = await featuresOfStep(finished, step.case, loaded, caseSourceOf(workspace.root, run), {
      ...this.#options,
      signal,
    });
    for (const result of results) result.features = features;
    return { finished, results, loaded: { ...loaded, features } };
  }

  /** Loads the step's case. The last one is cached, as solutions take each case in turn. */
  #load(
    { case: ref, runs: [run] }: Step<BuiltEntry>,
    signal: AbortSignal,
    readLarge?: LargeCaseReader,
  ): Promise<LoadedCase> {
    if (!run) throw new Error('a step needs a run');
    if (this.#lastLoad?.ref === ref && this.#lastLoad.signal === signal) return this.#lastLoad.loaded;
    const { workspace, toolbox, executor } = this.#options;
    // With more steps under way than slots, generators wait their turn as solutions do.
    const maxSupervisors = executor.capacity > executor.slots ? executor.slots : undefined;
    const tools: ToolRunner = {
      run: (tool, call, ...rest) => toolbox.run(tool, { ...call, maxSupervisors }, ...rest),
    };
    this.#lastLoad = {
      ref,
      signal,
      loaded: loadCase(ref, caseSourceOf(workspace.root, run), tools, signal, readLarge),
    };
    return this.#lastLoad.loaded;
  }
}
