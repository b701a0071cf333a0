// Downloads a web visualiser once. All of it is fetched before any case is shown, and nothing at the page's own
// request: the path of such a request could carry the case to the site.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { readLimited } from '../../../common/async/read-limited.ts';
import { NO_BYTES } from '../../../common/bytes.ts';
import { messageOf, UserError } from '../../../common/errors/user-error.ts';
import { formatBytes } from '../../../common/text/units.ts';
import { hashBytes } from '../../../model/content.ts';
import { isFile, readFile, writeFile, writeFolder } from '../../system/files.ts';
import { removeLeftovers } from '../../system/leftovers.ts';
import {
  assetsNamedIn,
  MAX_SITE_BYTES,
  mayNameAssets,
  pathOf,
  readAssets,
  readHtml,
  type WebVisualiser,
} from './site.ts';

const MAX_REQUESTS = 500;
const REQUEST_TIMEOUT_MS = 120_000;
// The statuses for a file that does not exist: many names in a script are none. AtCoder's storage answers 403.
const ABSENT = [400, 403, 404, 410];

/** Fetches a page and its assets from one origin, and follows no redirect to another. */
async function fetchSite(address: URL, cancelled: AbortSignal): Promise<WebVisualiser> {
  let requests = 0;
  let room = MAX_SITE_BYTES;
  const get = async (url: URL, absent: number[]): Promise<{ url: URL; bytes: Buffer | undefined }> => {
    if (++requests > MAX_REQUESTS) throw new Error(`it takes more than ${MAX_REQUESTS} requests`);
    const signal = AbortSignal.any([cancelled, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]);
    const response = await fetch(url, { redirect: 'manual', signal });
    if (response.ok) {
      const bytes = response.body ? await readLimited(response.body, room) : NO_BYTES;
      if (!bytes) throw new Error(`it is above the limit of ${formatBytes(MAX_SITE_BYTES)}`);
      room -= bytes.length;
      return { url, bytes };
    }
    await response.body?.cancel();
    if (absent.includes(response.status)) return { url, bytes: undefined };
    const location = response.headers.get('location');
    if (location === null) throw new Error(`${url.pathname} gives HTTP status ${response.status}`);
    const next = new URL(location, url);
    if (next.origin === address.origin) return get(next, absent);
    if (absent.length > 0) return { url, bytes: undefined };
    throw new Error(`it leads to another site, ${next.href}`);
  };

  const { url: page, bytes } = await get(address, []);
  const html = new TextDecoder().decode(bytes);
  const files = new Map<string, Buffer>();
  const wanted = new Map<string, URL>();
  const want = (names: string[], base: URL): void => {
    for (const url of names.flatMap((name) => (URL.canParse(name, base.href) ? new URL(name, base) : [])))
      if (url.origin === page.origin && !wanted.has(pathOf(url))) wanted.set(pathOf(url), url);
  };
  want(assetsNamedIn(html), page);
  for (const [file, url] of wanted) {
    const asset = (await get(url, ABSENT)).bytes;
    if (!asset) continue;
    files.set(file, asset);
    const text = mayNameAssets(file) ? asset.toString() : '';
    // An import is relative to its script, and a fetch to the page.
    for (const base of [url, page]) want(assetsNamedIn(text), base);
    // Older versions of wasm-bindgen make the name from the script's own.
    if (text.includes('_bg.wasm')) want([url.pathname.replace(/\.js$/, '_bg.wasm')], url);
  }
  return { html, page: page.pathname + page.search, files };
}

async function download(address: string, signal: AbortSignal): Promise<WebVisualiser> {
  try {
    return await fetchSite(new URL(address), signal);
  } catch (error) {
    signal.throwIfAborted();
    // fetch says only that it failed, and gives the reason as the cause.
    const reason = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw new UserError(
      'visualiser',
      `cannot download the visualiser ${address}: ${reason || 'the connection failed'}`,
      "Set [visualiser]'s `web` to a folder with a saved copy, or see the picture with --picture.",
    );
  }
}

function save({ html, page, files }: WebVisualiser, folder: string): void {
  removeLeftovers(path.dirname(folder));
  writeFolder(folder, (draft) => {
    writeFile(path.join(draft, 'page.html'), html);
    writeFile(path.join(draft, 'page.txt'), page);
    for (const [file, bytes] of files) writeFile(path.join(draft, 'files', file), bytes);
    fs.rmSync(folder, { recursive: true, force: true });
  });
}

export interface DownloadOptions {
  /** The folder in which copies are kept. They outlast `clean`. */
  stateFolder: string;
  /** Downloads the page again, and replaces the copy if that succeeds. */
  refresh?: boolean | undefined;
  onDownload?: () => void;
  signal: AbortSignal;
}

export async function downloadedSite(address: string, options: DownloadOptions): Promise<WebVisualiser> {
  const folder = path.join(options.stateFolder, 'visualisers', hashBytes(address).slice(0, 16));
  if (!options.refresh && isFile(path.join(folder, 'page.txt')))
    return {
      html: readHtml(path.join(folder, 'page.html')),
      page: readFile(path.join(folder, 'page.txt')).toString(),
      files: readAssets(path.join(folder, 'files')),
    };
  options.onDownload?.();
  const site = await download(address, options.signal);
  save(site, folder);
  return site;
}
