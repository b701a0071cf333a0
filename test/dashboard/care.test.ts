// The page loses none of the user's work, and says which version it has delivered.
import { expect, test } from 'vitest';
import { focused, region, withDashboardPages } from '../support/dashboard-page.ts';
import { marathon, scoring, untilGo } from '../support/dashboard.ts';
import { PATIENTLY } from '../support/folder.ts';
import { generated } from '../support/messy-day.ts';
import { describeWith } from '../support/needs.ts';

const SOURCE = 'solutions/m/a.sh';

async function twoVersions() {
  const folder = marathon(3);
  const [first] = (await folder.json('run --note greedy')).runs;
  folder.write({ [SOURCE]: scoring(`2000 + n + $(cat ${folder.path('bonus')} 2> /dev/null || echo 0)`) });
  const [second] = (await folder.json('run')).runs;
  return { folder, ids: [first!.version, second!.version] };
}

describeWith(['chromium'], "a version's page", () => {
  const open = withDashboardPages();

  test("adds a note to the run's own, and can undo a change of it", async () => {
    const { folder } = await twoVersions();
    const { page } = await open(folder, '?view=version&run=1');
    const own = page.getByLabel('Note of run 1');
    const expectNote = async (note: string) => {
      await expect
        .poll(() => region(page, 'Version').getByText(note, { exact: true }).count(), PATIENTLY)
        .toBe(1);
      expect([(await folder.json('history')).runs[0]!.note, await own.inputValue()]).toEqual([note, note]);
    };
    await page.getByLabel('Add a note').fill('sent at noon');
    await page.keyboard.press('Enter');
    await expectNote('greedy · sent at noon');
    expect(await focused(page)).toBe('Add a note');

    await own.fill('a slip');
    await page.keyboard.press('Enter');
    await expectNote('a slip');
    await region(page, 'Its runs').getByRole('button', { name: 'Undo' }).click();
    await expectNote('greedy · sent at noon');
  });

  test('adds to a note that it has not seen, as while a run holds back its updates', async () => {
    const { folder } = await twoVersions();
    const { page } = await open(folder, '?view=version&run=1');
    await page.getByLabel('Note of run 1').waitFor();
    folder.write({ 'solutions/m/b.sh': scoring('n', untilGo(folder)) });
    const run = folder.start('run b.sh');
    await page.locator('.strip').waitFor();
    await folder.arbiter('annotate 1 --note typed');
    await page.getByLabel('Add a note').fill('added');
    await page.keyboard.press('Enter');
    await page.getByText('It was “typed”').waitFor();
    folder.write({ go: '' });
    await run;
    expect((await folder.json('history a.sh')).runs[0]!.note).toBe('typed · added');
  });

  test('shows the text that a marked parameter gave a version, and the diff that the terminal gives', async () => {
    const folder = marathon(3);
    folder.write({ [SOURCE]: scoring('1000 + T', 'T=1 # tune: 1..9') });
    for (const flags of ['', ' --param T=7']) await folder.arbiter(`run${flags}`);
    const { page, address } = await open(folder, '?view=version&run=2');
    expect(await region(page, 'Source').locator('pre').innerText()).toContain('T=7 #');
    const changes = async (query: string) => {
      await page.goto(address + query);
      const lines = region(page, 'Source changes').locator('.removed code, .added code');
      await lines.first().waitFor();
      return (await lines.allInnerTexts()).map((line) => line.split(' ')[0]);
    };
    expect(await changes('?view=compare&base=1&candidate=2')).toEqual(['T=1', 'T=7']);
    expect((await folder.arbiter('diff a.sh@run1 a.sh@run2')).stdout).toMatch(/-T=1 .*\n\+T=7 /);

    // The edit is from the text as it was saved, though that has run with another value since.
    folder.write({ [SOURCE]: scoring('1000 + T', 'T=3 # tune: 1..9') });
    await folder.arbiter('run');
    expect(await changes('?view=run&run=3')).toEqual(['T=1', 'T=3']);
    expect(await region(page, 'Leaderboard').innerText()).not.toContain('Bests');
  });

  test("keeps a refused tag's error beside a bundle, and names the version that it delivers", async () => {
    const { folder, ids } = await twoVersions();
    const [older, newer] = [scoring('1000 + n'), folder.read(SOURCE)];
    const { page } = await open(folder, '?view=version&run=1');
    await page.getByLabel('Add a tag').fill('best');
    await page.getByRole('button', { name: 'Bundle' }).click();
    await page.getByText(`Downloaded version ${ids[0]} as a.sh`).waitFor();
    expect(await page.getByRole('alert').innerText()).toMatch(/^The tag is not added: /);
    await page.getByLabel('Add a tag').fill('sent');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Remove the tag sent' }).waitFor();
    expect(await focused(page)).toBe('Add a tag');

    await page.getByRole('button', { name: 'Restore' }).press('Enter');
    await page.getByText(`Restored ${SOURCE} to version ${ids[0]}.`).waitFor();
    await page.getByRole('heading').getByText('on disk').waitFor();
    expect([folder.read(SOURCE), await focused(page)]).toEqual([older, 'Restore']);
    await page.getByRole('button', { name: 'Undo' }).click();
    await page.getByRole('heading').getByText('on disk').waitFor({ state: 'detached' });
    expect(folder.read(SOURCE)).toBe(newer);

    folder.write({ [SOURCE]: 'unsaved work' });
    await page.getByRole('button', { name: 'Restore' }).click();
    expect(await page.getByRole('alert').innerText()).toMatch(/no run has recorded[^]*with Bundle\.$/);
    await page.getByRole('link', { name: 'Ranking' }).click();
    await page.getByText('a.sh on disk is none of these versions').waitFor();
  });

  test('keeps its id and its tag when a tuning arrives at the same text', async () => {
    const folder = generated();
    const withWaste = (waste: number) => scoring('1000 + WASTE * 100 + n % 3', `WASTE=${waste} # tune: 1,9`);
    folder.write({ [SOURCE]: withWaste(1) });
    const { version } = (await folder.json('run --seeds 1..3 --tag sent')).runs[0]!;
    folder.write({ [SOURCE]: withWaste(9) });
    await folder.arbiter('tune a.sh --seeds 1..60 --budget 150cases');
    const { page } = await open(folder);
    const name = page.locator('.versions .version-name').first();
    await page.getByText(`a.sh@${version} is the only version with a result`).waitFor();
    expect(await name.innerText()).toMatch(new RegExp(`^a.sh ${version}\\s+sent$`));
    await name.getByRole('link').click();
    await region(page, 'Its runs').getByRole('link', { name: 'tune' }).waitFor();
    expect(await region(page, 'Source').locator('pre').innerText()).toContain('WASTE=1 #');
  });

  test('forgets a run, which can be taken back', async () => {
    const { folder, ids } = await twoVersions();
    const { page } = await open(folder, '?view=version&run=2');
    await page.getByRole('button', { name: 'Forget run 2' }).press('Enter');
    await page.getByText('Not ranked: forgotten.').waitFor();
    expect(await focused(page)).toBe('Count run 2 again');
    await page.getByRole('link', { name: 'Ranking' }).click();
    await page.getByText(`a.sh@${ids[0]} is the only version with a result`).waitFor();
    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('button', { name: 'Count run 2 again' }).click();
    await page.getByRole('button', { name: 'Forget run 2' }).waitFor();
    await page.getByRole('link', { name: 'Ranking' }).click();
    await page.getByText(`a.sh@${ids[1]} ranks first of 2 versions`).waitFor();
  });

  test('an open case keeps its runs after a rerun and a reload, until it is asked for the latest', async () => {
    const { folder } = await twoVersions();
    const { page } = await open(folder, '?view=version&run=2');
    await region(page, 'Cases').getByRole('link', { name: 'c1', exact: true }).click();
    const facts = async () => (await page.locator('dialog .facts').innerText()).replace(/\s+/g, ' ');
    await expect.poll(facts, PATIENTLY).toMatch(/score 2,001 .* run 2$/);
    await page.getByRole('button', { name: 'Next' }).focus();

    folder.write({ bonus: '100' });
    await folder.arbiter('run');
    const latest = page.getByRole('button', { name: 'Show the latest' });
    await latest.waitFor();
    expect([await facts(), await focused(page)]).toEqual([
      expect.stringMatching(/score 2,001 .* run 2$/),
      'Next',
    ]);
    await page.reload();
    await expect.poll(facts, PATIENTLY).toMatch(/score 2,001 .* run 2$/);
    await latest.click();
    await expect.poll(facts, PATIENTLY).toMatch(/score 2,051 /);
    await page.getByText('The score and the time are means of 2 results').waitFor();
  });
});
