// The main views and the report, once through by keyboard, in a second browser.
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { FOCUSED } from '../support/dashboard-page.ts';
import { startFirefox } from '../support/firefox.ts';
import { PATIENTLY } from '../support/folder.ts';
import { runOf, withMessyDay } from '../support/messy-day.ts';
import { describeWith } from '../support/needs.ts';

describeWith(['firefox-esr'], 'Firefox', () => {
  const day = withMessyDay();

  test('shows the ranking, an edit and a case, starts a run, and opens the report', async () => {
    const { goto, waitFor, enter, press, evaluate } = await startFirefox();
    const expectFocus = (name: string) => expect.poll(() => evaluate(FOCUSED), PATIENTLY).toBe(name);
    await goto(day.address);
    await waitFor('.statement', 'but it is a close call');
    await enter('.versions a', day.ids.better);
    await waitFor('pre', '1100 + n');
    await evaluate('history.back()');
    await expectFocus(`a.sh ${day.ids.better}`);
    await enter('nav a', 'By feature');
    await waitFor('.grid', '★');

    await enter('nav a', 'Trend');
    await waitFor('.chart svg', 'relative score');
    await enter('td a', `new failures, regression (@${day.ids.better})`);
    await waitFor('.added', 'exit 3');
    await enter('.conclusions a', 'seed-23');
    await waitFor('dialog[open]', `a.sh@${day.ids.crashing}, run ${runOf('crashing')}`);
    await press('Escape');
    await expectFocus('seed-23');

    await day.folder.arbiter('report a.sh --out report.html');
    await enter('nav a', 'Runs');
    await enter('form input', '', '1-2');
    await waitFor('[role=alert]', 'Write 1..2');
    await evaluate('document.activeElement.select()');
    await enter('form input', '', '1..2');
    await waitFor('.activity.completed', 'Passed: 2 AC');

    await goto(pathToFileURL(day.folder.path('report.html')).href);
    await waitFor('.chart svg');
    await enter('td a', `regression (@${day.ids.good})`);
    await waitFor('.added', '1250');
  });
});
