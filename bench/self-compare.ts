// Compares a real program with a copy of itself by time. Every "better" or "worse" is a false answer.
import * as fs from 'node:fs';
import { groupBy } from '../common/collections.ts';
import { ARBITER, Scratch } from './support.ts';

const TRIALS = 60;

const scratch = new Scratch();
await scratch.addProgram('load');
fs.copyFileSync(scratch.path('load.c'), scratch.path('copy.c'));
for (const rounds of [1e6, 2e6, 4e6]) scratch.write(`cases/p/${rounds}.in`, `${rounds} 1 1\n`);

const decisions: string[] = [];
for (let trial = 0; trial < TRIALS; trial++) {
  decisions.push(
    JSON.parse(await scratch.output([...ARBITER, 'compare', 'load.c', 'copy.c', '--json'])).comparisons[0]
      .decision,
  );
}
for (const [decision, { length }] of groupBy(decisions, String))
  console.log(`${decision}: ${length} of ${TRIALS}`);
