import type { Bytes } from '../../../common/bytes.ts';
import { sum } from '../../../common/collections.ts';
import type { BuildSpec } from '../../../model/build-spec.ts';
import { type Contents, hashValue, lazyBytesOf } from '../../../model/content.ts';
import { type ScorerSpec, toolsOf } from '../../../model/problem/tool-spec.ts';
import {
  caseFilesOf,
  caseHashesOf,
  type Executor,
  type Job,
  type JobResult,
  skippedJob,
} from '../../judge/executor.ts';
import { judgedAs, scoreOutput } from '../../judge/scoring.ts';
import { Builder } from '../../programs/build/builder.ts';
import { needsCargo, portableBuild } from '../../programs/build/cargo/prebuilt.ts';
import { readExecutable } from '../../programs/build/executable.ts';
import { firstError } from '../../programs/build/log.ts';
import type { BuildResult } from '../../programs/build/result.ts';
import { ToolCompileError, type ToolRunner } from '../../programs/tools/toolbox.ts';
import { thisMachine } from '../../system/machine.ts';
import { type PackedTemplate, packTemplate } from '../job-template.ts';
import type { QueuedJob } from '../messages.ts';
import type { QueueAddress } from '../redis/address.ts';
import { Connection, redisError } from '../redis/connection.ts';
import { whyNotBuilt } from './differences.ts';
import { Prebuilder } from './prebuilder.ts';
import { MAX_ATTEMPTS, WorkerPool, type WorkerPoolOptions } from './worker-pool.ts';

export interface QueueOptions extends WorkerPoolOptions {
  address: QueueAddress;
  /** The largest number of groups to run at once. */
  jobs: number | undefined;
  toolbox: ToolRunner;
  /** Opens the builder of this machine. */
  openBuilder: () => Promise<Builder>;
}

/** No sandbox can contain a scorer module, which runs in arbiter's process, so workers never get one. */
function isScoredHere(scorer: ScorerSpec): boolean {
  return scorer.kind === 'module';
}

export class QueueExecutor implements Executor {
  readonly conditions = ['queue'];
  readonly isRemote = true;
  readonly #pool: WorkerPool;
  readonly #options: QueueOptions;
  readonly #prebuilder: Prebuilder;
  readonly #packed = new WeakMap<BuildSpec, { scorer: ScorerSpec; template: PackedTemplate }>();
  /** The compiler's log for each template that builds on no worker. */
  readonly #failures = new Map<string, string>();

  private constructor(pool: WorkerPool, options: QueueOptions) {
    this.#pool = pool;
    this.#options = options;
    this.#prebuilder = new Prebuilder(options.openBuilder);
  }

  static async open(options: QueueOptions): Promise<QueueExecutor> {
    const pool = new WorkerPool(await Connection.open(options.address), options);
    try {
      await pool.open();
    } catch (error) {
      await pool.close();
      throw redisError(options.address, error);
    }
    return new QueueExecutor(pool, options);
  }

  get slots(): number {
    return this.#capped(this.#pool.present.map(({ presence }) => presence.slots));
  }

  get capacity(): number {
    return this.#capped(this.#pool.present.map(({ capacity }) => capacity));
  }

  /** The processors of the workers that are connected. */
  get processors(): string[] {
    return this.#pool.present.map(({ machine }) => machine.cpu);
  }

  get machines(): string[] {
    return this.#pool.present.map(({ machine }) => machine.id);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async build(
    spec: BuildSpec,
    scorer: ScorerSpec,
    contents: Contents,
    signal: AbortSignal,
  ): Promise<BuildResult> {
    const here = await this.#prebuild(spec, scorer, contents, signal);
    const template = this.#templateFor(spec, scorer, contents);
    if (here?.status === 'failed') {
      this.#failures.set(template.hash, here.log);
      return here;
    }
    const answers = await this.#pool.build(template, signal);
    for (const status of ['built', 'failed'] as const) {
      const builds = answers.flatMap(([, answer]) => (answer.kind === status ? answer : []));
      const log = builds[0]?.log;
      if (log === undefined) continue;
      if (status === 'failed') this.#failures.set(template.hash, log);
      const toolchain =
        here?.status === 'built'
          ? here.toolchain
          : [...new Set(builds.map((build) => build.toolchain))].toSorted().join('; ');
      return { status, id: hashValue([template.hash, toolchain]), toolchain, log, cached: false };
    }
    const [first] = answers.map(([{ name }, answer]) => ({ name, ...whyNotBuilt(answer) }));
    return {
      status: 'unavailable',
      reason: `no worker can: on ${first?.name}, ${first?.reason}`,
      hint: first?.hint ?? '',
    };
  }

