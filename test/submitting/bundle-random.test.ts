// The bundle of a random library, alone in an empty folder, prints what the language's own tools make of the
// original. So does `run`. BUNDLE_RUNS=50 tries more of them.
import * as path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Folder, ROOT } from '../support/folder.ts';
import { randomC } from '../support/libraries/c.ts';
import { Dice, type RandomProgram } from '../support/libraries/dice.ts';
import { randomNode } from '../support/libraries/node.ts';
import { randomPython } from '../support/libraries/python.ts';
import { randomRust } from '../support/libraries/rust.ts';
import { describeWith, type Program } from '../support/needs.ts';

interface Toolchain {
  needs: Program[];
  runs: number;
  generate: (dice: Dice) => RandomProgram;
  /** Shell lines that run the file `$f`. The first must agree with `run`. */
  original: string[];
  alone?: string[];
}

const compiled = (compiler: string) =>
  ['', '-DA', '-DB=1'].map((flag) => `${compiler} -w -Iinc ${flag} $f -o out && ./out`);
const NODE = `"${process.execPath}"`;

const TOOLCHAINS: Record<string, Toolchain> = {
  C: { needs: ['gcc'], runs: 5, generate: (dice) => randomC(dice, 'c'), original: compiled('gcc') },
  'C++': { needs: ['g++'], runs: 3, generate: (dice) => randomC(dice, 'cpp'), original: compiled('g++') },
  Python: { needs: ['python3'], runs: 4, generate: randomPython, original: ['python3 -B $f'] },
  JavaScript: { needs: [], runs: 4, generate: (dice) => randomNode(dice, 'js'), original: [`${NODE} $f`] },
  TypeScript: {
    needs: [],
    runs: 2,
    generate: (dice) => randomNode(dice, 'ts'),
    original: [`${NODE} "${ROOT}/node_modules/tsx/dist/cli.mjs" $f`],
  },
  Rust: {
    needs: ['cargo'],
    runs: 2,
    generate: randomRust,
    original: ['cargo run --quiet --offline --bin a'],
    alone: ['rustc --edition=2021 -Awarnings $f -o out && ./out'],
  },
};

async function outputs(folder: Folder, file: string, lines: string[]) {
  const printed: string[] = [];
  for (const line of lines) {
    const { stdout, stderr, exitCode } = await folder.shell(`f=${file}; ${line}`);
    expect(exitCode === 0 ? '' : stderr).toBe('');
    printed.push(stdout);
  }
  return printed;
}

for (const [name, { needs, runs, generate, original, alone = original }] of Object.entries(TOOLCHAINS)) {
  describeWith(needs, `a random ${name} library`, () => {
    test('prints the same as a bundle', async () => {
      const agrees = async (seed: number) => {
        const { files, main } = generate(new Dice(seed));
        const folder = new Folder(files);
        const expected = await outputs(folder, main, original);
        const bundle = await folder.arbiter(['bundle', main]);
        expect(bundle.stderr).toBe('');
        const bundled = path.basename(main);
        expect(await outputs(new Folder({ [bundled]: bundle.stdout }), bundled, alone)).toEqual(expected);
        expect((await folder.arbiter(['run', main, '--input', '-'], { input: '' })).stdout).toBe(expected[0]);
      };
      const numRuns = Number(process.env.BUNDLE_RUNS ?? runs);
      await fc.assert(fc.asyncProperty(fc.noBias(fc.nat()), agrees), {
        seed: 18,
        numRuns,
        endOnFailure: true,
      });
    });
  });
}
