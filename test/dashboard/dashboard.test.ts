import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withDashboardPages } from '../support/dashboard-page.ts';
import { marathon, scoring, SHELL, untilGo } from '../support/dashboard.ts';
import { Folder, PATIENTLY, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)>';
const BETTER = scoring('n == 7 ? 900 : 1200 + n % 5 * 9');

describeWith(['chromium'], 'the dashboard', () => {
  const open = withDashboardPages();

  async function twoVersions(cases: number, config?: string) {
    const folder = marathon(cases, config);
    await folder.arbiter('run');
    folder.write({ 'solutions/m/a.sh': BETTER });
    await folder.arbiter('run');
    return folder;
  }

  test('starts a comparison, watches it decide, opens the worst case and restores a version', async () => {
    const folder = marathon(24);
    const first = folder.read('solutions/m/a.sh');
    await folder.arbiter('run');
    const hold = `${untilGo(folder)}\n`;
    folder.write({ 'solutions/m/a.sh': hold + BETTER });
    const { page } = await open(folder);
    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('button', { name: 'compare', exact: true }).click();
    await page.getByLabel('Run every case').check();
    await page.getByRole('button', { name: 'Start compare' }).click();
    const card = page.getByRole('region', { name: /^arbiter compare .*a\.sh@prev .*--no-early-stop/ });
    await card.getByRole('progressbar').first().waitFor();
    await page.reload();
    await card.getByRole('button', { name: 'Stop' }).waitFor();
    folder.write({ go: '' });
    await card.locator('.statement.good', { hasText: /a\.sh@\w{8} is better than a\.sh@\w{8}/ }).waitFor();
    await card
      .getByRole('img', { name: /interval/ })
      .locator('svg')
      .waitFor();

    await card.getByRole('link', { name: 'Open results' }).click();
    await page.locator('table.cases').getByRole('button', { name: 'Change' }).click();
    await page.locator('table.cases tbody a').first().click();
    const dialog = page.getByRole('dialog', { name: 'Case c7' });
    const stream = (name: string) =>
      dialog.locator('details', { has: page.locator(`summary:text-is("${name}")`) });
    await stream('output').waitFor();
    expect((await stream('output').locator('pre').allTextContents()).map((text) => text.trim())).toEqual([
      '1007',
      '900',
    ]);
    expect(await stream('log.txt').locator('pre').first().textContent()).toContain('log of 7');
    const whole = await page.request.get(
      new URL((await stream('stderr').getByRole('link').first().getAttribute('href'))!, page.url()).href,
    );
    expect([whole.headers()['content-type'], await whole.text()]).toEqual([
      'text/plain; charset=utf-8',
      'working on 7\n',
    ]);
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });

    await page.getByRole('link', { name: 'Ranking' }).click();
    await page.getByText('ranks first of 2 versions').waitFor();
    await page.locator('table.versions tbody a').last().click();
    await page.getByRole('button', { name: 'Restore' }).click();
    await page.getByText('Restored solutions/m/a.sh').waitFor();
    expect(folder.read('solutions/m/a.sh')).toBe(first);
  });

  test('a run from a terminal appears without a reload, and a stopped dashboard says so', async () => {
    const folder = marathon(4);
    const { page, server, send } = await open(folder);
    await page.getByText('No version of m has results yet').waitFor();
    const hold = untilGo(folder);
    folder.write({
      'solutions/m/a.sh': scoring('n', `[ $n = 1 ] && { echo '${HOSTILE}' >&2; exit 3; }\n${hold}`),
    });
    const run = folder.start(['run', '--note', HOSTILE]);
    await page.locator('.strip', { hasText: '1 failed' }).click();
    // A result is announced a moment before it is stored.
    await expect.poll(async () => (await send('api/results?run=1')).body, PATIENTLY).toContain('"RE"');
    await page.getByRole('list', { name: 'Failures' }).getByRole('link', { name: 'c1' }).click();
    await page.getByRole('dialog').getByText(HOSTILE).first().waitFor();
    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'Ranking' }).click();

    const asked: string[] = [];
    // The page may or may not have read the history since the run began.
    await page.getByText(/No version of m|is the only version|No version has a result/).waitFor();
    page.on('request', (request) => asked.push(request.url()));
    const shown = await page.locator('.strip').innerText();
    folder.write({ go: '' });
    expect((await run).exitCode).toBe(1);
    await page.locator('.strip').waitFor({ state: 'detached' });
    await page.locator('table.versions').getByText(HOSTILE).waitFor();
    expect(shown).toContain('arbiter run --note');
    expect(asked.filter((url) => !url.includes('/api/'))).toEqual([]);

    server.kill();
    await page.getByRole('alert').getByText('Start it again with arbiter ui').waitFor();
  });

  test('the ranking says so when its figures are scaled to a leader that has not run every case', async () => {
    const folder = marathon(24);
    await folder.arbiter('run');
    folder.write({ 'solutions/m/a.sh': scoring('2 * (1000 + n)') });
    await folder.arbiter(['run', '--where', 'N <= 12']);
    const { page } = await open(folder);
    const scaled = page.getByText('all figures are scaled to give it 100%');
    await scaled.waitFor();
    // The first version still has the best score on half of the cases, so its own mean is 75%.
    expect(await page.locator('.versions tbody tr').last().innerText()).toContain('50.00%');
    await folder.arbiter('run');
    await scaled.waitFor({ state: 'detached' });
  });

  test('Ranking and Trend give one figure for one run on all cases, and Trend says why more results part them', async () => {
    const folder = await twoVersions(12);
    const { page } = await open(folder);
    const figures = async (view: string, cells: string) => {
      await page.getByRole('link', { name: view }).click();
      await page.locator(cells).first().waitFor();
      return page.locator(cells).allInnerTexts();
    };
    const inRanking = () => figures('Ranking', '.versions td:nth-child(4) b');
    const inTrend = () => figures('Trend', '.chart + * td:nth-child(6)');
    expect(await inRanking()).toEqual(['99.11%', '84.14%']);
    expect(await inTrend()).toEqual(['99.11%', '84.14%']);

    folder.write({ 'cases/m/c13.in': '13\n' });
    await folder.arbiter('run --only c13');
    await expect.poll(inRanking, PATIENTLY).toEqual(['99.18%', '84.20%']);
    await expect.poll(inTrend, PATIENTLY).toEqual(['–', '99.11%', '84.14%']);
    const everywhere = [
      await page.locator('main').innerText(),
      (await folder.arbiter('report a.sh --format md --out -')).stdout,
    ];
    for (const text of everywhere)
      expect(text).toMatch(/Relative on 12 cases[^]*A ranking pools all of a version/);
  });

  test('a weak first version does not flatten the trend, and a phone shows what sets a run apart', async () => {
    const folder = marathon(2);
    for (const score of ['200', '1000', '950']) {
      folder.write({ 'solutions/m/a.sh': scoring(score) });
      await folder.arbiter('run');
    }
    await folder.arbiter('run --time-limit 90s');
    const { page } = await open(folder, '?view=trend');
    await page.locator('.chart [aria-label=text]').getByText('20%', { exact: true }).waitFor();
    const ticks = await page.locator('[aria-label="y-axis tick label"] text').allTextContents();
    expect([ticks[0], ticks.at(-1)]).toEqual(['95%', '100%']);
    await page.setViewportSize({ width: 390, height: 900 });
    expect(await page.locator('tbody tr').first().innerText()).toContain('time limit 90 s');
  });

  test('a long run of stored versions does not blank the scores of the edits in Trend', async () => {
    const folder = marathon(12);
    for (const score of ['800', '1000']) {
      folder.write({ 'solutions/m/a.sh': scoring(score) });
      await folder.arbiter(['run', '--where', 'N < 3']);
    }
    await folder.arbiter('run a.sh@run1 a.sh@run2');
    await folder.arbiter('run a.sh@run1 --only c9');
    const { page } = await open(folder, '?view=trend');
    await page.locator('.chart svg').waitFor();
    expect(await page.locator('td:nth-child(6)').allInnerTexts()).toEqual([
      '–',
      '100.00%',
      '80.00%',
      '100.00%',
      '80.00%',
    ]);
    expect(await page.locator('.chart a').count()).toBe(4);
    expect((await folder.arbiter('history')).stdout).toContain('Means are over the same 2 cases');
  });

  test('two versions with no case in common are not called alike, nor a case that one lacks unknown', async () => {
    const folder = marathon(4);
    await folder.arbiter('run --only c1 --only c2');
    folder.write({ 'solutions/m/a.sh': BETTER });
    await folder.arbiter('run --only c3 --only c4');
    const { page, address } = await open(folder, '?view=compare');
    expect(await page.locator('.statement').innerText()).toContain('The two have no case in common');
    await page.goto(`${address}?view=version&run=1&where=N>2`);
    await page.getByText('It has no result where N>2.').waitFor();
    await page.locator('.pending').first().waitFor({ state: 'detached' });
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('every view has an address that keeps its settings', async () => {
    const { page } = await open(await twoVersions(12));
    // A first place is no finding that it is better, so it has no tick.
    await page.locator('.statement.neutral', { hasText: 'ranks first of 2 versions' }).waitFor();
    await page.getByLabel('Cases').fill('N == 7');
    await page.keyboard.press('Enter');
    await page.getByText(/on 1 case/).waitFor();
    await page.getByRole('button', { name: '#' }).click();
    await page.reload();
    await page.getByText(/on 1 case/).waitFor();
    expect(await page.locator('table.versions tbody tr').first().innerText()).toContain('89.37%');
    await page.getByLabel('Cases').fill('K > 1');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText('"K" is neither a feature').waitFor();

    await page.getByLabel('Cases').fill('');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'By feature' }).click();
    await page.locator('table.grid').getByText('★').first().waitFor();
    await page.getByRole('link', { name: 'Trend' }).click();
    await page.getByRole('link', { name: /^\+17\.6%, better \(@\w+\)$/ }).click();
    await page
      .getByRole('region', { name: 'Source changes' })
      .locator('.added', { hasText: 'echo $((n == 7' })
      .waitFor();
    await page.getByLabel('Filter cases').fill('Change < 0');
    await page.reload();
    await page.getByText('1 of 12 cases').waitFor();
    await page.getByRole('button', { name: 'Swap' }).click();
    await page.locator('.statement.bad', { hasText: 'is worse than' }).waitFor();
  });

  test('edits notes and tags, bundles a version, and restores over no unrecorded edit', async () => {
    const folder = await twoVersions(2);
    const { page } = await open(folder, '?view=version&run=2');
    const labels = async () =>
      (await folder.json('history')).runs.map(({ tags, note }) => ({ tags, note })).at(-1);
    await page.getByLabel('Add a note').fill(HOSTILE);
    await page.keyboard.press('Enter');
    await page.getByText('The note of run 2 is saved').waitFor();
    await page.getByLabel('Add a tag').fill('sent');
    await page.keyboard.press('Enter');
    const remove = page.getByRole('button', { name: 'Remove the tag sent' });
    await remove.waitFor();
    expect(await labels()).toEqual({ tags: ['sent'], note: HOSTILE });
    await remove.click();
    await remove.waitFor({ state: 'detached' });
    expect(await labels()).toEqual({ tags: [], note: HOSTILE });

    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Bundle' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toBe(BETTER);

    folder.write({ 'solutions/m/a.sh': 'unsaved work' });
    await page.getByRole('button', { name: 'Restore' }).click();
    await page.getByRole('alert').getByText('has changes that no run has recorded').waitFor();
    expect(folder.read('solutions/m/a.sh')).toBe('unsaved work');
  });

  test('a pair keeps the change of every case after a short compare, and its sort after a swap', async () => {
    const folder = await twoVersions(30);

    await folder.arbiter('compare a.sh --only c1? --only c2? --no-early-stop --fresh');
    const { page } = await open(folder, '?view=compare&base=1&candidate=2');
    await page.getByText('29 wins, 0 ties, 1 loss').waitFor();
    expect(await page.locator('table.cases tr', { hasText: 'c7' }).innerText()).toContain('-10.6%');

    const heading = page.locator('table.cases th button', { hasText: 'a.sh@' }).first();
    const label = await heading.textContent();
    await heading.click();
    await page.getByRole('button', { name: 'Swap' }).click();
    await page.locator('.statement.bad').first().waitFor();
    expect(await page.locator('th[aria-sort]').textContent()).toBe(label);

    await page.getByRole('link', { name: 'Ranking' }).click();
    await page.getByText('ranks first of 2 versions').waitFor();
    await page.locator('table.versions tbody a').last().click();
    await page.getByRole('region', { name: 'Version' }).getByRole('link', { name: '2 of 2' }).waitFor();
  });

  test('keeps the chosen version, its outcome and the theme, and finds a new solution', async () => {
    const folder = await twoVersions(2);
    const { page } = await open(folder, '?view=runs');
    const solution = page.getByRole('combobox', { name: 'Solution' });
    const first = `a.sh@${(await folder.json('history')).runs[0]!.version.slice(0, 8)}`;
    await solution.selectOption({ label: first });
    await page.getByLabel('Where').fill('K > 1');
    await page.getByRole('button', { name: 'Start run' }).click();
    await page.getByRole('alert').waitFor();
    await page.getByLabel('Where').first().fill('');
    await page.getByRole('button', { name: 'Start run' }).click();
    await page.getByRole('link', { name: 'run 3', exact: true }).waitFor();
    expect(await solution.locator('option:checked').textContent()).toBe(first);

    folder.write({ 'solutions/m/b.sh': BETTER });
    await page.evaluate("dispatchEvent(new Event('focus'))");
    await solution.selectOption({ label: 'b.sh' });

    await page.getByRole('button', { name: 'Dark theme' }).click();
    await page.reload();
    await page.locator('.activity', { hasText: 'Passed: 2 AC' }).waitFor();
    expect(await solution.locator('option:checked').textContent()).toBe('b.sh');
    expect(await page.evaluate('document.documentElement.style.colorScheme')).toBe('dark');
  });

  test('a subtask leads to its cases, and a case names its subtasks', async () => {
    const folder = new Folder({
      ...sumCases(3),
      'arbiter.toml': SHELL,
      'cases/sum/problem.toml':
        '[[groups]]\nname = "small"\ncases = ["1"]\npoints = 40\n[[groups]]\nname = "large"\ncases = ["2", "3"]\npoints = 60\n',
      'solutions/sum/a.sh': 'echo 3\n',
    });
    await folder.arbiter('run');
    const { page } = await open(folder, '?view=version&run=1');
    await page.getByRole('region', { name: 'Points by group' }).getByRole('link', { name: 'large' }).click();
    await page.getByText('2 of 3 cases').waitFor();
    await page.locator('table.cases').getByRole('link', { name: '3', exact: true }).click();
    expect(await page.locator('dialog header p').textContent()).toBe('group large');
  });

  test('shows both pictures, and both visualisers on origins of their own', async () => {
    const folder = marathon(1);
    const config = `${folder.read('cases/m/problem.toml')}[visualiser]\nweb = "site"\ncommand = ["sh", "draw.sh", "{output}"]\n`;
    await folder.arbiter('run');
    folder.write({ 'solutions/m/a.sh': BETTER });
    await folder.arbiter('run');
    folder.write({
      'cases/m/problem.toml': config,
      'cases/m/draw.sh': `echo "<svg xmlns='http://www.w3.org/2000/svg'><text y='20'>drawn $(cat "$1")</text></svg>" > vis.svg\n`,
      'cases/m/site/index.html': '<textarea id="input"></textarea><textarea id="output"></textarea>',
    });
    const { page, origin } = await open(folder, '?view=compare#case=c1');
    await page.frameLocator('iframe[title^=Picture] >> nth=0').getByText('drawn 1001').waitFor();
    await page.frameLocator('iframe[title^=Picture] >> nth=1').getByText('drawn 1209').waitFor();
    await page.getByRole('button', { name: 'Open both in the visualiser' }).click();
    for (const [side, output] of ['1001\n', '1209\n'].entries()) {
      const field = page
        .frameLocator(`.visualisers iframe >> nth=${side}`)
        .frameLocator('iframe')
        .locator('#output');
      await expect.poll(() => field.inputValue(), PATIENTLY).toBe(output);
      expect(await field.evaluate('location.origin')).not.toBe(origin);
    }
  });
});
