// The `Arbiter` that `openArbiter` gives. Each operation's code is loaded only when it is called.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import type { Archive } from '../../reports/text/stored-text.ts';
import type { Executor } from '../../runner/judge/executor.ts';
import { isFolder } from '../../runner/system/files.ts';
import type { Variables } from '../../runner/system/host.ts';
import { type Checked, checkOptions } from '../options/check-options.ts';
import { archiveOf } from '../queries/archive.ts';
import type { Arbiter, Controls } from '../types/arbiter.ts';
import type { OperationName } from '../types/events.ts';
import { forCaller, RunningOperation } from './operation.ts';
import { Scope, type ScopeSetup } from './scope.ts';

export interface CoreOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  executor?: Executor | undefined;
}

type Perform<Options, Result> = (scope: Scope, options: Checked<Options>) => Result | Promise<Result>;
type Loader<Options, Result> = () => Promise<Perform<Options, Result>>;
type Start<Options, Result> = (options?: Options, controls?: CoreControls) => RunningOperation<Result>;

/** What the package's own front ends may add to a caller's. */
export type CoreControls = Controls & Pick<ScopeSetup, 'onPlanned' | 'omitsRuns' | 'embeddedIn'>;

function defined(env: Record<string, string | undefined>): Variables {
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

export class Core implements Arbiter {
  readonly #setup: Pick<ScopeSetup, 'cwd' | 'env' | 'executor'>;
  readonly #closing = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();

  readonly run = this.#operation('run', async () => (await import('../operations/run/index.ts')).run);
  readonly validate = this.#operation(
    'validate',
    async () => (await import('../operations/validate/index.ts')).validate,
  );
  readonly bundle = this.#operation('bundle', async () => (await import('../operations/bundle.ts')).bundle);
  readonly compare = this.#operation(
    'compare',
    async () => (await import('../operations/compare/index.ts')).compare,
  );
  readonly best = this.#operation('best', async () => (await import('../operations/best/index.ts')).best);
  readonly tune = this.#operation('tune', async () => (await import('../operations/tune/index.ts')).tune);
  readonly baseline = this.#operation(
    'baseline',
    async () => (await import('../operations/baseline.ts')).saveBaselines,
  );
  readonly check = this.#operation('check', async () => (await import('../operations/check/index.ts')).check);
  readonly stress = this.#operation(
    'stress',
    async () => (await import('../operations/stress/index.ts')).stress,
  );
  readonly score = this.#operation('score', async () => (await import('../operations/score.ts')).score);
  readonly gen = this.#operation('gen', async () => (await import('../operations/gen.ts')).gen);
  readonly diff = this.#operation('diff', async () => (await import('../operations/diff.ts')).diff);
  readonly restore = this.#operation(
    'restore',
    async () => (await import('../operations/restore.ts')).restore,
  );
  readonly annotate = this.#operation(
    'annotate',
    async () => (await import('../operations/annotate.ts')).annotate,
  );
  readonly forget = this.#operation('forget', async () => (await import('../operations/annotate.ts')).forget);
  readonly rescore = this.#operation(
    'rescore',
    async () => (await import('../operations/rescore.ts')).rescore,
  );
  readonly report = this.#operation(
    'report',
    async () => (await import('../operations/report/index.ts')).report,
  );
  readonly view = this.#operation('view', async () => (await import('../operations/view.ts')).view);
  readonly init = this.#operation('init', async () => (await import('../operations/init.ts')).init);
  readonly import = this.#operation(
    'import',
    async () => (await import('../operations/import/index.ts')).importProblem,
  );
  readonly add = this.#operation('add', async () => (await import('../operations/add.ts')).addCase);
  readonly listen = this.#operation('listen', async () => (await import('../operations/listen.ts')).listen);
  readonly worker = this.#operation('worker', async () => (await import('../operations/worker.ts')).serve);
  readonly doctor = this.#operation(
    'doctor',
    async () => (await import('../operations/doctor/index.ts')).doctor,
  );
  readonly clean = this.#operation('clean', async () => (await import('../operations/clean.ts')).clean);

  readonly history = {
    runs: this.#query(async () => (await import('../queries/runs.ts')).queryRuns),
    rankings: this.#query(async () => (await import('../queries/rankings.ts')).queryRankings),
    results: this.#query(async () => (await import('../queries/results.ts')).queryResults),
    case: this.#query(async () => (await import('../queries/results.ts')).queryCase),
    artefact: this.#query(async () => (await import('../queries/results.ts')).queryArtefact),
  };

  /** For a watched comparison. */
  readonly beforeCompare = this.#operation(
    'run',
    async () => (await import('../operations/watch/before-compare.ts')).beforeCompare,
  );

  /** What shell completion offers. */
  readonly names = this.#query(async () => (await import('../options/names.ts')).queryNames);

  constructor({ cwd, env, executor }: CoreOptions) {
    const folder = path.resolve(cwd);
    if (!isFolder(folder)) throw optionError('cwd', `there is no folder ${folder}`);
    // As after a change of directory, so that a workspace has the same paths however it is reached.
    this.#setup = { cwd: fs.realpathSync(folder), env: defined(env), executor };
  }

  /** Gives `work` access to stored inputs and outputs, for rendering a result's details. */
  withArchive<T>(work: (archive: Archive) => T): Promise<T> {
    return this.inspect((scope) => work(archiveOf(scope)));
  }

  /** Runs `work` in a scope of its own, which emits nothing. */
  async inspect<T>(work: (scope: Scope) => T | Promise<T>): Promise<T> {
    try {
      return await new Scope({ ...this.#setup, signal: this.#closing.signal, emit: () => {} }).use(work);
    } catch (error) {
      throw forCaller(error, this.#setup.cwd);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort(new UserError('cancelled', 'this arbiter has been closed'));
    await Promise.allSettled(this.#underWay);
  }

  #operation<Options extends object, Result>(
    name: OperationName,
    load: Loader<Options, Result>,
  ): Start<Options, Result> {
    return (options, { signal, ...controls } = {}) => {
      const signals = signal ? [signal, this.#closing.signal] : [this.#closing.signal];
      const setup = { ...controls, ...this.#setup, signal: AbortSignal.any(signals) };
      const operation = new RunningOperation<Result>(name, setup, async (scope) => {
        const perform = await load();
        const checked = checkOptions(options);
        if ('jobs' in checked) scope.requestedJobs = Number(checked.jobs);
        return perform(scope, checked);
      });
      const settled: Promise<unknown> = operation.result
        .catch(() => {})
        .then(() => this.#underWay.delete(settled));
      this.#underWay.add(settled);
      return operation;
    };
  }

  #query<Options extends object, Result>(
    load: Loader<Options, Result>,
  ): (options?: Options) => Promise<Result> {
    return (options) => this.inspect(async (scope) => (await load())(scope, checkOptions(options)));
  }
}
