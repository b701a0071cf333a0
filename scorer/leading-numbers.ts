import { parseDecimal } from '../common/text/decimal.ts';
import type { Measures } from './problem.ts';

const BYTES_SEARCHED = 4096;

/** Reads the numbers that start an input as features with the given names. */
export function leadingNumbers(input: Buffer, names: readonly string[]): Measures {
  if (names.length === 0) return {};
  const tokens = input.toString('latin1', 0, BYTES_SEARCHED).trim().split(/\s+/, names.length);
  return Object.fromEntries(
    names.flatMap((name, index) => {
      const value = parseDecimal(tokens[index] ?? '');
      return value === undefined ? [] : [[name, value]];
    }),
  );
}
