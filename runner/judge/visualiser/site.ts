// A web visualiser as plain data: a page and the files that it loads, all in memory.
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { sum } from '../../../common/collections.ts';
import { unlessThrown, UserError } from '../../../common/errors/user-error.ts';
import { MIB } from '../../../common/text/units.ts';
import { checkSize, isFile, isFolder, readFile } from '../../system/files.ts';

export const MAX_SITE_BYTES = 128 * MIB;
const MAX_DEPTH = 8;

/** The types of file that a page may load. Text and data files are left out, because they may be cases. */
export const ASSET_TYPES: Record<string, string | undefined> = {
  js: 'text/javascript; charset=utf-8',
  mjs: 'text/javascript; charset=utf-8',
  wasm: 'application/wasm',
  css: 'text/css; charset=utf-8',
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  svg: 'image/svg+xml',
  woff: 'font/woff',
  woff2: 'font/woff2',
  ttf: 'font/ttf',
};

const EXTENSIONS = Object.keys(ASSET_TYPES);
const ASSET_NAME = new RegExp(
  String.raw`(?<=["'\x60(=])[^\s"'\x60()<>=$\\]{1,300}\.(?:${EXTENSIONS.join('|')})(?:\?[\w=&.-]*)?(?=["'\x60)\s>])`,
  'g',
);
const HAS_HOST = /^(https?:)?\/\//i;

export interface WebVisualiser {
  html: string;
  /** The page's own path among the files, with any query: `/ahc040/vis.html?lang=en`. */
  page: string;
  /** The page's assets, by path from `/`, not percent-encoded. */
  files: ReadonlyMap<string, Buffer>;
}

/** Whatever in a page, script or style sheet looks like the address of a file that it loads. */
export function assetsNamedIn(text: string): string[] {
  return text.match(ASSET_NAME) ?? [];
}

export function pathOf({ pathname }: URL): string {
  return unlessThrown(() => path.posix.normalize(decodeURIComponent(pathname))) ?? pathname;
}

export function mayNameAssets(file: string): boolean {
  return /\.(m?js|css)$/.test(file);
}

/** Points each absolute address at a local file: one with the same path, or with the same name beside the page. */
export function withLocalAddresses({ html, page, files }: WebVisualiser): WebVisualiser {
  const localAddress = (address: string): string => {
    if (!HAS_HOST.test(address) || !URL.canParse(address, 'https://site')) return address;
    const file = pathOf(new URL(address, 'https://site'));
    const beside = path.posix.join(pathOf(new URL('.', new URL(page, 'https://site'))), path.basename(file));
    const found = [file, beside].find((name) => files.has(name));
    return found === undefined ? address : encodeURI(found);
  };
  const rewrite = (text: string): string => text.replace(ASSET_NAME, localAddress);
  const rewritten = [...files].map(
    ([file, bytes]) => [file, mayNameAssets(file) ? Buffer.from(rewrite(bytes.toString())) : bytes] as const,
  );
  return { html: rewrite(html), page, files: new Map(rewritten) };
}

/** The scripts that the page asks other sites for, which its policy will block. */
export function foreignScriptsOf({ html }: WebVisualiser): string[] {
  return assetsNamedIn(html).filter((address) => HAS_HOST.test(address) && /\.m?js(\?|$)/.test(address));
}

/** Reads the assets in a folder. Links are not followed, as they could lead to anything. */
export function readAssets(folder: string): Map<string, Buffer> {
  const entries = fastGlob.sync(`**/*.{${EXTENSIONS.join(',')}}`, {
    cwd: folder,
    deep: MAX_DEPTH,
    stats: true,
    followSymbolicLinks: false,
    ignore: ['**/node_modules', '**/target'],
  });
  checkSize(folder, sum(entries.map(({ stats }) => stats?.size ?? 0)), MAX_SITE_BYTES);
  return new Map(entries.map((entry) => [`/${entry.path}`, readFile(path.join(folder, entry.path))]));
}

export function readHtml(file: string): string {
  return new TextDecoder().decode(readFile(file, MAX_SITE_BYTES));
}

function pageIn(folder: string): string {
  const pages = fastGlob.sync('*.{html,htm}', { cwd: folder }).toSorted();
  const page = pages.length === 1 ? pages[0] : pages.find((name) => name === 'index.html');
  if (page !== undefined) return path.join(folder, page);
  throw new UserError(
    'visualiser',
    `${folder} holds ${pages.length === 0 ? 'no .html page' : `several pages: ${pages.join(', ')}`}`,
    "Name the page itself in [visualiser]'s `web`.",
  );
}

/** Reads a saved visualiser. `place` is its page, or a folder that holds one. */
export function readSavedSite(place: string): WebVisualiser {
  const page = isFolder(place) ? pageIn(place) : place;
  if (!isFile(page)) throw new UserError('visualiser', `there is no saved visualiser ${place}`);
  return {
    html: readHtml(page),
    page: `/${encodeURIComponent(path.basename(page))}`,
    files: readAssets(path.dirname(page)),
  };
}
