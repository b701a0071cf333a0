// A bundle's first comment, whose checksum tells whether the bundle has been edited.
import { cleanText } from '../../../common/text/clean-text.ts';
import { hashBytes } from '../../../model/content.ts';
import { builtInOf } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';

const BANNER = /^(?:#|\/\/) Bundled by arbiter \(([0-9a-f]{8})\)\n/m;
/** A shebang and Python's encoding line, which must stay at the very top. */
const FIRST_LINES = /^(?:#!(?!\[).*\n)?(?:#.*coding[:=].*\n)?/;

function checksum(text: string): string {
  return hashBytes(Buffer.from(text, 'latin1')).slice(0, 8);
}

export function isUneditedBundle(bytes: Buffer): boolean {
  const text = cleanText(bytes).toString('latin1');
  return BANNER.exec(text)?.[1] === checksum(text.replace(BANNER, ''));
}

/** Whether the language is built in. The comment syntax of any other is unknown. */
export function takesBanner({ id }: Pick<Language, 'id'>): boolean {
  return builtInOf({ id }) !== undefined;
}

export function withBanner(bytes: Buffer, { id }: Language): Buffer {
  const clean = cleanText(bytes);
  if (!takesBanner({ id }) || isUneditedBundle(clean)) return clean;
  const text = clean.toString('latin1');
  const banner = `${id === 'python' ? '#' : '//'} Bundled by arbiter (${checksum(text)})\n`;
  return Buffer.from(text.replace(FIRST_LINES, `$&${banner}`), 'latin1');
}
