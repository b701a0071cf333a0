import type { Core } from '../../api/session/core.ts';
import type { OperationEvent } from '../../api/types/events.ts';
import type { WorkerOptions } from '../../api/types/options.ts';
import { plural, printable } from '../../common/text/printable.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { print } from '../output.ts';
import { optionsOf, present } from '../present.ts';

function lineOf(event: OperationEvent): string {
  if (event.type === 'worker-serving') return `Serving a new command from ${event.host}`;
  if (event.type === 'worker-reconnected') return `Connected to ${event.queue} again`;
  if (event.type !== 'worker-ready') return '';
  const how = `${plural(event.slots, 'case')} at a time, ${event.sandboxed ? 'sandboxed' : 'with no sandbox'}`;
  return `Worker ${event.name} is ready on ${event.queue}: ${how}. Ctrl-C ends.`;
}

export function main(arbiter: Core, flags: Flags<WorkerOptions>): Promise<ExitCode> {
  return present(arbiter, arbiter.worker(optionsOf(flags), { signal: interruptSignal() }), flags, {
    onEvent: (event) => print(printable(lineOf(event)), flags.json ? process.stderr : process.stdout),
    render: ({ results }) => `Stopped, after ${plural(results, 'result')}.`,
  });
}
