// How near a Knights and Pawns solution comes to the proven optima of dense boards.
// Usage: npx tsx bench/optima.ts [solution] [flags of `arbiter run`]
import * as path from 'node:path';
import { rowsOf } from '../test/support/vectors.ts';
import { ARBITER, ROOT, Scratch } from './support.ts';

type Result = { seed: string; score: number; wallMs: number; data: { unprovenCells?: number } };

const [solution = 'champion.cpp', ...flags] = process.argv.slice(2);
const optima = new Map(rowsOf('knights-optima.tsv').map(([seed, optimum]) => [seed, Number(optimum)]));

const file = path.resolve(ROOT, 'solutions/knights-and-pawns', solution);
const cases = ['--problem', 'knights-and-pawns', '--seeds', [...optima.keys()].join(',')];
const results: Result[] = JSON.parse(
  await new Scratch().output([...ARBITER, 'run', file, ...cases, ...flags, '--json']),
).runs[0].results;

const missed = results.filter(({ seed, score }) => score !== optima.get(seed));
for (const { seed, score } of missed) console.log(`seed ${seed}: ${score} of ${optima.get(seed)}`);
console.log(`optimal: ${results.length - missed.length} of ${results.length}`);

const proven = results.filter(({ data }) => data.unprovenCells === 0);
if (proven.length > 0) {
  const longestMs = Math.max(...proven.map(({ wallMs }) => wallMs));
  console.log(`proven: ${proven.length} of ${results.length}, in at most ${Math.round(longestMs)} ms`);
}
