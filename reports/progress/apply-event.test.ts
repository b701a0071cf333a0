import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { eventsOf, FakeContest } from '../../test/support/fake-contest.ts';
import { renderActivity } from '../terminal/progress.ts';
import { newActivity } from './activity.ts';
import { applyEvent } from './apply-event.ts';

test('a race shows its leader from the first case on, and ends with every case counted', async () => {
  const contest = new FakeContest(60);
  for (const source of ['100 + (n % 7)', '100 + (n % 5) * 1.5'])
    await contest.save(source).api.run({ where: 'N < 13' }).result;
  const activity = newActivity({ id: '', operation: 'best', command: '', origin: 'terminal' });
  const frames: string[] = [];
  for (const event of await eventsOf(contest.api.best())) {
    applyEvent(activity, event);
    if (event.type === 'case-finished') frames.push(stripVTControlCharacters(renderActivity(activity)));
  }
  expect(frames[0]).toMatch(/at most .* left\na\.py@\w+ leads; 1 other version could still be better$/);
  expect(activity).toMatchObject({ status: 'completed', building: [], underWay: {} });
  expect(activity.runs.reduce((total, { timed }) => total + timed, 0)).toBe(frames.length);
});
