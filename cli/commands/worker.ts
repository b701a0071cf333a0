import { once } from 'node:events';
import * as path from 'node:path';
import { plural, printable } from '../../common/printable.ts';
import { UserError } from '../../common/user-error.ts';
import { lockWorkspace } from '../../runner/history/locks.ts';
import { type Bench, caveatsOf, type LocalMachine, openSandbox } from '../../runner/local.ts';
import { thisMachine } from '../../runner/machine.ts';
import { QueueWorker, type WorkerEvent } from '../../runner/queue/worker.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { watchForInterrupt } from '../interrupt.ts';
import { print, printJson, warn } from '../output.ts';
import { queueAddress } from '../queue-flag.ts';

interface WorkerFlags {
  queue?: string;
  jobs?: number;
  name?: string;
  sandbox: boolean;
  json?: boolean;
}

async function sandboxOn(machine: LocalMachine, root: string): Promise<Bench> {
  try {
    return await openSandbox(machine, [root]);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const hint = `${error.hint ?? ''} If you trust all who can reach the queue, add --no-sandbox.`;
    throw new UserError(error.message.replace('--sandbox', "a worker's sandbox"), hint.trim());
  }
}

async function serve(context: Context, flags: WorkerFlags): Promise<ExitCode> {
  const address = queueAddress(flags);
  if (!address)
    throw new UserError(
      'a worker needs a queue',
      'Set ARBITER_QUEUE, or add --queue redis://:PASSWORD@HOST:6379',
    );
  const { root, stateFolder, jobs, languages } = context.workspace;
  const { name = `${thisMachine().host}/${path.basename(root)}`, jobs: slots = jobs, json } = flags;
  const say = (line: string): void => print(printable(line), json ? process.stderr : process.stdout);
  const emit = (event: WorkerEvent): void => {
    if (event.type === 'serving') say(`Serving a new command from ${event.host}`);
    else if (event.type === 'unable') warn(`turned a request down: ${event.reason}`);
    else if (event.type === 'trouble') warn(`${event.cause.message}; trying again`);
    else say(`Connected to ${address.shown} again`);
  };

  const machine = await context.localMachine();
  // Without a sandbox too, a solution is shown no more of the worker's environment than a toolchain needs.
  const bench = flags.sandbox
    ? await sandboxOn(machine, root)
    : ({ ...machine.open, exposure: 'contest' } as const);
  const caveats = caveatsOf(machine, slots, true);
  for (const caveat of caveats) warn(caveat);
  const lock = lockWorkspace(stateFolder, 'shared');
  const worker = await QueueWorker.start({ address, name, machine, bench, slots, languages, caveats, emit });
  const stopped = once(watchForInterrupt().signal, 'abort');
  const how = `${plural(slots, 'case')} at a time, ${flags.sandbox ? 'sandboxed' : 'with no sandbox'}`;
  say(`Worker ${name} is ready on ${address.shown}: ${how}. Ctrl-C ends.`);

  await stopped;
  await worker.stop();
  lock?.release();
  if (json) printJson({ name, queue: address.shown, results: worker.served });
  else say(`Stopped, after ${plural(worker.served, 'result')}.`);
  return ExitCode.interrupted;
}

export function main(flags: WorkerFlags): Promise<ExitCode> {
  return withContext((context) => serve(context, flags));
}
