import { expect, test } from 'vitest';
import { shortenPaths } from './paths.ts';

test.each([
  ['cannot read /w/sub/a.in: gone', 'cannot read a.in: gone'],
  ['/w/cases/p/1.in and /w/sub/x', '../cases/p/1.in and x'],
  ['no cases in /w/sub', 'no cases in .'],
  ['/w/subway/a and /other/w/sub/a', '../subway/a and /other/w/sub/a'],
])('from /w/sub, "%s" reads "%s"', (message, shortened) => {
  expect(shortenPaths('/w/sub', message)).toBe(shortened);
});

test("a folder's name is not taken for a pattern", () => {
  expect(shortenPaths('/c++ (1)', '/c++ (1)/a.cpp, /cc 1/a.cpp')).toBe('a.cpp, /cc 1/a.cpp');
});
