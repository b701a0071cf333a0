import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { type History, openHistory } from '../../runner/history/history.ts';
import { openWorkspace } from '../../runner/workspace/workspace.ts';
import { withChromium } from '../support/browser.ts';
import { cProgram, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)> | [a](b) ]]> & "\x1b[31m\x07';
const HOSTILE_SHOWN = '</script><img src=x onerror=alert(1)> | [a](b) ]]> & "\\x1B[31m\\x07';
const HOSTILE_CASE = '=1+1 <img src=x onerror=alert(1)>|,"#&\x1b';
const HOSTILE_CASE_SHOWN = '=1+1 <img src=x onerror=alert(1)>|,"#&\\x1B';
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

/** Prints this placement of 4 rows, padded to the board's width. */
function placer(rows: string[]) {
  return `height, first, *rest = open(0).read().split()
import sys
print("[DATA] effort =", len(first) * 10, file=sys.stderr)
print(height)
for row in ${JSON.stringify(rows)}:
    print(row.ljust(len(first), "."))
`;
}

const ONE_RING = placer(['.K..', '...K', 'K...', '..K.']);
const TWO_RINGS = placer(['.K.....K..', '...K.....K', 'K.....K...', '..K.....K.']);
const LONE_KNIGHT = placer(['.K.......K', '...K', 'K...', '..K.']);

/** Empty boards named by their widths, from 10 up. */
function boards(count: number) {
  const widths = Array.from({ length: count }, (_, index) => index + 10);
  return new Folder({
    'cases/k/problem.toml':
      '[scorer]\nkind = "knights-and-pawns"\n[solutions."a.py"]\ndeterministic = true\n',
    'solutions/k/a.py': TWO_RINGS,
    ...Object.fromEntries(
      widths.map((width) => [`cases/k/w${width}.in`, `4\n${`${'.'.repeat(width)}\n`.repeat(4)}`]),
    ),
  });
}

async function hostileRun() {
  const folder = new Folder({
    [`cases/sum/${HOSTILE_CASE}.in`]: `${HOSTILE}\n`,
    [`cases/sum/${HOSTILE_CASE}.out`]: '3\n',
    'solutions/sum/=<b>|.py': `import sys\ntext = input()\nprint("</script>|<img/onerror=1>")\nprint(text, "\\uffff\\n[DATA] kind = @SUM(1)", file=sys.stderr)\n`,
  });
  expect((await folder.arbiter(['run', '--note', HOSTILE])).exitCode).toBe(1);
  return folder;
}

async function text(folder: Folder, format: string, names = '') {
  const { stdout, stderr, exitCode } = await folder.arbiter(`report ${names}--format ${format} --out -`);
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
  return stdout;
}

function editHistory(folder: Folder, edit: (history: History) => void) {
  const history = openHistory(openWorkspace({ cwd: folder.root, env: {} }), 'write');
  edit(history);
  history.database.close();
}

function storeArtefact(folder: Folder, caseName: string, name: string, bytes: string | Buffer) {
  const sql = 'INSERT INTO artefacts SELECT id, ?, ?, NULL FROM results WHERE case_name = ?';
  editHistory(folder, ({ database }) => database.run(sql, [name, Buffer.from(bytes), caseName]));
}

test('an empty history gives a report in every format, and mistakes give errors', async () => {
  const folder = new Folder();
  expect(await text(folder, 'md')).toContain('Nothing has been run here yet');
  expect(await text(folder, 'csv')).toMatch(/^problem,solution,[\w,]+$/);
  expect(await text(folder, 'junit')).toContain('tests="0"');
  expect(await folder.json('report --out out/r.xml')).toMatchObject({
    format: 'junit',
    path: folder.path('out/r.xml'),
  });
  expect(folder.read('out/r.xml')).toContain('<testsuites');
  for (const [args, message] of [
    ['report --run 7', 'there is no run 7'],
    ['report a.c --run 1', 'one or the other'],
    ['report --out out', 'cannot write out'],
  ])
    expect(await folder.arbiter(args!)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message!),
    });
});

