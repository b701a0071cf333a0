import { UserError } from '../../common/errors/user-error.ts';
import { formatBoard } from './grid.ts';
import { Sha1Prng } from './sha1prng.ts';

const MIN_SIDE = 10;
const MAX_SIDE = 100;
const MAX_DENSITY = 0.6;
const FIXED_SIZES = new Map<bigint, [number, number]>([
  [1n, [5, 10]],
  [2n, [55, 55]],
  [3n, [100, 100]],
]);

export function checkSeed(seed: bigint): void {
  if (seed === 0n) {
    throw new UserError(
      'invalid-value',
      "seed 0 has no board: Java ignores that seed, so the contest's tester makes a different one each time",
      'Start from seed 1.',
    );
  }
  if (BigInt.asIntN(64, seed) !== seed)
    throw new UserError('invalid-value', `seed ${seed} does not fit Java's 64-bit long`);
}

/** The board that the contest's generator makes for this seed. */
export function generate(seed: bigint): string {
  checkSeed(seed);
  const random = new Sha1Prng(seed);
  const drawSide = (): number => random.nextInt(MAX_SIDE - MIN_SIDE + 1) + MIN_SIDE;
  const drawn: [number, number] = [drawSide(), drawSide()];
  const [height, width] = FIXED_SIZES.get(seed) ?? drawn;
  const density = random.nextDouble() * MAX_DENSITY;
  return formatBoard(height, width, () => random.nextDouble() < density);
}

export function extremes(): Record<string, string> {
  const random = new Sha1Prng(1n);
  const board = (height: number, width: number, density: number): string =>
    formatBoard(height, width, () => random.nextDouble() < density);
  return {
    smallest: board(5, MIN_SIDE, 0.2),
    largest: board(MAX_SIDE, MAX_SIDE, 0.1),
    tallest: board(MAX_SIDE, MIN_SIDE, 0.2),
    widest: board(MIN_SIDE, MAX_SIDE, 0.2),
    'no-pawns': board(MAX_SIDE, MAX_SIDE, 0),
    'nearly-all-pawns': board(MAX_SIDE, MAX_SIDE, 0.98),
  };
}
