// Chooses where a command's cases run: here, in a sandbox here, or on a queue's workers.
import * as path from 'node:path';
import { parseDuration } from '../common/units.ts';
import { inContext } from '../common/user-error.ts';
import { type Entry, variablesNamedIn } from '../runner/entry.ts';
import { baseEnvironment } from '../runner/execute/environment.ts';
import type { Executor } from '../runner/execute/executor.ts';
import type { OutputListener } from '../runner/execute/launcher.ts';
import { LocalExecutor } from '../runner/execute/local-executor.ts';
import { caveatsOf, openSandbox } from '../runner/local.ts';
import type { QueueAddress } from '../runner/queue/address.ts';
import type { Context } from './context.ts';
import { DEFAULT_QUEUE_WAIT, type JudgingOptions } from './flags.ts';

export interface Workload {
  options: JudgingOptions;
  entries: Entry[];
  warn: (message: string) => void;
  onOutput?: OutputListener | undefined;
}

function asksForSandbox(entries: Entry[]): boolean {
  return entries.some(({ setup }) => setup.flags.sandbox);
}

export async function openLocalExecutor(
  context: Context,
  { options, entries, warn, onOutput }: Workload,
): Promise<Executor> {
  const { root, jobs } = context.workspace;
  const slots = options.jobs ?? jobs;
  const machine = await context.localMachine();
  const secrets = [root, ...entries.map(({ setup }) => path.resolve(root, setup.casesFolder))];
  const bench = asksForSandbox(entries) ? await openSandbox(machine, secrets) : machine.open;
  const onWallClock = entries.some(({ setup }) => setup.rules.limits.clock === 'wall');
  for (const caveat of caveatsOf(machine, slots, onWallClock)) warn(caveat);
  return new LocalExecutor(machine, bench, slots, onOutput);
}

/** Those that a local run would hand to a solution that names them. */
function variablesLeftBehind(entries: Entry[]): Set<string> {
  const everywhere = baseEnvironment('contest');
  const names = entries
    .filter(({ setup }) => !setup.asContest && !setup.flags.sandbox)
    .flatMap(({ version, params }) =>
      Object.keys(variablesNamedIn(version)).filter((name) => !(name in params)),
    );
  return new Set(names.filter((name) => !(name in everywhere)));
}

export async function openQueueExecutor(
  { toolbox }: Context,
  { options: { jobs, queueWait = DEFAULT_QUEUE_WAIT }, entries, warn }: Workload,
  address: QueueAddress,
): Promise<Executor> {
  const patienceMs = inContext('--queue-wait', () => parseDuration(queueWait));
  for (const name of variablesLeftBehind(entries))
    warn(
      `${name} is set here, but workers do not get this environment. If it matters, use --param ${name}=…`,
    );
  const { QueueExecutor } = await import('../runner/queue/queue-executor.ts');
  return QueueExecutor.open({
    address,
    jobs,
    toolbox,
    patienceMs,
    needsSandbox: asksForSandbox(entries),
    warn,
  });
}
