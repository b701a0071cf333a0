import { createProblem } from '../../scorer/kinds.ts';
import type { Judgement } from '../../scorer/problem.ts';
import { Builder, type Program } from '../build/builder.ts';
import { firstError } from '../build/log.ts';
import { type BuildSpec, runCommand } from '../build/spec.ts';
import { bytesOf, type Contents } from '../content.ts';
import { physicalCores, thisMachine } from '../machine.ts';
import { baseEnvironment } from './environment.ts';
import {
  type BuildResult,
  type Executor,
  type Job,
  type JobResult,
  notRun,
  type Outcome,
} from './executor.ts';
import { type Environment, type Exit, type Launcher, LaunchError, type OutputListener } from './launcher.ts';
import { killLimits, relaxForSanitizers } from './limits.ts';
import { readSanitizerReport, SANITIZER_ENVIRONMENT } from './sanitizer-report.ts';
import { readSolutionData } from './solution-data.ts';
import { judgeExit } from './verdict.ts';

export interface LocalExecutorOptions {
  launcher: Launcher;
  sandboxed: boolean;
  slots: number;
  buildsFolder: string;
  caveats: string[];
  onOutput?: OutputListener | undefined;
}

function toOutcome(judgement: Judgement, exit: Exit): Outcome {
  return {
    verdict: judgement.verdict,
    score: judgement.score ?? null,
    message: judgement.message ?? '',
    detail: judgement.detail ?? '',
    warning: judgement.warning ?? '',
    metrics: judgement.metrics ?? {},
    data: readSolutionData(exit.stderr),
    cpuMs: exit.cpuMs,
    wallMs: exit.wallMs,
    memoryKiB: exit.memoryKiB,
    exitCode: exit.code,
    signal: exit.signal,
  };
}

function sourcesOf({ files }: BuildSpec, contents: Contents): Map<string, Buffer> {
  return new Map(files.map(({ path, hash }) => [path, bytesOf(contents, hash)]));
}

/** Builds, runs and scores on this machine. */
export class LocalExecutor implements Executor {
  readonly slots: number;
  readonly sandboxed: boolean;
  readonly caveats: string[];
  readonly #launcher: Launcher;
  readonly #builder: Builder;
  readonly #onOutput: OutputListener | undefined;
  readonly #crowding: number;
  readonly #usualEnvironment: Environment;
  readonly #contestEnvironment: Environment;

  constructor({ launcher, sandboxed, slots, buildsFolder, caveats, onOutput }: LocalExecutorOptions) {
    this.slots = slots;
    this.sandboxed = sandboxed;
    this.caveats = caveats;
    this.#launcher = launcher;
    this.#onOutput = onOutput;
    this.#crowding = Math.ceil(slots / physicalCores());
    this.#usualEnvironment = baseEnvironment(sandboxed ? 'sandbox' : 'inherited');
    this.#contestEnvironment = baseEnvironment(sandboxed ? 'sandbox' : 'contest');
    this.#builder = new Builder({ folder: buildsFolder, launcher, sandboxed, env: this.#usualEnvironment });
  }

  async build(spec: BuildSpec, contents: Contents, signal: AbortSignal): Promise<BuildResult> {
    return (await this.#builder.build(spec, contents, signal)).result;
  }

  async run(group: Job[], contents: Contents, signal: AbortSignal): Promise<JobResult[]> {
    const results: JobResult[] = [];
    for (const job of group)
      results.push({ ...(await this.#runJob(job, contents, signal)), machine: thisMachine() });
    return results;
  }

  close(): Promise<void> {
    return this.#launcher.close();
  }

  async #runJob(job: Job, contents: Contents, signal: AbortSignal): Promise<Omit<JobResult, 'machine'>> {
    const { result, program } = await this.#builder.build(job.build, contents, signal);
    if (result.status === 'unavailable') return { outcome: notRun('JE', result.reason), artefacts: {} };
    if (!program) return { outcome: notRun('CE', firstError(result.log)), artefacts: {} };
    try {
      return await this.#judge(job, program, contents, signal);
    } catch (error) {
      if (error instanceof LaunchError) return { outcome: notRun('JE', error.message), artefacts: {} };
      throw error;
    }
  }

  async #judge(
    job: Job,
    program: Program,
    contents: Contents,
    signal: AbortSignal,
  ): Promise<Omit<JobResult, 'machine'>> {
    const { sanitize } = job.build;
    const limits = sanitize ? relaxForSanitizers(job.limits) : job.limits;
    const input = bytesOf(contents, job.input);
    const exit = await this.#launcher.launch(
      {
        command: runCommand(program.command, limits.memoryBytes),
        env: this.#environment(job),
        input,
        limits: killLimits(limits, this.#crowding),
        reads: program.reads,
        onOutput: this.#onOutput,
      },
      signal,
    );
    const crashed = sanitize && exit.code !== 0;
    const answer = job.answer === null ? null : bytesOf(contents, job.answer);
    const judgement =
      (crashed ? readSanitizerReport(exit.stderr, sourcesOf(job.build, contents)) : undefined) ??
      judgeExit(exit, limits) ??
      (await createProblem(job.scorer).score({ input, output: exit.stdout, answer }));
    return { outcome: toOutcome(judgement, exit), artefacts: { output: exit.stdout, stderr: exit.stderr } };
  }

  #environment({ asContest, build, limits, params, repeat }: Job): Environment {
    const sanitizers = build.sanitize ? SANITIZER_ENVIRONMENT : {};
    if (asContest) return { ...this.#contestEnvironment, ...sanitizers };
    // The contest's limit even under sanitizers: a solution that fills its time should not fill the relaxed one.
    const ours = { ARBITER_TIME_LIMIT_MS: String(limits.timeMs), ARBITER_REPEAT: String(repeat) };
    return { ...this.#usualEnvironment, ...sanitizers, ...params, ...ours };
  }
}
