import { readFileSync } from 'node:fs';
import * as os from 'node:os';
import { sum } from '../../common/collections.ts';
import { unlessThrown } from '../../common/errors/user-error.ts';
import { hashValue } from '../../model/content.ts';
import type { Machine } from '../../model/runs/machine.ts';

const SIBLING_THREADS = '/sys/devices/system/cpu/cpu0/topology/thread_siblings_list';

function threadsPerCore(): number {
  const siblings = unlessThrown(() => readFileSync(SIBLING_THREADS, 'latin1')) ?? '0';
  const threadsIn = (range: string): number => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return last - first + 1;
  };
  return sum(siblings.split(',').map(threadsIn)) || 1;
}

/** Counts cores instead of hardware threads, as two jobs on one core slow each other down. */
export function physicalCores(): number {
  return Math.max(1, Math.ceil(os.availableParallelism() / threadsPerCore()));
}

let described: Machine | undefined;

export function thisMachine(): Machine {
  if (described) return described;
  const facts = {
    host: os.hostname(),
    system: `${os.platform()} ${os.arch()}`,
    cpu: os.cpus()[0]?.model.trim() ?? 'unknown',
    cores: physicalCores(),
    memoryGiB: Math.round(os.totalmem() / 2 ** 30),
  };
  return (described = { id: hashValue(facts).slice(0, 16), ...facts });
}

export function asWorker(machine: Machine): Machine | undefined {
  return machine.worker === undefined ? undefined : machine;
}
