// The dashboard on 200 versions of 2,000 cases, and what an open page costs a run. Run `npm run build` first.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { type Browser, chromium, type Page } from 'playwright-core';
import { median } from '../analysis/statistics/numbers.ts';
import { nowMs } from '../common/async/clock.ts';
import { programOnPath } from '../test/support/programs.ts';
import { workspaceWith } from './many-versions.ts';
import { ARBITER, printRow, Scratch, sideBySide } from './support.ts';

const [VERSIONS, CASES] = [200, 2000];
const CASES_OPENED = 5;
const [POLL_MS, TIMEOUT_MS] = [50, 120_000];
const ROUNDS = Number(process.argv[2] ?? 5);
// Fixed work, so that time which the page takes shows as time which the run takes.
const WORK =
  '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) < 2) return 1; for (volatile long i = 0; i < 40000000; i++); printf("%ld\\n", a + b); }\n';

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = nowMs();
  await work();
  return nowMs() - startedAt;
}

/** Playwright's own wait looks only every half second, once the first tries have failed. */
async function appearing(page: Page, selector: string): Promise<void> {
  const deadline = nowMs() + TIMEOUT_MS;
  while ((await page.locator(selector).count()) === 0) {
    if (nowMs() > deadline) throw new Error(`${selector} never appeared`);
    await setTimeout(POLL_MS);
  }
}

function printTime(work: string, ms: number, target?: number): void {
  const verdict = target === undefined ? ' | ' : `${target} ms | ${ms <= target ? 'met' : 'missed'}`;
  console.log(`| ${work} | ${ms.toFixed(0)} ms | | | ${verdict} |`);
}

async function withDashboard<T>(
  browser: Browser,
  { root }: Scratch,
  work: (page: Page, address: string) => Promise<T>,
): Promise<T> {
  const [node = '', ...words] = ARBITER;
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  const server = execa(node, [...words, 'ui', '--no-open'], { cwd: root });
  try {
    const [address] = (await once(createInterface(server.stdout), 'line')) as [string];
    return await work(page, address);
  } finally {
    await page.close();
    server.kill();
    await server;
  }
}

async function measureViews(page: Page, address: string): Promise<void> {
  const open = (query: string, selector: string): Promise<number> =>
    timed(async () => {
      await page.goto(address + query);
      await appearing(page, selector);
    });
  const listed = await open('', '.versions tbody a');
  const ranked = listed + (await timed(() => appearing(page, '.versions .interval')));
  printTime('The first view lists its versions, on a new server', listed, 2000);
  printTime('The same, until the ranking is in it', ranked);
  printTime('The same, with the ranking, on a reload', await open('', '.versions .interval'), 2000);
  printTime('Two versions compared', await open('?view=compare', '.cases tbody a'));
  const times: number[] = [];
  for (let row = 0; row < CASES_OPENED; row++) {
    const link = page.locator('.cases tbody tr').nth(row).locator('a').first();
    await link.scrollIntoViewIfNeeded();
    times.push(
      await timed(async () => {
        await link.dispatchEvent('click');
        await page.locator('dialog details').first().waitFor();
      }),
    );
    await page.keyboard.press('Escape');
    await page.locator('dialog').waitFor({ state: 'detached' });
  }
  printTime('A case opens', median(times), 500);
}

async function measureCost(browser: Browser): Promise<void> {
  const scratch = new Scratch();
  scratch.addSumCases('cases/p', 60);
  scratch.write('solutions/p/work.c', WORK);
  const run = (): Promise<number> => scratch.time([...ARBITER, 'run', 'work.c']);
  await scratch.time([...ARBITER, 'run', 'work.c', '--only', '1']);
  const watched = (): Promise<number> =>
    withDashboard(browser, scratch, async (page, address) => {
      // The view that draws the run's progress.
      await page.goto(`${address}?view=runs`, { waitUntil: 'load' });
      await page
        .getByRole('link', { name: /^run \d+$/ })
        .first()
        .waitFor();
      return run();
    });
  printRow(
    'A run with the page open, against one with no dashboard',
    await sideBySide(ROUNDS, watched, run),
    1.03,
  );
}

const browser = await chromium.launch({ executablePath: programOnPath('chromium') });
try {
  console.log('| Work | Time | Against | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |');
  await withDashboard(browser, await workspaceWith(VERSIONS, CASES), measureViews);
  await measureCost(browser);
} finally {
  await browser.close();
}
