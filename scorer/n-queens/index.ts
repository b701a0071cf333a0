import { UserError } from '../../common/errors/user-error.ts';
import { quote } from '../../common/text/printable.ts';
import type { InProcessKind } from '../kind-entry.ts';
import type { Problem } from '../problem.ts';
import { compareTokens } from '../tokens.ts';
import { countQueens, LARGEST_KNOWN } from './count.ts';

const CONTEST_MAX = 14;

function isKnownSize(n: number): boolean {
  return n >= 1 && n <= LARGEST_KNOWN;
}

function readSize(input: Buffer): number {
  const text = input.length < 1024 ? input.toString('latin1').trim() : '';
  return /^\d+$/.test(text) ? Number(text) : Number.NaN;
}

export const nQueens: Problem = {
  score: ({ input, output }) =>
    compareTokens(Buffer.from(`${countQueens(readSize(input))}\n`), output, { caseSensitive: true }),
  validateInput: (input) =>
    isKnownSize(readSize(input))
      ? undefined
      : `expected one whole number N from 1 to ${LARGEST_KNOWN}, got ${quote(input)}`,
  features: (input) => ({ n: readSize(input) }),
  checkSeed(seed) {
    if (isKnownSize(Number(seed))) return;
    throw new UserError(
      'invalid-value',
      `seed ${seed} is the case N = ${seed}, and counts are known for N = 1 to ${LARGEST_KNOWN}`,
    );
  },
  generate: (seed) => `${seed}\n`,
  extremes: () => ({ smallest: '1\n', largest: `${CONTEST_MAX}\n` }),
};

export const nQueensKind = {
  description: 'The built-in problem of counting the ways to place N queens.',
  settings: {},
  revision: 1,
  givesScores: false,
  problemDefaults: {
    time_limit: '10s',
    clock: 'cpu',
    memory_limit: '128MiB',
    generator: { seeds: `1..${CONTEST_MAX}` },
  },
  problem: (): Problem => nQueens,
} satisfies InProcessKind;
