// What arbiter costs, as ratios to a floor that is measured in the same run. Name parts to run only those.
import * as fs from 'node:fs';
import { mean } from '../analysis/statistics/numbers.ts';
import { compareTokens } from '../scorer/tokens.ts';
import { ARBITER, IN_MEMORY, printRow, Scratch, sideBySide } from './support.ts';

const SCORER_CONFIG = 'objective = "max"\n[scorer]\nkind = "score-line"\nsource = "scorer.c"\n';
const scratch = new Scratch(IN_MEMORY);
const [loop, sum] = [await scratch.addProgram('bare-loop'), await scratch.addProgram('sum')];
const run = (...args: string[]): Promise<number> => scratch.time([...ARBITER, 'run', '-j', '2', ...args]);

/** Keeps the builds, so that every round starts alike. */
function forgetHistory(): void {
  for (const ending of ['', '-wal', '-shm'])
    fs.rmSync(scratch.path(`.arbiter/history.db${ending}`), { force: true });
}

async function manyCases(problem: string, scorer: string[], work: string, target: number): Promise<void> {
  scratch.addSumCases(`cases/${problem}`, 10_000);
  await run('sum.c', '--problem', problem, '--only', '0');
  const ours = (): Promise<number> => (forgetHistory(), run('sum.c', '--problem', problem));
  printRow(
    work,
    await sideBySide(5, ours, () => scratch.time([loop, '2', '10000', `cases/${problem}`, sum, ...scorer])),
    target,
  );
}

const PARTS: Record<string, () => Promise<void>> = {
  async scorer() {
    scratch.write('cases/scored/problem.toml', SCORER_CONFIG);
    await manyCases(
      'scored',
      [await scratch.addProgram('scorer', 'cases/scored')],
      '10,000 cases, external scorer',
      1.2,
    );
  },

  tokens: () => manyCases('plain', [], '10,000 cases, `tokens`', 1.35),

  async start() {
    scratch.addSumCases('cases/one', 1);
    scratch.write('cases/one/problem.toml', 'time_limit = "1s"\n');
    const ours = (): Promise<number> => run('sum.c', '--problem', 'one');
    await ours();
    forgetHistory();
    printRow(
      'One case, already built',
      await sideBySide(31, ours, () => scratch.time([process.execPath, '-e', '0'])),
      3,
    );
  },

  async edit() {
    scratch.addSumCases('cases/one', 1);
    let edits = 0;
    const body =
      'int main() { std::vector<long> v(2); std::cin >> v[0] >> v[1]; std::cout << v[0] + v[1] << "\\n"; }';
    const ours = (): Promise<number> => {
      scratch.write('edited.cpp', `#include <bits/stdc++.h>\n${body} // ${edits++}\n`);
      return run('edited.cpp', '--problem', 'one');
    };
    // The first build precompiles the header.
    await ours();
    printRow(
      'Edit to verdict, `bits/stdc++.h`',
      await sideBySide(7, ours, () => scratch.time(['g++', '-O2', 'edited.cpp', '-o', 'edited'])),
      0.5,
    );
  },

  async output() {
    const block = Array.from({ length: 100_000 }, (_, index) => 100_000_000 + ((index * 7919) % 899_999_999));
    // Spaced differently, so that the files cannot be told equal at a glance.
    const [answer, output] = ['\n', ' '].map((gap) => Buffer.from(`${block.join(gap)}\n`.repeat(100)));
    if (!answer || !output) return;
    scratch.write('cases/large/1.in', '\n');
    scratch.write('cases/large/1.out', answer);
    scratch.write('cases/large/problem.toml', 'output_limit = "256MiB"\ntime_limit = "20s"\n');
    scratch.write('output.txt', output);
    scratch.write(
      'cat.c',
      `#include <unistd.h>\nint main(void) { execl("/bin/cat", "cat", "${scratch.path('output.txt')}", NULL); }`,
    );
    const floor = (): Promise<number> => scratch.time(['wc', '-w', 'cases/large/1.out', 'output.txt']);
    const comparing = (): Promise<number> => {
      const started = performance.now();
      const [saved, printed] = ['cases/large/1.out', 'output.txt'].map((name) =>
        fs.readFileSync(scratch.path(name)),
      );
      if (!saved || !printed || compareTokens(saved, printed, { caseSensitive: true }).verdict !== 'AC')
        throw new Error('they differ');
      return Promise.resolve(performance.now() - started);
    };
    printRow('`tokens` on 100 MB: reading and comparing', await sideBySide(5, comparing, floor), 1.5);
    await run('cat.c', '--problem', 'large');
    printRow(
      '`tokens` on 100 MB: the whole `run`',
      await sideBySide(5, () => run('cat.c', '--problem', 'large'), floor),
      1.5,
    );
  },

  async memory() {
    const numbers = Buffer.from(
      Array.from({ length: 100_000 }, (_, index) => `${100_000_000 + index}\n`).join(''),
    );
    const repeated = (megabytes: number): Buffer =>
      Buffer.concat(Array.from({ length: megabytes }, () => numbers));
    scratch.write('cases/huge/1.in', repeated(100));
    scratch.write('cases/huge/1.out', repeated(200));
    scratch.write('cases/huge/problem.toml', 'output_limit = "256MiB"\ntime_limit = "20s"\n');
    await scratch.addProgram('twice');
    for (const command of ['run twice.c --problem huge', 'show 1', 'report']) {
      const peak = await scratch.peakMegabytes([...ARBITER, ...command.split(' ')]);
      printRow(
        `100 MB of input and 200 MB of output: peak memory of \`${command}\``,
        { ours: peak, floor: 200, ratio: peak / 200 },
        1,
        'MB',
      );
    }
  },

  async scale() {
    const command = (count: number): string[] => [
      ...ARBITER,
      'run',
      '-j',
      '2',
      'sum.c',
      '--problem',
      `${count}`,
    ];
    let peak = 0;
    const perCase = async (count: number): Promise<number> => {
      forgetHistory();
      const started = performance.now();
      peak = Math.max(peak, await scratch.peakMegabytes(command(count)));
      return (performance.now() - started) / count;
    };
    for (const count of [10_000, 100_000]) scratch.addSumCases(`cases/${count}`, count);
    // The long run spans much of the machine's drift, so the short ones are taken on both sides of it.
    const before = [await perCase(10_000), await perCase(10_000)];
    const ours = await perCase(100_000);
    const floor = mean([...before, await perCase(10_000), await perCase(10_000)]);
    printRow('100,000 cases against 10,000, per case', { ours, floor, ratio: ours / floor }, 1.1);

    printRow(
      '100,000 cases: peak memory against 300 MB',
      { ours: peak, floor: 300, ratio: peak / 300 },
      1,
      'MB',
    );
  },

  stress: async () => (await import('./stress.ts')).measureStress(),

  history: async () => (await import('./large-history.ts')).measureLargeHistory(),

  rank: async () => (await import('./many-versions.ts')).measureManyVersions(),

  report: async () => (await import('./many-versions.ts')).measureHistoryReport(),
};

console.log('| Work | arbiter | Floor | Ratio | Target | |\n| --- | --: | --: | --: | --: | --- |');
const wanted = process.argv.slice(2);
for (const [name, measure] of Object.entries(PARTS))
  if (wanted.length === 0 || wanted.includes(name)) await measure();
