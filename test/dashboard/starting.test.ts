// What the page starts, and what it says of it afterwards.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { field, focused, region, start, withDashboardPages } from '../support/dashboard-page.ts';
import { scoring, untilGo } from '../support/dashboard.ts';
import { type Folder, PATIENTLY } from '../support/folder.ts';
import { generated } from '../support/messy-day.ts';
import { describeWith } from '../support/needs.ts';

const SOURCE = 'solutions/m/a.sh';

async function afterRuns(sources: string[], seeds: string) {
  const folder = generated();
  for (const source of sources) {
    folder.write({ [SOURCE]: source });
    await folder.arbiter(`run --seeds ${seeds}`);
  }
  return folder;
}

/** Starts a run that keeps the others waiting, until the folder has the file `go`. */
async function occupy(page: Page, folder: Folder) {
  folder.write({ [SOURCE]: scoring('1000', untilGo(folder)) });
  await start(page, 'run', { Seeds: '1' });
  await page.getByRole('progressbar').waitFor();
}

describeWith(['chromium'], 'an operation that the page starts', () => {
  const open = withDashboardPages();

  test('runs the source as it was at the click, under its own note', async () => {
    const folder = generated();
    const { page } = await open(folder, '?view=runs');
    await occupy(page, folder);
    for (const score of ['111', '222']) {
      folder.write({ [SOURCE]: scoring(score) });
      await start(page, 'run', { Note: `gives ${score}` });
      expect(await field(page, 'Note').inputValue()).toBe('');
    }
    folder.write({ [SOURCE]: 'if half typed', go: '' });
    await expect.poll(() => page.locator('.activity.completed').count(), PATIENTLY).toBe(3);
    const { runs } = await folder.json('history');
    expect(runs.map(({ note, summary }) => [note, summary.total])).toEqual([
      [null, 1000],
      ['gives 111', 111],
      ['gives 222', 222],
    ]);
  });

  test('is refused at the faulty field at once, while another runs', async () => {
    const folder = await afterRuns([scoring('1000')], '1');
    const { page } = await open(folder, '?view=runs');
    await occupy(page, folder);
    for (const [operation, name, value, message] of [
      ['run', 'Seeds', '1-20', /^Seeds: expected a seed[^]*Write 1\.\.20/],
      ['run', 'Time limit', 'soon', /^Time limit: /],
      ['run', 'Where', 'N <', /^Where: /],
      ['compare', 'Where', 'M < 3', /^Where: "M" is neither/],
      ['best', 'Budget', 'lots', /^Budget: /],
      ['stress', 'Seeds', '9..1', /^Seeds: the range 9\.\.1 runs backwards/],
    ] as const) {
      await start(page, operation, { [name]: value });
      expect(await page.locator('label:has([aria-invalid=true]) + [role=alert]').innerText()).toMatch(
        message,
      );
      expect(await focused(page)).toBe(name);
      await field(page, name).fill('');
      await page.getByRole('alert').waitFor({ state: 'detached' });
    }
    expect(await page.locator('.activity').count()).toBe(1);
  });

  test('that fails at its turn marks its field, and stays in sight until it is dismissed', async () => {
    const { page } = await open(generated(), '?view=runs');
    await start(page, 'run', { Where: 'N > 99' });
    expect(await page.locator('label:has([aria-invalid=true]) + [role=alert]').innerText()).toContain(
      'no case of m has N > 99',
    );
    for (const seed of '1234') await start(page, 'run', { Where: '', Seeds: seed });
    await page.getByRole('button', { name: 'Show 1 earlier outcome' }).waitFor();
    await page.locator('.activity.failed').getByRole('button', { name: 'Dismiss' }).click();
    await page.locator('.activity.failed').waitFor({ state: 'detached' });
  });

  test('has the same solutions after Back, and a stress test shows its input', async () => {
    const folder = generated();
    folder.write({
      'cases/m/problem.toml': '[generator]\ncommand = ["sh", "gen.sh", "{seed}"]\n',
      [SOURCE]: scoring('n == 7 ? 0 : n'),
      'solutions/m/brute.sh': scoring('n'),
      'solutions/m/c.sh': scoring('n + 0'),
    });
    const { page } = await open(folder, '?view=runs&operation=compare');
    await field(page, 'Base').selectOption('c.sh');
    await field(page, 'Candidate').selectOption('brute.sh');
    await page.getByRole('button', { name: 'stress', exact: true }).click();
    await field(page, 'Reference').selectOption('brute.sh');
    await start(page, 'stress', { Seeds: '1..9' });
    expect(await page.getByRole('figure', { name: 'The failing input' }).locator('pre').innerText()).toBe(
      '7\n',
    );
    await page.getByRole('link', { name: 'Open results' }).click();
    await page.goBack();

    await start(page, 'stress');
    await expect
      .poll(() => page.locator('.activity .statement.bad', { hasText: 'Found WA' }).count(), PATIENTLY)
      .toBe(2);
    await page.getByRole('button', { name: 'compare', exact: true }).click();
    expect(await field(page, 'Seeds').inputValue()).toBe('');
    expect([await field(page, 'Base').inputValue(), await field(page, 'Candidate').inputValue()]).toEqual([
      'solutions/m/c.sh',
      'solutions/m/brute.sh',
    ]);
  });

  test("tells a regression in the terminal's figures, and leads to the edit", async () => {
    const folder = await afterRuns([scoring('1000')], '1..8');
    const { page } = await open(folder, '?view=runs');
    folder.write({ [SOURCE]: scoring('1226') });
    const { stdout } = await folder.arbiter('run --seeds 1..8');
    expect(stdout).toMatch(/by 22\.6%[^]*That is a regression/);
    const card = page.locator('.activity.completed');
    expect(await card.locator('.statement.bad').innerText()).toMatch(
      /is worse than a\.sh@\w{8} by 22\.6%[^]*That is a regression/,
    );
    expect(await card.innerText()).not.toMatch(/✓|Passed/);
    expect(await card.innerText()).toContain(/It (ranks .*)/.exec(stdout)![1]);
    await card.getByRole('link', { name: 'See the edit' }).click();
    await region(page, 'Source changes').locator('.added', { hasText: '1226' }).waitFor();
  });

  test('that beats the version before but not the best one says both, as the terminal does', async () => {
    const folder = await afterRuns([scoring('1000'), scoring('1500')], '1..8');
    const { page } = await open(folder, '?view=runs');
    folder.write({ [SOURCE]: scoring('1200') });
    expect((await folder.arbiter('run --seeds 1..8')).stdout).toContain('is worse than a.sh@best by 20.0%');
    expect(await page.locator('.activity.completed').innerText()).toMatch(
      /is better than a\.sh@\w{8} by 20\.0%[^]*Against the best so far: a\.sh@\w{8} is worse than a\.sh@\w{8} by 20\.0%/,
    );
  });

  test('that is stopped says so, has no tick, and keeps the focus in its card', async () => {
    const folder = await afterRuns([scoring('1000')], '1');
    const { page } = await open(folder, '?view=runs');
    folder.write({ [SOURCE]: scoring('900', `touch ${folder.path('begun')}$n; ${untilGo(folder)}`) });
    for (const [operation, seed, outcome] of [
      ['stress', '2', 'Stopped before any case was tried.'],
      ['compare', '3', 'The comparison was stopped after 0 cases.'],
    ] as const) {
      await start(page, operation, { Seeds: seed });
      await expect.poll(() => folder.has(`begun${seed}`), PATIENTLY).toBe(true);
      const card = region(page, new RegExp(`^arbiter ${operation}`));
      await card.getByRole('button', { name: 'Stop' }).press('Enter');
      await card.locator('.statement.open', { hasText: outcome }).waitFor();
      expect(await focused(page)).toMatch(new RegExp(`^arbiter ${operation}`));
    }
    await region(page, /^arbiter compare/)
      .getByRole('link', { name: 'Open results' })
      .click();
    await region(page, 'Conclusion').getByText('The comparison was stopped').waitFor();
  });

  test('gives advice by the names of controls', async () => {
    const folder = await afterRuns([scoring('1000 + n * 7 % 13 * 9')], '1');
    const { page } = await open(folder, '?view=runs');
    folder.write({ [SOURCE]: scoring('1000 + n * 5 % 13 * 9') });
    await start(page, 'compare', { Seeds: '1..4' });
    const advice = await page.locator('.activity.completed .statement').innerText();
    expect(advice).toMatch(/“Seeds”|“Margin”/);
    expect(advice).not.toContain('--');
  });

  test('as a validation offers links where the terminal names commands', async () => {
    const folder = await afterRuns([scoring('1000'), scoring('900', '[ $n = 4 ] && exit 1')], '1..12');
    const { page } = await open(folder, '?view=runs');
    await start(page, 'validate', { Seeds: '1..3' });
    const checks = page.getByRole('list', { name: 'Checks' });
    expect(await checks.innerText()).not.toMatch(/arbiter |--\w/);
    await checks.getByRole('link', { name: 'a race' }).click();
    await page.getByRole('button', { name: 'Start best' }).waitFor();
    await checks.getByRole('link', { name: 'forget run 2' }).click();
    await page.getByRole('button', { name: 'Forget run 2' }).waitFor();
  });

  test('that does not compile gives the message once, and no change of score', async () => {
    const folder = await afterRuns([scoring('1000')], '1..8');
    const { page } = await open(folder, '?view=runs');
    folder.write({ [SOURCE]: 'if half typed' });
    await start(page, 'compare', { Seeds: '1..8' });
    const text = await page.locator('.activity.completed').innerText();
    expect(text).toContain('does not compile, so it cannot be compared');
    expect(text.match(/syntax error|worse|100/gi)).toHaveLength(1);
  });

  test('as a validation delivers the text that it checked, though the file is edited meanwhile', async () => {
    const folder = generated();
    const { page } = await open(folder, '?view=runs');
    await occupy(page, folder);
    folder.write({ [SOURCE]: scoring('111') });
    await start(page, 'validate');
    folder.write({ [SOURCE]: 'if half typed', go: '' });
    await page.getByText('Submit submit/m/a.sh, which holds version').waitFor();
    expect(folder.read('submit/m/a.sh')).toContain(scoring('111'));
  });

  test('as a validation no longer says to submit a file that has changed since', async () => {
    const folder = await afterRuns([scoring('111')], '1');
    const { page } = await open(folder, '?view=runs');
    const advice = () => page.locator('.activity').getByRole('status').allInnerTexts();
    const changed = (file: string) => expect.stringContaining(`${file} has changed since it was checked`);
    const submit = (file: string) => expect.stringContaining(`Submit ${file}, which holds version`);
    await start(page, 'validate', { Seeds: '1' });
    await expect.poll(advice, PATIENTLY).toEqual([submit(SOURCE)]);
    folder.write({ [SOURCE]: scoring('222') });
    await expect.poll(advice, PATIENTLY).toEqual([changed(SOURCE)]);

    // A command in a terminal names the file from its own folder.
    await folder.arbiter('validate a.sh@run1 --seeds 1', { cwd: folder.path('solutions/m') });
    await expect.poll(advice, PATIENTLY).toEqual([submit('../../submit/m/a.sh'), changed(SOURCE)]);
    await start(page, 'validate');
    await expect
      .poll(advice, PATIENTLY)
      .toEqual([submit(SOURCE), changed('../../submit/m/a.sh'), changed(SOURCE)]);
  });

  test('as a validation of a version with a parameter warns that the file lacks it', async () => {
    const folder = await afterRuns([scoring('1000 + ${WASTE:-0}')], '1..3');
    await folder.arbiter('run --seeds 1..3 --param WASTE=60');
    const { page } = await open(folder, '?view=version&run=2');
    await page.getByRole('button', { name: 'Validate' }).click();
    expect(await page.locator('.checks li', { hasText: 'The contest sets' }).innerText()).toMatch(
      /^warning\s+parameters\s+it runs here with WASTE=60/,
    );
  });

  test('as a tuning gives its held-out gain, and writes its values into the source', async () => {
    const folder = generated();
    const source = scoring('1000 + WASTE * 100 + n % 3', 'WASTE=9 # tune: 1,9');
    folder.write({ [SOURCE]: source });
    const { page } = await open(folder, '?view=runs');
    await start(page, 'tune', { Seeds: '1..60', Budget: '150cases' });
    const card = page.locator('.activity.completed');
    expect(await card.locator('.statement.good').innerText()).toMatch(
      /Gain confirmed: WASTE=1[^]*held-out cases, the winner is better .* by 42\.1%/,
    );
    expect(await card.innerText()).toContain('Ratings are changes from the first row');
    const apply = page.getByRole('button', { name: 'Apply' });
    folder.write({ [SOURCE]: `${source}# an edit\n` });
    await apply.click();
    await card.getByText('has been edited since the tuning began').waitFor();

    folder.write({ [SOURCE]: source });
    await card.getByRole('link', { name: 'Open results' }).click();
    await region(page, 'Conclusion').getByRole('button').click();
    await page.getByText(`Wrote WASTE=1 into ${SOURCE}.`).waitFor();
    expect(folder.read(SOURCE)).toBe(source.replace('WASTE=9', 'WASTE=1'));
  });

  test('settles a close call with a race that is shown live, and validates its winner', async () => {
    const folder = generated();
    const hold = `[ $n -gt 12 ] && ${untilGo(folder)}`;
    for (const [body, seeds] of [
      ['1000 + n * 7 % 13', '1..12'],
      ['n > 12 ? 1200 : 1000 + n * 5 % 13', '1..12'],
    ]) {
      folder.write({ [SOURCE]: scoring(body!, hold) });
      await folder.arbiter(`run --seeds ${seeds}`);
    }
    const [first] = (await folder.json('history')).runs;
    const { page } = await open(folder);
    // Both have run every case, so the race needs new ones.
    await page.getByRole('link', { name: 'Settle it on more seeds' }).click();
    await expect.poll(() => field(page, 'Seeds').inputValue(), PATIENTLY).toBe('1..24');
    await start(page, 'best');
    await page.getByRole('link', { name: 'Ranking' }).click();
    const race = region(page, /^arbiter best/);
    await race.getByText(/leads; 1 other version could still be better/).waitFor();
    expect(await race.locator('tbody tr').count()).toBe(2);
    await race.getByRole('button', { name: 'Stop' }).click();
    await race.waitFor({ state: 'detached' });

    folder.write({ go: '' });
    await folder.arbiter('run --seeds 1..24');
    await page.getByRole('button', { name: 'Settle it', exact: true }).click();
    await region(page, 'Conclusion').getByText('That is settled').waitFor();
    expect(await race.innerText()).toContain(`a.sh@${first!.version} ranks first`);

    await page.getByRole('button', { name: 'Validate the leader' }).click();
    await page.getByText(`GO: a.sh@${first!.version} is safe to submit`).waitFor();
    expect(folder.read('submit/m/a.sh')).toContain('n * 7 % 13');
  });
});
