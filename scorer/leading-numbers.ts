import type { Bytes } from '../common/bytes.ts';
import { parseDecimal } from '../common/text/decimal.ts';
import type { Measures } from './problem.ts';

const BYTES_SEARCHED = 4096;

/** Reads the numbers that start an input as features with the given names. */
export function leadingNumbers(input: Bytes, names: readonly string[]): Measures {
  if (names.length === 0) return {};
  const tokens = input.subarray(0, BYTES_SEARCHED).toString('latin1').trim().split(/\s+/, names.length);
  return Object.fromEntries(
    names.flatMap((name, index) => {
      const value = parseDecimal(tokens[index] ?? '');
      return value === undefined ? [] : [[name, value]];
    }),
  );
}
