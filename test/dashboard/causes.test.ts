// From a result to its cause, in the dashboard and in the report, on a messy day.
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { focused, region, withPages } from '../support/dashboard-page.ts';
import { Folder, PATIENTLY } from '../support/folder.ts';
import { SHELL } from '../support/dashboard.ts';
import { runOf, withMessyDay } from '../support/messy-day.ts';
import { describeWith } from '../support/needs.ts';

const added = (page: Page) => region(page, 'Source changes').locator('.added code');

async function isInSight(page: Page) {
  const { y, height } = (await added(page).first().boundingBox())!;
  return y >= 0 && y + height <= page.viewportSize()!.height;
}

describeWith(['chromium'], "a messy day's results", () => {
  const day = withMessyDay();
  const openAddress = withPages();
  const open = (query: string) => openAddress(day.address + query);
  const openReport = async (words: string, folder = day.folder) => {
    await folder.arbiter(`report ${words} --out report.html`);
    return openAddress(pathToFileURL(folder.path('report.html')).href);
  };

  test.each([
    ['Trend', () => open('?view=trend')],
    ['the report', () => openReport('a.sh')],
  ])('in %s, a regression and a compile error lead to their edits', async (_, openPage) => {
    const page = await openPage();
    await page
      .locator('table')
      .getByRole('link', { name: `regression (@${day.ids.good})` })
      .click();
    await expect.poll(() => added(page).allInnerTexts(), PATIENTLY).toEqual(['echo $((1250 + n % 5))']);
    await expect.poll(() => isInSight(page), PATIENTLY).toBe(true);
    await page.getByText(`a.sh@${day.ids.regressed} is worse than a.sh@${day.ids.good}`).waitFor();
    await page.goBack();

    // The version before it ran too few cases to judge any other edit by.
    await page
      .locator('table')
      .getByRole('link', { name: `does not compile (@${day.ids.barelyTried})` })
      .click();
    await expect.poll(() => added(page).allInnerTexts(), PATIENTLY).toEqual(['if half typed']);
    await expect.poll(() => isInSight(page), PATIENTLY).toBe(true);
  });

  test("a regression's mark in the chart leads to its edit too", async () => {
    const page = await open('?view=trend');
    await page
      .locator('.chart a', { hasText: `run ${runOf('regressed')}` })
      .last()
      .click();
    await expect.poll(() => added(page).allInnerTexts(), PATIENTLY).toEqual(['echo $((1250 + n % 5))']);
  });

  test('a compile error is shown as one, and not as a change of score', async () => {
    const page = await open(`?view=compare&base=${runOf('better')}&candidate=${runOf('broken')}`);
    expect(await page.locator('.statement.bad').innerText()).toContain(
      `a.sh@${day.ids.broken} does not compile, so it cannot be compared with a.sh@${day.ids.better}.`,
    );
    expect(await region(page, /^Why .* does not compile/).innerText()).toMatch(/syntax error/i);
    expect(await page.locator('main').innerText()).not.toMatch(/worse|-100/);
  });

  test.each([
    ['its page', () => open(`?view=run&run=${runOf('regressed')}`)],
    ['its report', () => openReport(`--run ${runOf('regressed')}`)],
  ])(
    'a run that passed every case but regressed has no tick on %s, and is named by its id',
    async (_, openPage) => {
      const page = await openPage();
      const first = region(page, 'Conclusion').locator('.statement.bad').first();
      expect(await first.innerText()).toMatch(
        new RegExp(
          `a\\.sh@${day.ids.regressed} is worse than a\\.sh@${day.ids.good} by 22\\.\\d%[^]*That is a regression`,
        ),
      );
      expect(await region(page, 'Conclusion').innerText()).not.toMatch(/✓|Passed/);
      await added(page).first().waitFor();
      const names = await page.locator('.conclusions, table.cases, .legend').allInnerTexts();
      expect(names.join(' ')).not.toMatch(/a\.sh(?!@[\da-f]{8})/);
    },
  );

  test("a case opens on the compared pair, names its runs, and shows the base's picture if the candidate failed", async () => {
    const page = await open(`?view=compare&base=${runOf('better')}&candidate=${runOf('crashing')}`);
    await region(page, 'Conclusion').getByRole('link', { name: 'seed-23' }).press('Enter');
    const dialog = page.getByRole('dialog');
    await page
      .frameLocator(`iframe[title="Picture of a.sh@${day.ids.better}"]`)
      .getByText('drawn 1105')
      .waitFor();
    expect(await dialog.locator('[aria-current=true]').innerText()).toMatch(
      new RegExp(`^a.sh@${day.ids.crashing}\\s+RE`),
    );
    expect(
      await dialog.locator('details', { hasText: 'stderr' }).locator('figcaption span').allInnerTexts(),
    ).toEqual([
      `a.sh@${day.ids.better}, run ${runOf('better')}`,
      `a.sh@${day.ids.crashing}, run ${runOf('crashing')}`,
    ]);
    await page.keyboard.press('Escape');
    await expect.poll(() => focused(page), PATIENTLY).toBe('seed-23');
  });

  test("in the report, a case does not open on a third version's failure, and a region lists the cases that it counts", async () => {
    const page = await openReport('a.sh');
    const pair = await page
      .getByLabel('Compare')
      .locator('option', { hasText: day.ids.close })
      .first()
      .innerText();
    await page.getByLabel('Compare').selectOption({ label: pair });
    const row = region(page, 'Change per case').locator('tbody tr').last();
    expect(await row.locator('td').nth(1).innerText()).toBe('10');
    await row.getByRole('link').click();
    await page.getByText('10 of 32 cases').waitFor();

    await page.goto(`${page.url()}&case=seed-25`);
    const current = await page.getByRole('dialog').locator('[aria-current=true]').innerText();
    expect(pair).toContain(current.split(/\s/)[0]);
  });

  test('an interval that has no end is given in words', async () => {
    const page = await open(`?view=compare&base=${runOf('better')}&candidate=${runOf('crashing')}`);
    expect(
      await region(page, 'Change per case').locator('tbody tr').last().locator('td').nth(3).innerText(),
    ).toMatch(/^(unbounded|\S+ downwards)$/);
    expect(await page.locator('main').innerText()).not.toContain('∞');
  });

  test("no sign of a diff stands before an output's number, and a case opens on no compile error", async () => {
    const folder = new Folder({
      'arbiter.toml': `${SHELL}build = ["sh", "-n", "{source}"]\n`,
      'cases/sum/1.in': '1500000000 1500000000\n',
      'cases/sum/1.out': '3000000000\n',
      'solutions/sum/a-broken.sh': 'if\n',
      'solutions/sum/b.sh': 'echo -1294967296\n',
    });
    await folder.arbiter('run');
    const page = await openReport('--run 1', folder);
    await region(page, 'Cases').getByRole('link', { name: '1', exact: true }).click();
    const lines = page.locator('.mismatch .diff span:not(.hunk)');
    await lines.first().waitFor();
    expect(await lines.allTextContents()).toEqual(['expected 3000000000', 'got -1294967296']);
  });
});
