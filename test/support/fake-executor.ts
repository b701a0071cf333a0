// An executor that starts no process, so that policy can be tested in milliseconds.
import { setImmediate } from 'node:timers/promises';
import type { BuildSpec } from '../../model/build-spec.ts';
import { bytesOf, type Contents, hashValue } from '../../model/content.ts';
import type { ScorerSpec } from '../../model/problem/tool-spec.ts';
import { notRun, type Outcome } from '../../model/runs/outcome.ts';
import type { Params } from '../../model/runs/params.ts';
import { type Executor, type Job, type JobResult, skippedJob } from '../../runner/judge/executor.ts';
import type { BuildResult } from '../../runner/programs/build/result.ts';
import { thisMachine } from '../../runner/system/machine.ts';

export interface Call {
  source: string;
  input: string;
  params: Params;
  repeat: number;
  job: Job;
}

/** A score, which is also the output; null for a crash; or any part of an outcome. */
export type Behaviour = (call: Call) => number | null | (Partial<Outcome> & { output?: string });

/** A source that holds this does not compile. */
export const TYPO = 'syntax error';

function sourceOf({ files: [source] }: BuildSpec, contents: Contents): string {
  return bytesOf(contents, source?.hash ?? '').toString();
}

export class FakeExecutor implements Executor {
  readonly conditions = ['fake'];
  readonly machines = [thisMachine().id];
  slots = 1;
  /** How long the speed probe takes. */
  probeMs = 10;
  /** Every job that it has run, in order. */
  calls: Call[] = [];
  behaviour: Behaviour;

  constructor(behaviour: Behaviour) {
    this.behaviour = behaviour;
  }

  get capacity(): number {
    return this.slots;
  }

  async build(spec: BuildSpec, _scorer: ScorerSpec, contents: Contents): Promise<BuildResult> {
    const isBroken = sourceOf(spec, contents).includes(TYPO);
    const facts = { id: hashValue(spec), toolchain: 'fake', cached: false };
    return isBroken
      ? { status: 'failed', log: `error: ${TYPO}`, ...facts }
      : { status: 'built', log: '', ...facts };
  }

  async run(group: Job[], contents: Contents, signal: AbortSignal): Promise<JobResult[]> {
    await setImmediate();
    signal.throwIfAborted();
    return group.map((job) => this.#run(job, contents));
  }

  async timeProbe(): Promise<number> {
    return this.probeMs;
  }

  #run(job: Job, contents: Contents): JobResult {
    const source = sourceOf(job.build, contents);
    if (source.includes(TYPO)) return skippedJob('CE', `error: ${TYPO}`);
    const call = {
      source,
      input: bytesOf(contents, job.input).toString(),
      params: job.params,
      repeat: job.repeat,
      job,
    };
    this.calls.push(call);
    const said = this.behaviour(call) ?? { verdict: 'RE' as const, message: 'exit code 1' };
    const { output = '', ...outcome } = typeof said === 'number' ? { score: said, output: `${said}` } : said;
    return {
      outcome: { ...notRun('AC', ''), cpuMs: 1, wallMs: 1, memoryKiB: 1024, exitCode: 0, ...outcome },
      artefacts: { output: Buffer.from(output) },
      machine: thisMachine(),
    };
  }
}
