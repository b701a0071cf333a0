import { printable } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

function lineOf(event: OperationEvent): string {
  if (event.type === 'worker-serving') return `Serving a new command from ${event.host}`;
  if (event.type === 'worker-reconnected') return `Connected to ${event.queue} again`;
  if (event.type !== 'worker-ready') return '';
  const how = `${plural(event.slots, 'case')} at a time, ${event.sandboxed ? 'sandboxed' : 'with no sandbox'}`;
  return `Worker ${event.name} is ready on ${event.queue}: ${how}. Ctrl-C ends.`;
}

export const main = commandFor('worker', {
  isInterruptible: true,
  onEvent: (event, { json }) => print(printable(lineOf(event)), json ? process.stderr : process.stdout),
  render: ({ results }) => `Stopped, after ${plural(results, 'result')}.`,
});
