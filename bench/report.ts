// The size of a report on 10 versions × 2,000 cases, and how soon it can be used. Every result is from a real run.
// Usage: tsx bench/report.ts [folder]. A folder keeps the history, so that measuring again takes seconds.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { type Browser, chromium } from 'playwright-core';
import { median } from '../analysis/statistics/numbers.ts';
import { programOnPath } from '../test/support/programs.ts';

const VERSIONS = 10;
const CASES = 2000;
const LOADS = 5;
const TARGETS = { megabytes: 25, usableMs: 2000 };
const ROOT = path.resolve(import.meta.dirname, '..');
const SOLUTION = 'solutions/knights-and-pawns/annealing.cpp';

const [kept] = process.argv.slice(2);
const folder = kept ? path.resolve(kept) : fs.mkdtempSync(path.join(tmpdir(), 'arbiter-bench-'));

async function arbiter(...args: string[]): Promise<void> {
  await execa(process.execPath, [path.join(ROOT, 'dist/arbiter.cjs'), ...args], { cwd: folder });
}

async function recordVersions(): Promise<void> {
  for (const name of ['cases/knights-and-pawns', SOLUTION])
    fs.cpSync(path.join(ROOT, name), path.join(folder, name), { recursive: true });
  const source = fs.readFileSync(path.join(ROOT, SOLUTION), 'utf8');
  for (let version = 0; version < VERSIONS; version++) {
    const penalty = (2.5 - version / 10).toFixed(1);
    fs.writeFileSync(path.join(folder, SOLUTION), source.replace('PENALTY = 2.0', `PENALTY = ${penalty}`));
    await arbiter('run', SOLUTION, '--seeds', `1..${CASES}`, '--param', 'BUDGET_MS=8');
    console.error(`recorded version ${version + 1} of ${VERSIONS}`);
  }
}

/** Usable is when every chart has been drawn and the table has answered a click. */
async function load(
  browser: Browser,
  file: string,
): Promise<{ usableMs: number; openMs: number; boards: number }> {
  const page = await browser.newPage();
  const start = performance.now();
  await page.goto(pathToFileURL(file).href);
  await page.locator('#app:has(.chart):not(:has(.chart:empty))').waitFor();
  await page.locator('.cases th button', { hasText: 'Change' }).click();
  await page.locator('th[aria-sort]', { hasText: 'Change' }).waitFor();
  const usable = performance.now();
  await page.locator('.cases tbody a').first().click();
  await page.frameLocator('iframe').locator('path.board').first().waitFor();
  const openMs = performance.now() - usable;
  const boards = await page.locator('script[id^=case-]').count();
  await page.close();
  return { usableMs: usable - start, openMs, boards };
}

async function measure(): Promise<void> {
  if (!fs.existsSync(path.join(folder, '.arbiter'))) await recordVersions();
  const file = path.join(folder, 'report.html');
  const start = performance.now();
  await arbiter('report', SOLUTION, '--out', file);
  const writeMs = performance.now() - start;
  const megabytes = fs.statSync(file).size / 1e6;

  const browser = await chromium.launch({ executablePath: programOnPath('chromium') });
  const loads = [];
  try {
    for (let round = 0; round < LOADS; round++) loads.push(await load(browser, file));
  } finally {
    await browser.close();
  }
  const usable = loads.map(({ usableMs }) => usableMs);
  console.log(`size          ${megabytes.toFixed(1)} MB (target: under ${TARGETS.megabytes})`);
  console.log(
    `usable after  ${median(usable).toFixed(0)} ms, slowest ${Math.max(...usable).toFixed(0)} (target: ${TARGETS.usableMs})`,
  );
  console.log(`a case opens  ${median(loads.map(({ openMs }) => openMs)).toFixed(0)} ms`);
  console.log(`boards kept   for ${loads[0]?.boards} of ${CASES} cases`);
  console.log(`written in    ${(writeMs / 1000).toFixed(1)} s`);
  if (megabytes >= TARGETS.megabytes || median(usable) > TARGETS.usableMs) process.exitCode = 1;
}

try {
  await measure();
} finally {
  if (!kept) fs.rmSync(folder, { recursive: true, force: true });
}
