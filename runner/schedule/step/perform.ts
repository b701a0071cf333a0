// Runs one step on its loaded case, and makes the records of its results.
import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Bytes } from '../../../common/bytes.ts';
import type { Content, Contents } from '../../../model/content.ts';
import { scoreDemandOf } from '../../../model/problem/rules.ts';
import { FAILS_WITH_BLANK_LINES } from '../../../model/runs/outcome.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { BuiltEntry } from '../../history/write-runs.ts';
import { type Executor, type Job, type JobResult, skippedJob } from '../../judge/executor.ts';
import { asWorker } from '../../system/machine.ts';
import { Spool } from '../../system/spool.ts';
import { type LoadedCase, scorerOfCase } from '../../workspace/cases/case.ts';
import type { PendingResult } from '../recorder.ts';
import type { Step } from '../strategy.ts';

function jobFor(
  { setup, params, withheld, program }: BuiltEntry,
  loaded: LoadedCase,
  { case: ref, repeat, pause }: Pick<Step, 'case' | 'repeat' | 'pause'>,
  bestOutput: Content<Bytes> | undefined,
): Job {
  return {
    build: program.build,
    params,
    withheld,
    repeat,
    asContest: setup.asContest,
    limits: setup.rules.limits,
    namedFiles: setup.rules.namedFiles,
    keepFiles: setup.rules.keepFiles,
    scorer: scorerOfCase(setup.rules, ref),
    isScored: scoreDemandOf(setup.rules),
    case: loaded.name,
    bestOutput: bestOutput?.hash,
    pause,
    seed: loaded.seed,
    input: loaded.input.hash,
    answer: loaded.answer?.hash ?? null,
  };
}

/** Retries a failed job with the input's trailing blank lines, which may be significant. */
async function runJobs(
  jobs: Job[],
  { untrimmed }: LoadedCase,
  executor: Executor,
  contents: Contents,
  signal: AbortSignal,
  spool: Spool | undefined,
): Promise<JobResult[]> {
  const results = await executor.run(jobs, contents, signal, spool);
  if (!untrimmed) return results;
  const passes = (result: JobResult | undefined): boolean =>
    result?.outcome.verdict === 'AC' || result?.outcome.verdict === 'UNCHECKED';
  const withWhole = new Map([...contents, [untrimmed.hash, untrimmed.bytes]]);
  for (const [index, job] of jobs.entries()) {
    const first = results[index];
    if (!first || (passes(first) && !job.asContest)) continue;
    const [again] = await executor.run([{ ...job, input: untrimmed.hash }], withWhole, signal, spool);
    if (again && passes(again) && !passes(first)) results[index] = again;
    else if (passes(first) && !passes(again)) first.outcome.warning = FAILS_WITH_BLANK_LINES;
  }
  return results;
}

export function recordOf(
  loaded: LoadedCase,
  repeat: number,
  result: Omit<JobResult, 'artefacts'>,
): ResultRecord {
  const circumstances = {
    case: loaded.name,
    repeat,
    origin: loaded.origin,
    seed: loaded.seed,
    features: loaded.features,
    input: (result.typed ?? loaded.input).hash,
    answer: loaded.answer?.hash ?? null,
    machine: result.machine.id,
    worker: asWorker(result.machine),
    pair: null,
    pairOrder: null,
    measuredAt: Date.now(),
    copyOf: null,
  };
  // `Object.assign` is several times as fast as spreading, and this runs for every case.
  return Object.assign(circumstances, result.outcome);
}

export async function performStep<R extends BuiltEntry>(
  step: Step<R>,
  loaded: LoadedCase,
  executor: Executor,
  signal: AbortSignal,
  spool?: Spool,
): Promise<PendingResult<R>[]> {
  const caseContents = loaded.answer ? [loaded.input, loaded.answer] : [loaded.input];
  const stored = loaded.fault === undefined ? step.findStored?.(loaded, step.repeat) : undefined;
  const fresh = step.runs.filter((run) => !stored?.has(run));

  const contents = new Map(caseContents.map(({ hash, bytes }) => [hash, bytes]));
  for (const run of fresh) for (const [hash, bytes] of run.program.contents) contents.set(hash, bytes);
  const { fault } = loaded;
  const bestOutput = step.findBestOutput?.(loaded);
  if (bestOutput) contents.set(bestOutput.hash, bestOutput.bytes);
  const jobs = fresh.map((run) => jobFor(run, loaded, step, bestOutput));
  const results =
    fault === undefined
      ? await runJobs(jobs, loaded, executor, contents, signal, spool)
      : jobs.map(() => skippedJob('JE', fault));
  // A step that started no process never yielded, and many of them in a row would block Ctrl-C.
  if (results.every(({ outcome }) => outcome.wallMs === 0)) await setImmediate();

  const pair = fresh.length > 1 ? randomBytes(8).toString('hex') : null;
  return step.runs.map((run): PendingResult<R> => {
    const reuse = stored?.get(run);
    if (reuse) {
      const { name, origin, seed, features } = loaded;
      const copyOf = reuse.copyOf ?? reuse.id;
      const record = {
        ...reuse,
        id: undefined,
        run: undefined,
        key: undefined,
        case: name,
        origin,
        seed,
        features,
        copyOf,
      };
      return { run, record, contents: caseContents, artefacts: {} };
    }
    const order = fresh.indexOf(run);
    const result = results[order];
    if (!result) throw new Error('the executor returned too few results');
    if (result.typed) caseContents[0] = result.typed;

    const record = recordOf(loaded, step.repeat, result);
    if (pair !== null) Object.assign(record, { pair, pairOrder: order });
    step.onMeasured?.(run, record, result.artefacts);
    return { run, record, contents: caseContents, artefacts: result.artefacts, machine: result.machine };
  });
}
