// Chooses where an operation's cases run: here, in a sandbox here, or on a queue's workers.
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import type { Values } from '../../model/options/option.ts';
import type { PlanRequest } from '../../model/options/stored.ts';
import type { Executor } from '../../runner/judge/executor.ts';
import { LocalExecutor } from '../../runner/judge/local-executor.ts';
import { caveatsOf, openSandbox } from '../../runner/programs/local-machine.ts';
import { parseAddress, type QueueAddress } from '../../runner/queue/redis/address.ts';
import type { Host } from '../../runner/system/host.ts';
import { thisMachine } from '../../runner/system/machine.ts';
import { hideFilesIfPossible } from '../../runner/workspace/confine.ts';
import type { Entry } from '../../runner/workspace/solutions/entry.ts';
import { EXECUTION_OPTIONS, RECORDING_OPTIONS } from '../options/shared.ts';
import type { Scope } from './scope.ts';

/** The options of any operation that runs cases. */
export type BatchRequest = PlanRequest &
  Partial<Values<typeof EXECUTION_OPTIONS & typeof RECORDING_OPTIONS>> & {
    /** The queue that a resumed run began on, without its password. */
    earlierQueue?: string | undefined;
    /** A stream that is passed to the one solution as it comes. */
    liveInput?: AsyncIterable<Uint8Array> | undefined;
  };

/** Returns undefined for a local run. */
export function queueAddress(
  { env }: Host,
  { queue, earlierQueue }: Pick<BatchRequest, 'queue' | 'earlierQueue'>,
): QueueAddress | undefined {
  const url = queue ?? (env.ARBITER_QUEUE || earlierQueue || false);
  return url === false ? undefined : parseAddress(url);
}

function asksForSandbox(entries: Entry[]): boolean {
  return entries.some(({ setup }) => setup.flags.sandbox);
}

async function openLocalExecutor(scope: Scope, options: BatchRequest, entries: Entry[]): Promise<Executor> {
  const { root, jobs } = scope.workspace;
  const slots = options.jobs ?? jobs;
  const machine = await scope.localMachine();
  const folders = entries.flatMap(({ setup }) => [setup.casesFolder, setup.flags.cases ?? []].flat());
  const secrets = [root, ...folders.map((folder) => path.resolve(root, folder))];
  const isIsolated = entries.length > 0 && entries.every(({ setup }) => setup.build.isolation?.reads);
  const environment = asksForSandbox(entries)
    ? await openSandbox(machine, secrets)
    : isIsolated
      ? await hideFilesIfPossible(machine, secrets)
      : machine.open;
  const onWallClock = entries.some(({ setup }) => setup.rules.limits.clock === 'wall');
  for (const caveat of caveatsOf(machine, slots, onWallClock)) scope.warn(caveat);
  const { liveInput } = options;
  const launcher = liveInput
    ? (await import('../../runner/judge/interaction/by-hand-launcher.ts')).byHandLauncher(
        machine,
        environment,
        liveInput,
      )
    : environment.launcher;
  return new LocalExecutor(machine, { ...environment, launcher }, slots, scope.setup.onOutput);
}

async function openQueueExecutor(
  scope: Scope,
  { jobs, queueWait: waitLimitMs = 0 }: BatchRequest,
  entries: Entry[],
  address: QueueAddress,
): Promise<Executor> {
  const { QueueExecutor } = await import('../../runner/queue/client/queue-executor.ts');
  const executor = await QueueExecutor.open({
    address,
    jobs,
    toolbox: scope.toolbox,
    openBuilder: async () => (await scope.localMachine()).open.builder,
    waitLimitMs,
    needsSandbox: asksForSandbox(entries),
    warn: scope.warn,
  });
  const isCalibrated = entries.some(
    ({ setup }) => setup.rules.limits.timeScale !== undefined && setup.flags.timeScale === undefined,
  );
  const other = isCalibrated ? executor.processors.find((cpu) => cpu !== thisMachine().cpu) : undefined;
  if (other === undefined) return executor;
  await executor.close();
  throw new UserError(
    'queue',
    `the time scale is this machine's, and a worker has another processor: ${other}`,
    "Give the workers' with --time-scale. arbiter calibrate on one of them measures it.",
  );
}

export async function openExecutor(
  scope: Scope,
  options: BatchRequest,
  entries: Entry[],
  address: QueueAddress | undefined,
): Promise<Executor> {
  await scope.setup.awaitTurn?.();
  if (scope.setup.executor) return scope.setup.executor;
  return address
    ? openQueueExecutor(scope, options, entries, address)
    : openLocalExecutor(scope, options, entries);
}
