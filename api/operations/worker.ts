import * as path from 'node:path';
import { whenAborted } from '../../common/async/when-aborted.ts';
import { UserError } from '../../common/errors/user-error.ts';
import type { WorkerDocument } from '../../reports/json/types/documents.ts';
import { lockWorkspace } from '../../runner/history/locks.ts';
import {
  caveatsOf,
  type ExecutionEnvironment,
  type LocalMachine,
  openSandbox,
} from '../../runner/programs/local-machine.ts';
import { QueueWorker, type WorkerEvent } from '../../runner/queue/worker/worker.ts';
import { thisMachine } from '../../runner/system/machine.ts';
import type { Checked } from '../options/index.ts';
import { queueAddress } from '../scope/executors.ts';
import type { Scope } from '../scope/scope.ts';

async function sandboxOn(machine: LocalMachine, root: string): Promise<ExecutionEnvironment> {
  try {
    return await openSandbox(machine, [root]);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const hint = `${error.hint ?? ''} If you trust all who can reach the queue, add --no-sandbox.`;
    throw new UserError('queue', error.message.replace('--sandbox', "a worker's sandbox"), hint.trim());
  }
}

export async function perform(scope: Scope, options: Checked<'worker'>): Promise<WorkerDocument> {
  const address = queueAddress(scope.workspace, options);
  if (!address)
    throw new UserError(
      'queue',
      'a worker needs a queue',
      'Set ARBITER_QUEUE, or add --queue redis://:PASSWORD@HOST:6379',
    );
  const { root, stateFolder, jobs, languages } = scope.workspace;
  const { name = `${thisMachine().host}/${path.basename(root)}`, jobs: slots = jobs, sandbox } = options;
  const { warn } = scope;
  const emit = (event: WorkerEvent): void => {
    if (event.type === 'serving') scope.emit({ type: 'worker-serving', host: event.host });
    else if (event.type === 'unable') warn(`turned a request down: ${event.reason}`);
    else if (event.type === 'trouble') warn(`${event.cause.message}; trying again`);
    else scope.emit({ type: 'worker-reconnected', queue: address.shown });
  };

  const machine = await scope.localMachine();
  // Without a sandbox too, a solution is shown no more of the worker's environment than a toolchain needs.
  const environment = sandbox
    ? await sandboxOn(machine, root)
    : ({ ...machine.open, exposure: 'contest' } as const);
  const caveats = caveatsOf(machine, slots, true);
  for (const caveat of caveats) warn(caveat);
  const lock = lockWorkspace(stateFolder, 'shared');
  scope.defer(() => lock?.release());
  const worker = await QueueWorker.start({
    address,
    name,
    machine,
    environment,
    slots,
    languages,
    caveats,
    emit,
  });
  scope.emit({ type: 'worker-ready', name, queue: address.shown, slots, sandboxed: sandbox });

  await whenAborted(scope.signal);
  await worker.stop();
  return { schema: 1, name, queue: address.shown, results: worker.served };
}
