// Only `score` is required. The import is for your editor: nothing needs to be installed.
import type { Problem } from 'cp-arbiter';

function numbersIn(bytes: Buffer): number[] {
  return bytes.toString().split(/\s+/).filter(Boolean).map(Number);
}

const problem: Problem = {
  score({ input, output }) {
    const [count = 0, ...coordinates] = numbersIn(input);
    const order = numbersIn(output);
    const isPoint = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < count;
    if (order.length !== count || new Set(order).size !== count || !order.every(isPoint))
      return { verdict: 'WA', message: `expected each number from 0 to ${count - 1} once` };

    const path = order.map((index) => coordinates.slice(2 * index, 2 * index + 2));
    let length = 0;
    for (const [step, [x = 0, y = 0]] of path.entries()) {
      const [lastX = x, lastY = y] = path[step - 1] ?? [];
      length += Math.abs(x - lastX) + Math.abs(y - lastY);
    }
    return { verdict: 'AC', score: length };
  },

  // For --where and --group-by.
  features: (input) => ({ N: numbersIn(input)[0] ?? 0 }),

  // For --seeds, `gen` and `stress`.
  generate(seed) {
    let state = seed;
    const below = (bound: number): number => {
      state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
      return Number(state >> 33n) % bound;
    };
    const points = Array.from({ length: 20 + below(81) }, () => `${below(1000)} ${below(1000)}\n`);
    return `${points.length}\n${points.join('')}`;
  },
};

export default problem;
