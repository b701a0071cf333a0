// A dashboard in a browser. A script error, an alert or a request to another host fails the test.
import type { BrowserContextOptions, Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { withChromium } from './browser.ts';
import { startDashboard } from './dashboard.ts';
import type { Folder } from './folder.ts';

function watch(page: Page) {
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('request', (request) => {
    if (!/^(data:|file:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url())) faults.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
}

/** Returns how to open an address in a page of its own. */
export function withPages() {
  const newPage = withChromium();
  return async (address: string, options?: BrowserContextOptions) => {
    const page = await newPage(options);
    watch(page);
    await page.goto(address);
    return page;
  };
}

/** Returns how to start a folder's dashboard for one test, and open it. */
export function withDashboardPages() {
  const open = withPages();
  return async (folder: Folder, query = '') => {
    const dashboard = await startDashboard(folder);
    return { page: await open(dashboard.address + query), ...dashboard };
  };
}

export function region(page: Page, name: string | RegExp) {
  return page.getByRole('region', { name, exact: true });
}

export function field(page: Page, name: string) {
  return page.locator('form').getByLabel(name);
}

/** Fills in the form and starts the operation. Resolves once the server has accepted or refused it. */
export async function start(page: Page, operation: string, values: Record<string, string> = {}) {
  await page.getByRole('button', { name: operation, exact: true }).click();
  const button = page.getByRole('button', { name: `Start ${operation}` });
  await button.waitFor();
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
  await Promise.all([page.waitForResponse(/api\/start$/), button.click()]);
  await button.and(page.locator('[aria-disabled=false]')).waitFor();
}

/** A script that tells what has the focus, by its label or its text. */
export const FOCUSED = `{
  const own = document.activeElement;
  own === document.body ? 'nothing' : (own.ariaLabel ?? own.labels?.[0]?.innerText ?? own.innerText);
}`;

export function focused(page: Page) {
  return page.evaluate<string>(FOCUSED);
}
