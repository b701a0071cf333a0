import { expect, test } from 'vitest';
import { GIB, MIB, parseDuration, parseSize } from './units.ts';

test.each(['2s', '2000ms', '2 sec', '2.0 seconds', ' 2 S', '2 초', '２秒'])('%j is two seconds', (text) => {
  expect(parseDuration(text)).toBe(2000);
});

test.each(['256MB', '256 MiB', '256 megabytes', '256m', '262144 KB', '0.25GB'])('%j is 256 MiB', (text) => {
  expect(parseSize(text)).toBe(256 * MIB);
});

test.each([
  ['2', 'has no unit'],
  ['1,5s', 'expected a duration'],
  ['-1s', 'expected a duration'],
  ['0s', 'above zero'],
  ['256MB', 'expected a duration'],
  ['9999h', 'above the limit'],
])('the duration %j is refused', (text, cause) => {
  expect(() => parseDuration(text)).toThrow(cause);
});

test('a size above its limit is refused', () => {
  expect(() => parseSize('2GiB', GIB)).toThrow('above the limit of 1024 MiB');
});
