import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortNaturally } from './natural-order.ts';

test('sorts as padding every number would', () => {
  const key = (name: string) =>
    `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(30, '0'))}\0${name}`;
  const names = fc.array(
    fc.string({ unit: fc.constantFrom('0', '1', '9', 'a', 'B', 'b', '-', '/'), maxLength: 6 }),
  );
  fc.assert(
    fc.property(names, (list) => {
      expect(sortNaturally(list, String).map(key)).toEqual(list.map(key).toSorted());
    }),
  );
  expect(sortNaturally(['10', '2', 'b', 'A'], String)).toEqual(['2', '10', 'A', 'b']);
});
