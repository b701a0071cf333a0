import * as path from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { PATIENTLY } from './folder.ts';

/** Starts one Chromium for the enclosing group of tests. Returns how to open a page, which is closed with its test. */
export function withChromium(): (options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: path.join(import.meta.dirname, 'chromium.sh') });
  });
  afterAll(() => browser.close());
  return async (options) => {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(PATIENTLY.timeout);
    onTestFinished(() => page.close());
    return page;
  };
}
