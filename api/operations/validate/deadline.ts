// Under a time scale, tells a solution that runs until a deadline from one that does a fixed amount of work. The first
// takes as long on any machine.
import { judgesTimeLimit } from '../../../model/problem/rules.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import { textOf } from '../../../runner/programs/library/sources.ts';
import { Batch } from '../../../runner/schedule/batch.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';

/** Shorter times are mostly the start of a process, and are taken as work. */
const SHORTEST_MS = 100;
/** A pause of half its time makes work take 1.5 times as long. A solution that still ends within this has a deadline. */
const UNDELAYED = 1.1;
/** A deadline by the CPU clock ignores a pause, but is met this closely every time. */
const SAME_CPU_TIME = 0.01;
const CPU_CLOCK = /\bclock\s*\(|process_time|CPUTIME_ID|getrusage|CpuTime|cpuUsage/;

/** The entry with time enough for either kind of solution, as it is not told the scale. */
export function withTimeForDeadline(entry: Entry): Entry {
  const { rules, ownLimits } = entry.setup;
  const timeMs = judgesTimeLimit(rules.limits);
  if (timeMs <= rules.limits.timeMs) return entry;
  const setup = {
    ...entry.setup,
    rules: { ...rules, limits: { ...rules.limits, timeMs } },
    ownLimits: ownLimits ?? rules.limits,
  };
  return { ...entry, setup };
}

/** Runs the slowest case again with a pause in it, and sees whether the solution makes up the lost time. */
export async function hasDeadline(batch: Batch, run: Run, results: ResultRecord[]): Promise<boolean> {
  const [slowest] = results
    .filter(({ verdict }) => verdict === 'AC')
    .toSorted((left, right) => right.wallMs - left.wallMs);
  const ref = run.plan.cases.find(({ name }) => name === slowest?.case);
  if (!slowest || !ref || slowest.wallMs < SHORTEST_MS) return false;

  const { rules } = run.setup;
  const limits = { ...rules.limits, timeMs: 2 * Math.max(rules.limits.timeMs, slowest.wallMs) };
  const pause = { afterMs: slowest.wallMs / 4, forMs: slowest.wallMs / 2 };
  const steps = [
    { case: ref, repeat: 0, runs: [{ ...run, setup: { ...run.setup, rules: { ...rules, limits } } }], pause },
  ];
  let paused: ResultRecord | undefined;
  await batch.executeUnrecorded({
    next: () => steps.shift(),
    observe: (_, [result]) => (paused = result),
    finished: false,
  });
  if (paused?.verdict !== 'AC') return false;

  const readsCpuClock = [run.version.source, ...run.version.includes.values()].some(({ bytes }) =>
    CPU_CLOCK.test(textOf(bytes)),
  );
  const hasSameCpuTime =
    Math.abs((paused.cpuMs ?? Infinity) - (slowest.cpuMs ?? 0)) < 5 + SAME_CPU_TIME * slowest.wallMs;
  return paused.wallMs < UNDELAYED * slowest.wallMs || (readsCpuClock && hasSameCpuTime);
}
