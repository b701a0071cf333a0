// Which version is best, and how sure that is, on a messy day.
import { expect, test } from 'vitest';
import { field, focused, region, withPages } from '../support/dashboard-page.ts';
import { PATIENTLY } from '../support/folder.ts';
import { type DayRun, runOf, withMessyDay } from '../support/messy-day.ts';
import { describeWith } from '../support/needs.ts';

const OVERFLOWING = `[...document.querySelectorAll('html, .scroll')]
  .filter((own) => own.scrollWidth > own.clientWidth)
  .map((own) => own.innerText.slice(0, 40))`;

describeWith(['chromium'], "a messy day's ranking", () => {
  const day = withMessyDay();
  const openAddress = withPages();
  const open = (query = '', width = 1280) =>
    openAddress(day.address + query, { viewport: { width, height: 900 } });

  test("calls a close call one, names the terminal's rivals, and marks the version on disk", async () => {
    const page = await open();
    const headline = page.locator('.conclusions .statement.open', { hasText: 'ranks first' });
    expect(await headline.innerText()).toContain('ranks first of 8 versions, but it is a close call');
    const [, rivals] = /is not settled: (.*) could be better/.exec(
      (await day.folder.arbiter('history --rank')).stdout,
    )!;
    expect(await headline.innerText()).toContain(`${rivals} could be better`);
    await page.getByRole('button', { name: 'Settle it' }).waitFor();
    expect(await page.locator('tr', { hasText: 'on disk' }).locator('code').allInnerTexts()).toEqual([
      day.ids.close,
    ]);
    expect(await page.locator('main').innerText()).not.toMatch(/arbiter |--\w/);
  });

  test('neither a compile error nor a weak version stretches the scale, or draws a slope', async () => {
    const page = await open();
    await page.locator('.interval').first().waitFor();
    const marks = (name: DayRun, mark: string) =>
      page.locator('tr', { hasText: day.ids[name] }).locator(mark).count();
    expect([await marks('greedy', '.beyond'), await marks('better', '.reach')]).toEqual([1, 1]);
    expect(await page.locator('tr', { hasText: day.ids.broken }).innerText()).toContain(
      'Not ranked: does not compile',
    );

    await page.getByRole('link', { name: 'Trend' }).click();
    const chart = page.getByRole('img', { name: 'The runs of a.sh' });
    await chart.getByText('CE', { exact: true }).waitFor();
    const ticks = await chart.locator('[aria-label="y-axis tick label"] text').allTextContents();
    expect(Math.min(...ticks.map((tick) => Number.parseFloat(tick)))).toBeGreaterThanOrEqual(40);
    // Five runs with a score had all 32 cases and no parameter, and four segments join them.
    const lines = await chart
      .locator('[aria-label=line] path')
      .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')!));
    expect(Math.max(...lines.map((line) => line.split('L').length - 1))).toBe(4);
  });

  test('Ranking and Trend each say why their figures for a barely tried version differ', async () => {
    const page = await open();
    await page.getByText(`fewer than 10 cases may be lucky: a.sh@${day.ids.barelyTried}.`).waitFor();
    await page.getByRole('link', { name: 'Trend' }).click();
    await page.getByText('Such a run is a hollow point, on its own cases').waitFor();
    const hollow = await page.locator('.chart a:has(circle[fill="var(--surface)"])').allTextContents();
    expect(hollow.map((title) => Number(/run (\d+)/.exec(title)![1]))).toEqual([
      runOf('barelyTried'),
      runOf('close'),
    ]);
  });

  test.each([390, 960, 1280])(
    'at %i px the score and its interval are whole, and no view or table overflows',
    async (width) => {
      const page = await open('', width);
      const row = page.locator('table.versions tbody tr', { has: page.locator('.interval') }).first();
      const box = (await page.locator('.scroll').boundingBox())!;
      for (const text of [/^\d+\.\d\d%$/, /% to \d/]) {
        const { x, width: own } = (await row.getByText(text).filter({ visible: true }).boundingBox())!;
        expect(x + own).toBeLessThanOrEqual(box.x + box.width);
      }
      for (const [view, ready] of Object.entries({
        features: '.grid',
        'features&by=N%255': '.grid',
        trend: '.chart svg',
        compare: '.chart svg',
        runs: '.commands',
        [`run&run=${runOf('crashing')}`]: '.chart svg',
        'version&run=2': '.chart svg',
      })) {
        await page.goto(`${day.address}?view=${view}`);
        await page.locator(ready).first().waitFor();
        expect([view, await page.evaluate(OVERFLOWING)]).toEqual([view, []]);
      }
    },
  );

  test('the choice of cases holds in every view, whose headline names it', async () => {
    const page = await open();
    await page.getByLabel('Cases').fill('N <= 12');
    await page.keyboard.press('Enter');
    await page.getByText(/^Where N <= 12: a\.sh@\w+ ranks first/).waitFor();
    expect(await focused(page)).toBe('Cases');
    await page.getByRole('link', { name: 'By feature' }).click();
    await region(page, 'Ranking by N, where N <= 12').getByText('12 cases', { exact: true }).waitFor();
    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('link', { name: 'Trend' }).click();
    // The crashes are all on larger cases.
    await region(page, 'Score across versions, where N <= 12')
      .locator('table')
      .getByRole('link', { name: `better (@${day.ids.better})` })
      .click();
    await page
      .getByText(`Where N <= 12: a.sh@${day.ids.crashing} is better than a.sh@${day.ids.better}`)
      .waitFor();
    await page.getByText('12 of 12 cases').waitFor();
    await page.getByRole('link', { name: 'Measure side by side' }).click();
    await expect.poll(() => field(page, 'Where').inputValue(), PATIENTLY).toBe('N <= 12');
  });

  test('a cell that rests on a few of its cases says so, and gets no star, in the terminal too', async () => {
    const page = await open('?view=features');
    const cell = page.locator('tr', { hasText: day.ids.barelyTried }).locator('td').nth(2);
    const [figure = '', count] = (await cell.innerText()).split('\n');
    const starred = await page.locator('.grid td:nth-child(3)', { hasText: '★' }).innerText();
    expect(count).toBe('2 of 11');
    expect(Number.parseFloat(figure)).toBeGreaterThan(Number.parseFloat(starred.slice(1)));
    const { stdout } = await day.folder.arbiter('history --group-by N');
    expect(stdout).toContain(`(${figure})`);
    for (const text of [stdout, await page.locator('main').innerText()])
      expect(text).toContain("fewer than 10 of a column's cases may have been lucky");
  });

  test('measuring a pair side by side takes the seeds that they have run', async () => {
    const page = await open(`?view=compare&base=${runOf('good')}&candidate=${runOf('close')}`);
    await page.getByRole('link', { name: 'Measure side by side' }).click();
    await expect.poll(() => field(page, 'Seeds').inputValue(), PATIENTLY).toBe('1..32');
    expect([await field(page, 'Base').inputValue(), await field(page, 'Candidate').inputValue()]).toEqual(
      [day.ids.good, day.ids.close].map((id) => `solutions/m/a.sh@${id}`),
    );
  });

  test('an edit that was only run on one input is listed, with its source', async () => {
    const page = await open();
    await page.getByLabel('Find a version').fill('onOneInput');
    await page.locator('tr', { hasText: 'Not ranked: run on one input' }).getByRole('link').click();
    expect(await region(page, 'Source').locator('pre').innerText()).toContain('a promising idea');
    await page.getByRole('button', { name: 'Restore' }).waitFor();
  });

  test('the list of runs gives their parameters and their cases', async () => {
    const page = await open('?view=runs');
    const entry = page.locator('.commands li', { hasText: `run ${runOf('withParameter')}` });
    expect(await entry.innerText()).toMatch(/seeds 1\.\.32[^]*WASTE=60/);
  });

  test('Back gives the focus to the link that was followed, and a view that loads keeps it', async () => {
    const page = await open();
    await page.locator('.interval').first().waitFor();
    await page.getByRole('link', { name: day.ids.better }).press('Enter');
    await region(page, 'Version').waitFor();
    expect(await page.evaluate('document.activeElement.tagName')).toBe('MAIN');
    await page.goBack();
    await expect.poll(() => focused(page), PATIENTLY).toBe(`a.sh ${day.ids.better}`);

    await page.getByRole('link', { name: 'Compare' }).press('Enter');
    await page.getByRole('button', { name: 'Swap' }).press('Enter');
    await page.getByRole('button', { name: /^Show \d+ more/ }).waitFor();
    expect(await focused(page)).toBe('Swap');
    await page.getByRole('button', { name: /^Show \d+ more/ }).press('Enter');
    await expect.poll(() => focused(page), PATIENTLY).toMatch(/^Cases/);
  });
});
