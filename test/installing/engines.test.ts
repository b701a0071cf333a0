import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT } from '../support/folder.ts';

/** The first release of Node 20 that a range allows, as its minor number. */
function firstMinor(range: string): number {
  const minors = range.split('||').map((part) => {
    const [major = 0, minor = 0] = (part.match(/\d+/g) ?? []).map(Number);
    if (major === 20) return minor;
    return major < 20 && /[>*]/.test(part) ? 0 : Infinity;
  });
  return Math.min(...minors);
}

test('no dependency needs a later Node than arbiter says that it does', () => {
  const { packages } = JSON.parse(readFileSync(`${ROOT}/package-lock.json`, 'utf8'));
  const ours = firstMinor(JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8')).engines.node);
  const later = Object.entries<{ dev?: true; engines?: { node?: string } }>(packages).filter(
    ([, { dev, engines }]) => !dev && firstMinor(engines?.node ?? '*') > ours,
  );
  expect([ours < Infinity, later.map(([name]) => name)]).toEqual([true, []]);
});
