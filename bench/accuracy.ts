// arbiter's CPU time and peak memory beside those of Bash's and GNU's `time`, on the same program. Each figure is a median of runs in turn.
import { median } from '../analysis/statistics/numbers.ts';
import { ARBITER, Scratch } from './support.ts';

const ROUNDS = 15;
const LOADS = {
  idle: '0 0 1',
  'one thread': '100000000 0 1',
  'four threads': '25000000 0 4',
  '256 MiB': '0 256 1',
};

type Figures = { cpuMs: number; memoryKiB: number };

const scratch = new Scratch();
const program = await scratch.addProgram('load');

async function byArbiter(): Promise<Figures> {
  return JSON.parse(
    await scratch.output([...ARBITER, 'run', 'load.c', '--input', 'input', '--time-limit', '20s', '--json']),
  ).runs[0].results[0];
}

async function byTime(): Promise<Figures> {
  // GNU time would round user and system time down to 10 ms each, so Bash's times the program and GNU's only sizes it.
  const script = `TIMEFORMAT='%3U %3S'; { time ${program}; } < input 2>&1; /usr/bin/time -f %M ${program} < input 2>&1`;
  const [user = 0, system = 0, memoryKiB = 0] = (await scratch.output(['bash', '-c', script]))
    .split(/\s+/)
    .map(Number);
  return { cpuMs: 1000 * (user + system), memoryKiB };
}

console.log(
  '| Program | CPU, arbiter | CPU, `time` | Memory, arbiter | Memory, `time` | |\n| --- | --: | --: | --: | --: | --- |',
);
for (const [name, input] of Object.entries(LOADS)) {
  scratch.write('input', input);
  const rounds: [Figures, Figures][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await byArbiter(), await byTime()]);
  const both = (key: keyof Figures): [number, number] => [
    median(rounds.map(([ours]) => ours[key])),
    median(rounds.map(([, theirs]) => theirs[key])),
  ];
  const isClose = ([ours, theirs]: [number, number], slack: number): boolean =>
    Math.abs(ours - theirs) <= Math.max(0.05 * theirs, slack);
  const [cpu, memory] = [both('cpuMs'), both('memoryKiB')];
  const cells = [
    ...cpu.map((ms) => `${ms.toFixed(1)} ms`),
    ...memory.map((kib) => `${(kib / 1024).toFixed(1)} MiB`),
  ];
  console.log(
    `| ${name} | ${cells.join(' | ')} | ${isClose(cpu, 5) && isClose(memory, 1024) ? 'met' : 'missed'} |`,
  );
}
