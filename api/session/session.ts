// An open workspace. The package's own front ends use all of it, and scripts the part that `Arbiter` declares.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import type { RunDocument } from '../../reports/json/types/documents.ts';
import type { Archive } from '../../reports/text/stored-text.ts';
import type { Executor } from '../../runner/judge/executor.ts';
import { isFolder } from '../../runner/system/files.ts';
import type { Controls } from '../arbiter.ts';
import { type DocumentOf, type FindingsOf, type OperationModule, OPERATIONS } from '../operations/index.ts';
import type { BeforeCompare } from '../operations/watch/before-compare.ts';
import { type Checked, checkOptions, type OperationName, type OptionsOf } from '../options/index.ts';
import { archiveOf } from '../queries/stored/archive.ts';
import { forCaller, Scope, type ScopeSetup } from '../scope/scope.ts';
import { RunningOperation } from './operation.ts';
import type * as Queries from '../queries/index.ts';

export interface SessionOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  executor?: Executor | undefined;
}

export type SessionControls = Controls & Pick<ScopeSetup, 'onPlanned' | 'awaitTurn' | 'embeddedIn'>;
export type Started<Name extends OperationName> = RunningOperation<FindingsOf<Name>, DocumentOf<Name>>;

type QueryName = keyof typeof Queries;
type QueryArguments<Name extends QueryName> =
  Parameters<(typeof Queries)[Name]> extends [Scope, ...infer Rest] ? Rest : [];
type QueryAnswer<Name extends QueryName> = Awaited<ReturnType<(typeof Queries)[Name]>>;

export class Session {
  readonly #setup: Pick<ScopeSetup, 'cwd' | 'env' | 'executor'>;
  readonly #closing = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();

  constructor({ cwd, env, executor }: SessionOptions) {
    const folder = path.resolve(cwd);
    if (!isFolder(folder))
      throw new UserError('invalid-option', `there is no folder ${folder}`, undefined, 'cwd');
    const defined = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
    // As after a change of directory, so that a workspace has the same paths however it is reached.
    this.#setup = { cwd: fs.realpathSync(folder), env: Object.fromEntries(defined), executor };
  }

  start<Name extends OperationName>(
    name: Name,
    options?: OptionsOf<Name>,
    controls?: SessionControls,
  ): Started<Name> {
    return this.#start(name, OPERATIONS[name] as never, options, controls);
  }

  /** What a watched comparison runs first, on each save. It takes the comparison's options. */
  startBeforeCompare(
    options: OptionsOf<'compare'>,
    controls: SessionControls,
  ): RunningOperation<BeforeCompare, RunDocument> {
    return this.#start<'compare', BeforeCompare, RunDocument>(
      'compare',
      () => import('../operations/watch/before-compare.ts'),
      options,
      controls,
      'run',
    );
  }

  /** Yields at once, and then after each save of a file that the operation depends on, until `signal` aborts. */
  async *watch(
    name: 'run' | 'compare',
    options: object,
    signal: AbortSignal,
  ): AsyncGenerator<SessionControls & { signal: AbortSignal }> {
    const checked = checkOptions(name, options);
    const { likelyTargets, watchRounds } = await import('../operations/watch/index.ts');
    const [root, likely] = await this.#inScope(
      (scope) => [scope.workspace.root, likelyTargets(scope, checked)] as const,
    );
    yield* watchRounds(root, likely, checked, signal);
  }

  /** Answers one of the questions in `queries/index.ts`, which emit no events. */
  async ask<Name extends QueryName>(name: Name, ...given: QueryArguments<Name>): Promise<QueryAnswer<Name>> {
    const query = (await import('../queries/index.ts'))[name] as (
      scope: Scope,
      ...given: unknown[]
    ) => QueryAnswer<Name>;
    return this.#inScope((scope) => query(scope, ...given));
  }

  /** Lets a renderer read the stored inputs and outputs that findings refer to. */
  withArchive<T>(render: (archive: Archive) => T): Promise<T> {
    return this.#inScope((scope) => render(archiveOf(scope)));
  }

  async close(): Promise<void> {
    this.#closing.abort(new UserError('cancelled', 'this arbiter has been closed'));
    await Promise.allSettled(this.#underWay);
  }

  async #inScope<T>(work: (scope: Scope) => T | Promise<T>): Promise<T> {
    try {
      return await new Scope({ ...this.#setup, signal: this.#closing.signal, emit: () => {} }).use(work);
    } catch (error) {
      throw forCaller(error, this.#setup.cwd);
    }
  }

  #start<Name extends OperationName, Findings, Result>(
    name: Name,
    load: () => Promise<OperationModule<Checked<Name>, Findings, Result>>,
    options: object | undefined,
    { signal, ...controls }: SessionControls = {},
    announced: OperationName = name,
  ): RunningOperation<Findings, Result> {
    const signals = signal ? [signal, this.#closing.signal] : [this.#closing.signal];
    const setup = { ...controls, ...this.#setup, signal: AbortSignal.any(signals) };
    const operation = new RunningOperation(announced, setup, async (scope) => {
      const checked = checkOptions(name, options);
      if ('jobs' in checked) scope.requestedJobs = Number(checked.jobs);
      const module = await load();
      const findings = await module.perform(scope, checked);
      return { findings, toJson: () => module.toJson?.(findings) ?? (findings as unknown as Result) };
    });
    const settled: Promise<unknown> = operation.findings
      .catch(() => {})
      .then(() => this.#underWay.delete(settled));
    this.#underWay.add(settled);
    return operation;
  }
}
