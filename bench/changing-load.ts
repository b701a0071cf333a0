// Compares annealing.cpp with a copy of itself, on a machine whose load changed since the base's scores were stored.
// Every "better" or "worse" is a false answer.  Also measures what twice the speed is worth to it.
import * as fs from 'node:fs';
import { availableParallelism } from 'node:os';
import * as path from 'node:path';
import { Worker } from 'node:worker_threads';
import { groupBy } from '../common/collections.ts';
import type { CompareDocument } from '../reports/json/types/documents.ts';
import { ARBITER, ROOT, Scratch } from './support.ts';

const TRIALS = 40;
const BUDGET_MS = 20;

const scratch = new Scratch();
const source = fs.readFileSync(path.join(ROOT, 'solutions/knights-and-pawns/annealing.cpp'), 'utf8');
scratch.write('a.cpp', source);
scratch.write('copy.cpp', `${source}// A copy.\n`);

async function arbiter(command: string, ...words: string[]): Promise<string> {
  return scratch.output([...ARBITER, command, '--problem', 'knights-and-pawns', '--json', ...words]);
}

/** Keeps all cores but one busy meanwhile. */
async function underLoad<Result>(isLoaded: boolean, work: () => Promise<Result>): Promise<Result> {
  const count = isLoaded ? availableParallelism() - 1 : 0;
  const workers = Array.from({ length: count }, () => new Worker('for (;;);', { eval: true }));
  try {
    return await work();
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

const answers: string[] = [];
for (let trial = 0; trial < TRIALS; trial++) {
  const [loadsBase, jobs] = [trial % 2 === 0, trial % 4 < 2 ? 1 : availableParallelism()];
  const flags = [
    '--seeds',
    `${60 * trial + 1}..${60 * trial + 60}`,
    '-j',
    `${jobs}`,
    '--param',
    `BUDGET_MS=${BUDGET_MS}`,
  ];
  await underLoad(loadsBase, () => arbiter('run', 'a.cpp', ...flags));
  const { comparisons }: CompareDocument = JSON.parse(
    await underLoad(!loadsBase, () => arbiter('compare', 'a.cpp', 'copy.cpp', ...flags)),
  );
  for (const { decision, reused } of comparisons)
    answers.push(`-j ${jobs}, ${reused > 0 ? 'base reused' : 'fresh pairs'}, ${decision}`);
}
for (const [answer, { length }] of groupBy(answers.toSorted(), String))
  console.log(`${answer}: ${length} of ${TRIALS}`);

for (const budget of [BUDGET_MS, 10 * BUDGET_MS]) {
  const flags = ['--seeds', '1..100', '--no-early-stop', '--param', `BUDGET_MS=${budget},${2 * budget}`];
  const { comparisons }: CompareDocument = JSON.parse(await arbiter('compare', 'a.cpp', ...flags));
  console.log(comparisons[0]?.sentence);
}
