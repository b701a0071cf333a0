// How often `compare` is wrong, and how soon it answers. Seeded, so the figures are the same on every machine.
import { median } from '../analysis/statistics/numbers.ts';
import { Random } from '../common/random.ts';
import { GAIN, IDENTICAL, keepOnlyWinners, OTHERS, simulate, type Trial } from './simulation.ts';

const TRIALS = 2000;
const MAX_PAIRS = 1000;

console.log(
  '| Scenario | Better | Worse | Same | Median pairs | Covers at the stop | Covers at every look |',
);
console.log('| --- | --: | --: | --: | --: | --: | --: |');
let contradictions = 0;
for (const [seed, scenario] of [...IDENTICAL, GAIN, ...OTHERS].entries()) {
  const random = new Random(seed);
  const trials = Array.from({ length: TRIALS }, () => simulate(scenario, random, MAX_PAIRS));
  const share = (holds: (trial: Trial) => boolean): string =>
    `${((100 * trials.filter(holds).length) / TRIALS).toFixed(1)}%`;
  const cells = [
    scenario.name,
    ...['better', 'worse', 'same'].map((wanted) => share(({ decision }) => decision === wanted)),
    median(trials.map(({ pairs }) => pairs)),
    share(({ coversAtStop }) => coversAtStop),
    share(({ coversAlways }) => coversAlways),
  ];
  console.log(`| ${cells.join(' | ')} |`);
  contradictions += trials.filter(({ decision, observed }) => decision === 'better' && observed <= 0).length;
}
console.log(`\n"Better" with an observed mean that was not: ${contradictions} times.`);

const CONTESTS = 200;
console.log('\n| Only winners are kept | Better | Worse |\n| --- | --: | --: |');
for (const [edits, maxPairs] of [
  [50, 100],
  [50, 1000],
  [300, 200],
] as const) {
  const decisions = Array.from({ length: CONTESTS }, (_, seed) =>
    keepOnlyWinners(new Random(seed), edits, maxPairs),
  ).flat();
  const share = (wanted: string): string =>
    `${((100 * decisions.filter((decision) => decision === wanted).length) / decisions.length).toFixed(1)}%`;
  console.log(`| ${edits} edits, ${maxPairs} cases | ${share('better')} | ${share('worse')} |`);
}
