import { hasPasswordIn, hidePasswords } from '../common/passwords.ts';
import { parseAddress, type QueueAddress } from '../runner/queue/address.ts';
import type { JudgingOptions } from './flags.ts';

type QueueFlag = Pick<JudgingOptions, 'queue' | 'earlierQueue'>;

/** Nothing for a local run. */
export function queueAddress({
  earlierQueue,
  queue = process.env.ARBITER_QUEUE || earlierQueue || false,
}: QueueFlag): QueueAddress | undefined {
  if (queue === false) return undefined;
  // Anyone on the machine can read a command line.
  if (hasPasswordIn(process.argv))
    process.title = ['arbiter', ...process.argv.slice(2).map(hidePasswords)].join(' ');
  return parseAddress(queue);
}
