import { LARGE_BYTES } from '../../common/bytes.ts';
import { formatBytes, KIB } from '../../common/text/units.ts';
import type { BuildSpec } from '../../model/build-spec.ts';
import { bytesOf, type Contents, lazyBytesOf } from '../../model/content.ts';
import {
  type CheckerSpec,
  isInteractiveScorer,
  type ScorerSpec,
  toolsOf,
} from '../../model/problem/tool-spec.ts';
import { isFailure, type Judgement } from '../../scorer/problem.ts';
import { type Exit, type Launch, LaunchError, type OutputListener } from '../process/launcher.ts';
import { suitsForkServer } from '../process/launchers/fork-servers.ts';
import { timeProbe } from '../process/speed-probe.ts';
import { type BuiltProgram, checkIntact } from '../programs/build/builder.ts';
import { readExecutable } from '../programs/build/executable.ts';
import { firstError } from '../programs/build/log.ts';
import type { BuildResult } from '../programs/build/result.ts';
import {
  type ExecutionEnvironment,
  type LocalMachine,
  supervisorCaveats,
} from '../programs/local-machine.ts';
import { temporaryFolder } from '../system/host.ts';
import { thisMachine } from '../system/machine.ts';
import { Spool } from '../system/spool.ts';
import { judgeExit, mayHaveFilledCappedStack } from './diagnosis/exit-verdict.ts';
import { explainFileUse } from './diagnosis/file-use.ts';
import { readSanitizerReport } from './diagnosis/sanitizer-report.ts';
import { caseFilesOf, type Executor, type Job, type JobResult, skippedJob } from './executor.ts';
import { type InteractionSetup, runInteraction } from './interaction/interaction.ts';
import { resultOf } from './job-result.ts';
import { JobRun } from './job-run.ts';
import { Pipelining } from './pipelining.ts';
import { limitsOf, SolutionLaunches } from './solution-launch.ts';

interface JobContext {
  contents: Contents;
  signal: AbortSignal;
  spool: Spool | undefined;
}

function failureOf(exit: Exit, job: Job, program: BuiltProgram, contents: Contents): Judgement | undefined {
  if (exit.code !== 0) checkIntact(program);
  const { sanitize, files } = job.build;
  const sources = (): Map<string, Buffer> =>
    new Map(files.map(({ path, hash }) => [path, bytesOf(contents, hash)]));
  return (
    (sanitize && exit.code !== 0 ? readSanitizerReport(exit.stderr, sources()) : undefined) ??
    judgeExit(exit, limitsOf(job))
  );
}

export class LocalExecutor implements Executor {
  readonly slots: number;
  readonly conditions: unknown[];
  /** False in a sandbox, which starts a new supervisor for each program. */
  readonly #canPipeline: boolean;
  readonly #machine: LocalMachine;
  readonly #environment: ExecutionEnvironment;
  readonly #onOutput: OutputListener | undefined;
  readonly #launches: SolutionLaunches;
  readonly #pipelining: Pipelining;

  constructor(
    machine: LocalMachine,
    environment: ExecutionEnvironment,
    slots: number,
    onOutput?: OutputListener,
  ) {
    const sandboxed = environment.exposure === 'sandbox';
    this.slots = slots;
    this.conditions = [sandboxed, slots, supervisorCaveats(machine)];
    this.#canPipeline = environment.exposure === 'inherited' && 'path' in machine.supervisor;
    this.#machine = machine;
    this.#environment = environment;
    this.#pipelining = new Pipelining(slots);
    this.#onOutput = onOutput;
    this.#launches = new SolutionLaunches(machine.host, environment.exposure, slots);
  }

  async build(
    spec: BuildSpec,
    scorer: ScorerSpec,
    contents: Contents,
    signal: AbortSignal,
  ): Promise<BuildResult> {
    const { result } = await this.#environment.builder.build(spec, contents, signal);
    for (const tool of toolsOf(scorer)) await this.#machine.toolbox.prepare(tool, contents, signal);
    return result;
  }