  /** Workers keep their builds, so this makes one here, unless the code is not trusted. */
  async readProgram(spec: BuildSpec, contents: Contents, signal: AbortSignal): Promise<Buffer | undefined> {
    if (this.#options.needsSandbox) return undefined;
    const here = needsCargo(spec) ? portableBuild(spec) : spec;
    return readExecutable(await this.#options.openBuilder(), here, contents, signal);
  }

  async run(group: Job[], contents: Contents, signal: AbortSignal): Promise<JobResult[]> {
    const templateOf = ({ build, scorer }: Job): PackedTemplate => this.#templateFor(build, scorer, contents);
    const sent = group.filter((job) => !this.#failures.has(templateOf(job).hash));
    const results = sent.length > 0 ? await this.#runRemotely(sent, contents, signal) : [];
    const finished = group.map(async (job) => {
      const result = results[sent.indexOf(job)];
      if (!result) return skippedJob('CE', firstError(this.#failures.get(templateOf(job).hash) ?? ''));
      const isUnscored = isScoredHere(job.scorer) && result.outcome.verdict === 'UNCHECKED';
      return isUnscored ? this.#score(job, result, contents, signal) : result;
    });
    return Promise.all(finished);
  }

  /** Builds the solution and the tools here if they need Cargo, and returns the solution's result. */
  async #prebuild(
    spec: BuildSpec,
    scorer: ScorerSpec,
    contents: Contents,
    signal: AbortSignal,
  ): Promise<BuildResult | undefined> {
    if (this.#pool.present.some(({ machine }) => machine.system !== thisMachine().system)) return undefined;
    for (const tool of toolsOf(scorer)) {
      const result = tool.build && (await this.#prebuilder.build(tool.build, contents, signal));
      if (result?.status === 'failed') throw new ToolCompileError(tool, result.log);
    }
    // A build runs the crate's own code, so one that is not trusted is never made here.
    return this.#options.needsSandbox ? undefined : this.#prebuilder.build(spec, contents, signal);
  }

  async #runRemotely(group: Job[], contents: Contents, signal: AbortSignal): Promise<JobResult[]> {
    const needed = new Map<string, Bytes>();
    const jobs = group.map(({ build, scorer, ...job }): QueuedJob => {
      const packed = this.#templateFor(build, scorer, contents);
      const queued = {
        ...job,
        template: packed.hash,
        ...(isScoredHere(scorer) && { answer: null, isScored: false }),
      };
      for (const hash of caseHashesOf(queued)) needed.set(hash, lazyBytesOf(contents, hash));
      return queued;
    });
    for (let attempts = 0; ;) {
      const [{ machine }, answer] = await this.#pool.run(jobs, needed, signal);
      if (answer.kind === 'ran' && answer.results.length === jobs.length)
        return answer.results.map((result) => ({ ...result, machine }));
      if (answer.kind !== 'withdrawn' && answer.kind !== 'unable' && ++attempts === MAX_ATTEMPTS) {
        const reason = 'reason' in answer ? answer.reason : 'the reply did not fit the request';
        return group.map(() =>
          skippedJob('JE', `no result after ${attempts} attempts; in the last, ${reason}`),
        );
      }
      // Redis may have lost a file of a template, so the retry sends those too.
      for (const { build, scorer } of group)
        for (const [hash, bytes] of this.#templateFor(build, scorer, contents).contents)
          needed.set(hash, bytes);
    }
  }

  async #score(job: Job, result: JobResult, contents: Contents, signal: AbortSignal): Promise<JobResult> {
    const { judgement, picture } = await scoreOutput(
      { ...job, ...caseFilesOf(job, contents), toolbox: this.#options.toolbox, contents, signal },
      result.artefacts.output ?? Buffer.alloc(0),
    );
    return {
      machine: result.machine,
      outcome: { ...result.outcome, ...judgedAs(judgement) },
      artefacts: { ...result.artefacts, ...(picture && { picture }) },
    };
  }

  #templateFor(build: BuildSpec, scorer: ScorerSpec, contents: Contents): PackedTemplate {
    const known = this.#packed.get(build);
    if (known?.scorer === scorer) return known.template;
    // `exact` without an answer leaves every output UNCHECKED, to be scored here.
    const template = packTemplate(
      { build, scorer: isScoredHere(scorer) ? { kind: 'exact' } : scorer },
      new Map<string, Bytes>([...contents, ...this.#prebuilder.contents]),
      (own) => this.#prebuilder.forWorkers(own),
    );
    this.#packed.set(build, { scorer, template });
    return template;
  }

  /** Sums the workers' counts. The result is at least 1, so that a step is there to wait for a worker. */
  #capped(counts: number[]): number {
    return Math.max(1, Math.min(sum(counts), this.#options.jobs ?? Infinity));
  }
}
