// Lets an open dashboard show a command that runs in a terminal.
import { type Activity, newActivity } from '../api/session/activity/activity.ts';
import { publishActivity } from '../api/session/activity/files.ts';
import { ActivityTracker } from '../api/session/activity/tracker.ts';
import type { OperationEvent, OperationName } from '../api/types/events.ts';
import { hidePasswords } from '../common/text/passwords.ts';
import { printable } from '../common/text/printable.ts';
import { shellWord } from '../reports/text/reproduce.ts';

const TIMED = new Set<OperationName>([
  'run',
  'compare',
  'best',
  'tune',
  'stress',
  'validate',
  'baseline',
  'check',
]);

/** Give it every event of one operation. */
export function announcer(): (event: OperationEvent) => void {
  let tracker: ActivityTracker | undefined;
  return (event) => {
    if (event.type === 'operation-started' && TIMED.has(event.operation)) {
      const command = printable(
        ['arbiter', ...process.argv.slice(2).map(hidePasswords).map(shellWord)].join(' '),
      );
      const about = { id: event.operationId, operation: event.operation, command };
      const publish = (activity: Activity): void => publishActivity(process.cwd(), activity);
      tracker = new ActivityTracker(newActivity({ ...about, origin: 'terminal' }), publish);
    }
    tracker?.update(event);
  };
}
