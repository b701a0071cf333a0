import { expect, onTestFinished, test, vi } from 'vitest';
import { newActivity, reportEverySecond } from './activity.ts';

test('an end is not reported until its outcome is ready, however long that takes', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const activity = newActivity({ id: '', operation: 'run', command: '', origin: 'page' });
  const reported: string[] = [];
  const stop = reportEverySecond(activity, ({ status }) => reported.push(status));
  vi.advanceTimersByTime(1000);
  activity.status = 'completed';
  vi.advanceTimersByTime(3000);
  stop();
  expect(reported).toEqual(['running', 'running', 'completed']);
});
