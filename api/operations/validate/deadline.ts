// Tells a solution that runs until a deadline from one that does a fixed amount of work. The first takes as long on any
// machine, however little CPU time a busy one gives it.
import { CLOSE_TO_LIMIT, type Deadline } from '../../../analysis/checks/validation.ts';
import { judgesTimeLimit, timeOn } from '../../../model/problem/rules.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import { textOf } from '../../../runner/programs/library/sources.ts';
import { Batch } from '../../../runner/schedule/batch.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';

/** Shorter times are mostly the start of a process, and are taken as work. */
const SHORTEST_MS = 100;
/** A pause of half its time makes work take 1.5 times as long. A solution with a deadline ends within this fraction. */
const UNDELAYED = 0.1;
/** On a busy machine, work may seem undelayed too. But it takes the same CPU time, and seldom ends this punctually. */
const PUNCTUAL = 0.02;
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

function isNear(fraction: number, value: number | null, expected: number | null): boolean {
  return value !== null && expected !== null && Math.abs(value - expected) < fraction * expected;
}

/**
 * The clock of the solution's deadline, if it has one and that changes its time on the judge. The slowest case runs
 * again with a pause in it, to see whether the solution makes up the lost time.
 */
export async function deadlineOf(batch: Batch, run: Run, results: ResultRecord[]): Promise<Deadline> {
  const [slowest] = results
    .filter(({ verdict }) => verdict === 'AC')
    .toSorted((left, right) => right.wallMs - left.wallMs);
  const ref = run.plan.cases.find(({ name }) => name === slowest?.case);
  if (!slowest || !ref || slowest.wallMs < SHORTEST_MS) return undefined;
  const { rules } = run.setup;
  const wasHeldUp = slowest.wallMs > (1 + PUNCTUAL) * timeOn(rules.limits, slowest);
  const mayExceed = slowest.wallMs > CLOSE_TO_LIMIT * rules.limits.timeMs;
  if (rules.limits.timeScale === undefined && !(wasHeldUp && mayExceed)) return undefined;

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
  if (paused?.verdict !== 'AC') return undefined;
  const isSameWork = isNear(UNDELAYED, paused.cpuMs, slowest.cpuMs);
  if (isNear(isSameWork ? PUNCTUAL : UNDELAYED, paused.wallMs, slowest.wallMs)) return 'wall';

  const readsCpuClock = [run.version.source, ...run.version.includes.values()].some(({ bytes }) =>
    CPU_CLOCK.test(textOf(bytes)),
  );
  const hasSameCpuTime =
    Math.abs((paused.cpuMs ?? Infinity) - (slowest.cpuMs ?? 0)) < 5 + SAME_CPU_TIME * slowest.wallMs;
  return readsCpuClock && hasSameCpuTime ? 'cpu' : undefined;
}