describeWith(['python3'], 'text reports', () => {
  test('a compare is told as the terminal told it, and a killed one decides nothing', async () => {
    const folder = boards(20);
    folder.write({ 'solutions/k/b.py': ONE_RING });
    const { stdout } = await folder.arbiter('compare b.py a.py --group-by width');
    const [headline] = stdout.split('\n');
    expect(headline).toContain('a.py is better than b.py');
    const markdown = await text(folder, 'md');
    expect(markdown).toContain(`**${headline}**`);
    expect(markdown).toContain('### a.py by width');

    editHistory(folder, ({ database }) => {
      database.run('UPDATE batches SET settings = NULL', []);
      database.run("UPDATE runs SET status = 'incomplete'", []);
    });
    const killed = await text(folder, 'md');
    expect(killed).toContain('**Incomplete: ');
    expect(killed).not.toContain('is better than');
  });

  test('a check that regressed fails in JUnit, though every case passed', async () => {
    const folder = boards(2);
    await folder.arbiter('baseline a.py');
    folder.write({ 'solutions/k/a.py': ONE_RING });
    expect((await folder.arbiter('check')).exitCode).toBe(1);
    expect(await text(folder, 'junit')).toMatch(/tests="3" failures="1"[^]*<failure type="regression"/);
    expect(await text(folder, 'md')).toContain('**Regression: k/a.py: the score is worse. -50.0% on 2 cases');
    expect(await text(folder, 'html')).toContain('id="case-0-1"');

    await folder.arbiter('baseline a.py');
    expect((await folder.arbiter('report --run 2')).stderr).toContain('a baseline has changed');
  });

  test("users' text stays text in Markdown, CSV and JUnit", async () => {
    const folder = await hostileRun();
    const markdown = await text(folder, 'md');
    expect(markdown).not.toMatch(/<|\[a\]\(|(?!\n)\p{Cc}/u);
    const failure = markdown.split('\n').find((line) => line.includes('| WA |'))!;
    expect(failure.replace(/\\./g, '').split('|')).toHaveLength(6);

    const parse = async (script: string, format: string) =>
      JSON.parse(
        (
          await folder.exec(
            'python3',
            ['-c', `import csv, json, sys, xml.etree.ElementTree as xml\nprint(json.dumps(${script}))`],
            { input: await text(folder, format) },
          )
        ).stdout as string,
      );
    expect(await parse('list(csv.DictReader(sys.stdin))', 'csv')).toMatchObject([
      { solution: "'=<b>|.py", case: `'${HOSTILE_CASE_SHOWN}`, verdict: 'WA', 'data.kind': "'@SUM(1)" },
    ]);
    const elements = await parse(
      '{e.tag: {**e.attrib, "text": e.text} for e in xml.parse(sys.stdin).iter()}',
      'junit',
    );
    expect(elements).toMatchObject({
      testcase: { name: HOSTILE_CASE_SHOWN, classname: 'sum/=<b>|.py' },
      failure: { type: 'WA', message: expect.stringContaining('</script>|<img/onerror=1>') },
      'system-err': { text: expect.stringContaining(HOSTILE_SHOWN) },
    });
  });

  test('show draws a small board, and lists a transcript only if there is one', async () => {
    const folder = boards(1);
    folder.write({ 'solutions/k/a.py': LONE_KNIGHT });
    await folder.arbiter('run');
    const { stdout } = await folder.arbiter('show w10');
    expect(stdout).toContain(' 0  · K · · · · · · · !\n');
    expect(stdout).not.toContain('transcript');
    storeArtefact(folder, 'w10', 'transcript', '> guess 5\n');
    expect((await folder.arbiter('show w10')).stdout).toMatch(/transcript.*\n {2}> guess 5/);
  });
});

describeWith(['chromium', 'python3', 'gcc'], 'the HTML report', () => {
  const newPage = withChromium();

  /** `incidents` gathers console messages, errors, alerts and requests. */
  async function open(folder: Folder, command = 'report', options: BrowserContextOptions = {}) {
    const { stdout, stderr } = await folder.arbiter(command);
    expect({ stdout, stderr }).toEqual({ stdout: 'reports/out/report.html', stderr: '' });
    const url = pathToFileURL(folder.path('reports/out/report.html')).href;
    const page = await newPage(options);
    const incidents: string[] = [];
    page.on('console', (message) => incidents.push(message.text()));
    page.on('pageerror', (error) => incidents.push(error.message));
    page.on('dialog', (dialog) => void dialog.dismiss().then(() => incidents.push('alert')));
    page.on('request', (request) => request.url() === url || incidents.push(request.url()));
    await page.goto(url);
    return { page, incidents, url };
  }

  const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
  const listed = (page: Page) => page.locator('.cases tbody td:first-child').allTextContents();

  test('has every view, sorts, filters and opens a case by keyboard', async () => {
    const folder = boards(4);
    for (const source of [ONE_RING, TWO_RINGS, LONE_KNIGHT]) {
      folder.write({ 'solutions/k/a.py': source });
      await folder.arbiter('run');
    }
    const { page, incidents } = await open(folder, 'report a.py');
    expect(await region(page, 'Conclusion').innerText()).toMatch(
      /ranks first of 3 stored versions[^]*is worse than[^]*4 new failures/,
    );
    expect(await region(page, 'Leaderboard').locator('tbody td:nth-child(3)').allInnerTexts()).toEqual([
      '100.00%',
      '50.00%',
      '0.00%',
    ]);
    expect(await region(page, 'Conclusion').getByRole('link').allTextContents()).toEqual([
      'w10',
      'w11',
      'w12',
      'w13',
    ]);
    await region(page, 'Score across versions')
      .locator('svg')
      .getByText('regression', { exact: true })
      .waitFor();
    await region(page, 'Where it wins').getByText('-100.0%').first().waitFor();
    await region(page, 'Time against the limit').getByText('limit', { exact: true }).waitFor();
    expect(await region(page, 'Source changes').locator('.added').textContent()).toContain('.K.......K');
    await page.getByLabel('Against', { exact: true }).selectOption('effort');
    await region(page, 'Change per case').getByText('effort == 130').waitFor();

    const width = page.getByRole('button', { name: 'width', exact: true });
    await width.press('Enter');
    await width.press('Enter');
    await expect.poll(() => listed(page), PATIENTLY).toEqual(['w13', 'w12', 'w11', 'w10']);
    await page.getByLabel('Filter cases').fill('width < 12 && attackers');
    await expect.poll(() => listed(page), PATIENTLY).toEqual(['w11', 'w10']);

    const link = region(page, 'Cases').getByRole('link', { name: 'w11', exact: true });
    await link.press('Enter');
    const dialog = page.getByRole('dialog');
    const picture = page.frameLocator('iframe');
    await picture.locator('path.invalid').last().waitFor();
    expect(await dialog.innerText()).toMatch(
      /WA[^]*1 knight without exactly 2 attackers[^]*\[DATA\] effort = 110/,
    );
    expect(await picture.locator('figcaption').allTextContents()).toEqual([
      '8 knights',
      '5 knights, 1 invalid',
    ]);
    const marks = async (name: string) =>
      (await picture.locator(`path.${name}`).last().getAttribute('d'))!.split('M').length - 1;
    expect([await marks('invalid'), await marks('differs')]).toEqual([1, 5]);
    const board = picture.locator('path.board').first();
    const box = (await board.boundingBox())!;
    await board.hover({ position: { x: (box.width * 1.5) / 11, y: box.height / 8 }, force: true });
    await picture.getByText('row 0, column 1: knight with 2 attackers').waitFor();

    await dialog.getByRole('button', { name: 'Next' }).press('Enter');
    await page.getByRole('dialog', { name: 'Case w10' }).waitFor();
    const address = page.url();
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
    expect(await page.evaluate('document.activeElement.textContent')).toBe('w11');

    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await background();
    await page.getByRole('button', { name: 'Dark theme' }).click();
    expect(await background()).not.toBe(light);
    await link.press('Enter');
    await picture.locator('path.board').first().waitFor({ state: 'attached' });
    expect(await picture.locator('html').evaluate((root) => getComputedStyle(root).colorScheme)).toBe('dark');

    await page.goto('about:blank');
    await page.goto(address);
    await page.getByRole('dialog', { name: 'Case w10' }).waitFor();
    expect(incidents).toEqual([]);
  });

  /** Of w10 to w13, b.py is wrong on w12 and worse on w13. c.py never passes. */
  async function rivals() {
    const folder = boards(4);
    const rows = '{12: ["K", "", "", ""], 13: [".K..", "...K", "K...", "..K."]}.get(len(first)) or ';
    folder.write({
      'solutions/k/b.py': TWO_RINGS.replace('for row in ', `for row in ${rows}`).replace('* 10', '* 20'),
      'solutions/k/c.py': 'raise SystemExit("it was no good")',
    });
    await folder.arbiter('run');
    return folder;
  }

  const expectListed = (page: Page, names: string) =>
    expect.poll(async () => (await listed(page)).join(' '), PATIENTLY).toBe(names);
  const focused = (page: Page) => page.evaluate('document.activeElement.textContent');

  test('filters as --where does, keeps its sort, and links tiles and bins to their cases', async () => {
    const folder = await rivals();
    folder.write({ 'solutions/k/d.c': 'was not C' });
    await folder.arbiter('run');
    const { page, incidents } = await open(folder);
    const filter = page.getByLabel('Filter cases');
    await page.getByLabel('Compare').selectOption({ label: 'a.py against b.py' });
    for (const [query, names] of Object.entries({
      WA: 'w12',
      '11 <= width < 13': 'w11 w12',
      'b.py WA': 'w12',
      'a.py != AC': '',
      'width * 100 > 1,200': 'w13',
      'width = 10': 'w10',
      'Change > 5%': 'w12 w13',
      'change > 5% and not wa': 'w13',
      '(w10 or b.py = WA) && effort < 1,000': 'w10 w12',
      'b.py < a.py and b.py AC': 'w13',
      '"exactly 2"': 'w12',
    })) {
      await filter.fill(query);
      await expectListed(page, names);
      expect(await page.getByRole('alert').count()).toBe(0);
    }
    for (const [query, message] of Object.entries({
      'widht > 1': 'nothing is named "widht"',
      'width >': 'something is missing after >',
      'e.py WA': 'no solution is named "e.py"',
    })) {
      await filter.fill(query);
      await page.getByRole('alert').getByText(message).waitFor();
    }
    await page.getByLabel('Show').selectOption('failures of b.py');
    await expectListed(page, 'w12');

    await page.getByLabel('Against', { exact: true }).selectOption('effort');
    await page.getByRole('link', { name: 'effort == 220' }).click();
    await expectListed(page, 'w11');
    expect(await page.locator('.cases th', { hasText: 'effort' }).textContent()).toBe('effort of b.py');
    await page.getByLabel('Across', { exact: true }).selectOption('width');
    await region(page, 'Where it wins').locator('a[*|href*="%3E%3D"]').click();
    await expectListed(page, 'w12 w13');
    await filter.fill('');

    await page.getByRole('button', { name: 'b.py', exact: true }).click();
    await expectListed(page, 'w12 w13 w10 w11');
    await page.getByLabel('Compare').selectOption({ label: 'a.py against c.py' });
    await page.locator('.cases th', { hasText: 'effort of a.py' }).waitFor();
    await page.reload();
    expect(await page.locator('th[aria-sort]').textContent()).toBe('b.py');
    await expectListed(page, 'w12 w13 w10 w11');

    await page.locator('.chart a').first().waitFor();
    await page.getByLabel('Up', { exact: true }).press('Tab');
    expect(await page.evaluate('document.activeElement.ariaLabel')).toBe('Filter cases');
    expect(await page.locator('.chart a:not([tabindex="-1"])').count()).toBe(0);
    expect(incidents).toEqual([]);
  });

  test('a case opens from the headline, suits a phone and the keyboard, and gives a lasting command', async () => {
    const folder = await rivals();
    const { page, incidents, url } = await open(folder, 'report', {
      viewport: { width: 390, height: 844 },
      hasTouch: true,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const dialog = page.getByRole('dialog');
    const picture = page.frameLocator('iframe');
    await page.getByLabel('Compare').selectOption({ label: 'a.py against b.py' });
    await region(page, 'Conclusion').getByRole('link', { name: 'w12' }).click();
    expect(await dialog.locator('[aria-current=true]').textContent()).toContain('b.py WA');
    await picture.locator('figure > b', { hasText: 'a.py' }).waitFor();
    expect(await picture.locator('figure > b').allTextContents()).toEqual(['b.py', 'a.py']);
    expect((await dialog.locator('nav a').allTextContents()).map((tab) => tab.slice(0, 4))).toEqual([
      'b.py',
      'a.py',
      'c.py',
    ]);
    expect(await picture.locator('figcaption').first().textContent()).toBe('1 knight, 1 invalid');

    const board = picture.locator('svg').last();
    const { width, height } = (await board.boundingBox())!;
    expect(width).toBeGreaterThan(340);
    await board.tap({ position: { x: (width * 1.5) / 12, y: height / 8 } });
    await picture.getByText('row 0, column 1: knight with 2 attackers').waitFor();
    expect((await board.locator('.attack').getAttribute('d'))!.match(/M/g)).toHaveLength(3);

    await dialog.getByRole('button', { name: 'Copy' }).click();
    await dialog.getByRole('button', { name: 'Copied' }).waitFor();
    const command = await page.evaluate<string>('navigator.clipboard.readText()');
    expect(command).toMatch(/^arbiter run \S*b\.py@\w+ --only w12$/);
    folder.write({ 'solutions/k/b.py': TWO_RINGS });
    expect((await folder.shell(command)).stdout).toContain('1 knight without exactly 2 attackers');

    await board.focus();
    await page.keyboard.press('Escape');
    await page.locator('dialog').waitFor({ state: 'detached' });
    await page.goBack();
    expect(page.url()).toBe(url);

    await region(page, 'Cases').getByRole('link', { name: 'w12', exact: true }).press('Enter');
    await dialog.getByRole('button', { name: 'Next' }).press('Enter');
    await page.getByRole('dialog', { name: 'Case w13' }).waitFor();
    await page.keyboard.press('Enter');
    expect(await dialog.getByRole('button', { name: 'Next' }).isDisabled()).toBe(true);
    expect(await focused(page)).toBe('Next');
    await page.goBack();
    await dialog.waitFor({ state: 'detached' });
    expect(await focused(page)).toBe('w12');

    await page.goto(`${url}#case=w99`);
    await page.getByRole('alert').getByText('no case named "w99"').waitFor();
    expect(incidents).toEqual([]);
  });

  test("users' text stays text", async () => {
    const { page, incidents } = await open(await hostileRun());
    expect(await page.locator('.masthead').textContent()).toContain(HOSTILE_SHOWN);
    await region(page, 'Conclusion').getByRole('link', { name: HOSTILE_CASE_SHOWN }).click();
    expect(await page.locator('details', { hasText: 'stderr' }).textContent()).toContain(HOSTILE_SHOWN);
    expect(await page.locator('dialog .diff span').allTextContents()).toEqual([
      ' @@ -1,1 +1,1 @@',
      'expected 3',
      'got </script>|<img/onerror=1>',
    ]);
    expect(await page.locator('img').count()).toBe(0);
    expect(incidents).toEqual([]);
  });

  test('a stored picture is shown, but runs no script and makes no connection', async () => {
    let connections = 0;
    const server = createServer((_, response) => response.end()).on('connection', () => connections++);
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const target = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const script = `<script>document.querySelector('#word').textContent = 'ran'; fetch('${target}'); parent.document.title = 'ran'</script>`;
    const html = `<meta http-equiv="refresh" content="0;${target}"><link rel="preconnect" href="${target}"><style>@import "${target}";</style>
      <p id="word">drawn</p><img src="${target}" onerror="alert(1)"><iframe src="${target}"></iframe></iframe>${script}`;
    const folder = new Folder({ ...sumCases(3), 'solutions/sum/a.c': SUM });
    await folder.arbiter('run');
    storeArtefact(folder, '1', 'picture', html);
    storeArtefact(folder, '1', 'transcript', '> guess 5');
    storeArtefact(
      folder,
      '2',
      'picture',
      `<svg xmlns="http://www.w3.org/2000/svg"><text id="word" y="20">drawn too</text><image href="${target}"/>${script}</svg>`,
    );
    storeArtefact(folder, '3', 'picture', Buffer.from(PIXEL, 'base64'));

    const { page, incidents, url } = await open(folder);
    const picture = page.frameLocator('iframe');
    await page.goto(`${url}#case=1`);
    await picture.getByText('drawn', { exact: true }).waitFor();
    await page.getByText('> guess 5').waitFor();
    await page.goto(`${url}#case=2`);
    await picture.getByText('drawn too').waitFor();
    await page.goto(`${url}#case=3`);
    await expect.poll(async () => (await picture.locator('img').boundingBox())?.width, PATIENTLY).toBe(1);

    expect(incidents.join()).toContain('Blocked script execution');
    expect(incidents).not.toContain('alert');
    expect(await page.title()).toBe('Arbiter report');
    expect(connections).toBe(0);
  });

  test('an empty history says so', async () => {
    const { page, incidents } = await open(new Folder());
    expect(await region(page, 'Conclusion').innerText()).toContain('Nothing has been run here yet');
    expect(incidents).toEqual([]);
  });

  test('a run over a pass/fail problem and one that all fails ranks no stored time', async () => {
    const folder = boards(2);
    folder.write({
      ...sumCases(2),
      'solutions/k/a.py': 'raise SystemExit(3)',
      'solutions/k/broken.c': 'not C',
      'solutions/sum/a-slow.c': cProgram(
        'for (volatile int i = 0; i < 30000000; i++);\nprintf("%ld\\n", a + b);',
      ),
      'solutions/sum/quick.c': SUM,
    });
    await folder.arbiter('run');
    const { page, incidents } = await open(folder);
    expect(await region(page, 'Conclusion').innerText()).toMatch(
      /Failed: 4 AC, 2 RE, 2 CE\.\s+k\/a.py: RE on w10, and 1 more failure\.\s+k\/broken.c does not compile\.$/,
    );
    await region(page, 'Conclusion').getByRole('link', { name: 'w10', exact: true }).click();
    await page.getByRole('dialog').getByRole('link', { name: 'broken.c' }).click();
    await page.locator('dialog pre', { hasText: 'not C' }).waitFor();
    await page.getByRole('button', { name: 'Close' }).click();
    await expect.poll(() => page.url(), PATIENTLY).not.toContain('case=');

    await page.getByRole('link', { name: 'sum', exact: true }).click();
    await page.getByText('Ranked by verdicts alone').waitFor();
    expect(await region(page, 'Leaderboard').locator('tbody td:first-child').allTextContents()).toEqual([
      '1',
      '1',
    ]);
    expect(await page.locator('main').innerText()).not.toMatch(/better|worse/);
    expect(incidents).toEqual([]);
  });

  test('says when pictures are left out, and keeps those of the failures', async () => {
    const folder = new Folder({
      ...sumCases(15),
      'solutions/sum/a.c': cProgram('printf("%ld\\n", a == 15 ? 0 : a + b);'),
    });
    await folder.arbiter('run');
    const sql =
      "INSERT INTO artefacts SELECT id, 'picture', CAST(hex(randomblob(900000)) AS BLOB), NULL FROM results";
    editHistory(folder, ({ database }) => database.run(sql, []));
    const { page } = await open(folder);
    expect(await region(page, 'Cases').innerText()).toMatch(/pictures and outputs are left out for \d cases/);
    expect(await page.locator('#case-0-14').count()).toBe(1);
  });
});
