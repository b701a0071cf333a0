// A dashboard in a browser. A script error, an alert or a request to another host fails the test.
import type { BrowserContextOptions, Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { withChromium } from './browser.ts';
import { startDashboard } from './dashboard.ts';
import { type Folder, PATIENTLY } from './folder.ts';

function watch(page: Page) {
  page.setDefaultTimeout(PATIENTLY.timeout);
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('request', (request) => {
    if (!/^(data:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url())) faults.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
}

/** Returns how to start a folder's dashboard for one test, and open it. */
export function withDashboardPages() {
  const newPage = withChromium();
  return async (folder: Folder, query = '', options?: BrowserContextOptions) => {
    const dashboard = await startDashboard(folder);
    const page = await newPage(options);
    watch(page);
    await page.goto(dashboard.address + query);
    return { page, ...dashboard };
  };
}