  readProgram(spec: BuildSpec, contents: Contents, signal: AbortSignal): Promise<Buffer | undefined> {
    return readExecutable(this.#environment.builder, spec, contents, signal);
  }

  get machines(): string[] {
    return [thisMachine().id];
  }

  get capacity(): number {
    return this.#pipelining.capacity;
  }

  async run(group: Job[], contents: Contents, signal: AbortSignal, spool?: Spool): Promise<JobResult[]> {
    const context = { contents, signal, spool };
    const [only, another] = group;
    // A pair must run back to back, and an interaction needs two supervisors, so neither may be queued.
    const mayQueue = only && !another && !isInteractiveScorer(only.scorer) && this.#canPipeline;
    // Many large inputs must not wait in memory together.
    if (!mayQueue || lazyBytesOf(contents, only.input).length >= LARGE_BYTES)
      return this.#pipelining.exclusive(() => this.#runInTurn(group, context));
    const done = await this.#runJob(only, context, this.slots);
    this.#pipelining.recordStep();
    return [done];
  }

  async timeProbe(signal: AbortSignal): Promise<number | undefined> {
    const { supervisor, open } = this.#machine;
    return 'path' in supervisor ? timeProbe(supervisor.path, open.launcher, signal) : undefined;
  }

  async #runInTurn(group: Job[], context: JobContext): Promise<JobResult[]> {
    const results: JobResult[] = [];
    for (const job of group) results.push(await this.#runJob(job, context));
    return results;
  }

  async #runJob(job: Job, context: JobContext, maxSupervisors?: number): Promise<JobResult> {
    const { contents, signal, spool } = context;
    const { result, program } = await this.#environment.builder.build(job.build, contents, signal);
    if (result.status === 'unavailable') return skippedJob('JE', result.reason);
    if (!program) return skippedJob('CE', firstError(result.log));

    const { scorer, isScored, seed } = job;
    const { input, answer } = caseFilesOf(job, contents);
    const { toolbox } = this.#machine;
    const scoring = { scorer, isScored, input, answer, seed, toolbox, maxSupervisors, contents, signal };
    const { launcher } = this.#environment;
    const launch = Object.assign(this.#launches.launchOf(job, program, contents), {
      maxSupervisors,
      spool,
      onOutput: this.#onOutput,
    });
    const run = new JobRun(job, scoring, {
      launcher,
      launch,
      interact: (checker, ofPass) => runInteraction(this.#interactionSetup(launch, checker), ofPass),
      planCheck: async (call, checker) => {
        const planned = this.#canPipeline ? await toolbox.plan(checker, call, contents, signal) : undefined;
        return planned && !suitsForkServer(planned.launch) ? planned : undefined;
      },
      failureOf: (exit) => failureOf(exit, job, program, contents),
    });
    try {
      const done = resultOf(job, run.passes, await run.run());
      if (isFailure(done.outcome.verdict)) done.outcome.warning ||= explainFileUse(job, contents);
      const last = run.passes.at(-1)?.exit;
      return last && done.outcome.verdict === 'RE' && !job.build.sanitize && mayHaveFilledCappedStack(last)
        ? await this.#retryWithSmallerStack(job, done, last.stackCapBytes, context)
        : done;
    } catch (error) {
      if (error instanceof LaunchError) return skippedJob('JE', error.message);
      throw error;
    }
  }

  /**
   * A stack fills too fast to be sampled. But after an overflow, a smaller stack crashes with less memory.
   */
  async #retryWithSmallerStack(
    job: Job,
    crashed: JobResult,
    capBytes: number,
    context: JobContext,
  ): Promise<JobResult> {
    const limits = { ...job.limits, stackBytes: capBytes * 0.75 };
    const { outcome } = await this.#runJob({ ...job, limits }, context);
    const savedBytes = ((crashed.outcome.memoryKiB ?? 0) - (outcome.memoryKiB ?? 0)) * KIB;
    if (savedBytes < capBytes / 8) return crashed;
    const message = `stack overflow: this system caps the stack at ${formatBytes(capBytes)} (ulimit -Hs), which is less than the problem allows`;
    return { ...crashed, outcome: { ...crashed.outcome, verdict: 'JE', message } };
  }

  #interactionSetup(launch: Launch, checker: CheckerSpec): InteractionSetup {
    const { supervisor, host } = this.#machine;
    if ('missing' in supervisor)
      throw new LaunchError(`an interactive problem needs the supervisor, but ${supervisor.missing}`);
    const { launcher } = this.#environment;
    return { launcher, launch, checker, supervisor: supervisor.path, temporaryFolder: temporaryFolder(host) };
  }
}
