import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { execa } from 'execa';
import { median } from '../analysis/statistics/numbers.ts';

export const ROOT = path.resolve(import.meta.dirname, '..');
export const ARBITER = [process.execPath, path.join(ROOT, 'dist/arbiter.cjs')];
// Extra certificates slow every start of Node, which would flatter a ratio to `node -e 0`.
delete process.env.NODE_EXTRA_CA_CERTS;
delete process.env.ARBITER_QUEUE;

/** On a disk, a floor waits for its own writes, which would flatter arbiter. */
export const IN_MEMORY = '/dev/shm';

const scratchFolders: string[] = [];
process.on('exit', () => scratchFolders.forEach((root) => fs.rmSync(root, { recursive: true, force: true })));

/** A temporary workspace, which is removed when the benchmark ends. */
export class Scratch {
  readonly root: string;

  constructor(parent = tmpdir()) {
    this.root = fs.mkdtempSync(path.join(parent, 'arbiter-bench-'));
    scratchFolders.push(this.root);
  }

  path(name: string): string {
    return path.join(this.root, name);
  }

  write(name: string, content: string | Buffer): void {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
  }

  /** Copies a program of bench/programs/ in, and compiles it to the same name without its extension. */
  async addProgram(name: string, folder = '.'): Promise<string> {
    this.write(`${folder}/${name}.c`, fs.readFileSync(path.join(ROOT, `bench/programs/${name}.c`)));
    await this.output(['gcc', '-O2', `${folder}/${name}.c`, '-o', name, '-pthread']);
    return this.path(name);
  }

  addSumCases(folder: string, count: number): void {
    fs.mkdirSync(this.path(folder), { recursive: true });
    for (let index = 0; index < count; index++) {
      fs.writeFileSync(this.path(`${folder}/${index}.in`), `${index} 1\n`);
      fs.writeFileSync(this.path(`${folder}/${index}.out`), `${index + 1}\n`);
    }
  }

  async output([file = '', ...args]: string[]): Promise<string> {
    return (await execa(file, args, { cwd: this.root, maxBuffer: 2 ** 30 })).stdout;
  }

  /** The largest resident size of the command or of one of its children, by GNU time. */
  async peakMegabytes(command: string[]): Promise<number> {
    await this.time(['time', '-f', '%M', '-o', 'peak', ...command]);
    return (Number(fs.readFileSync(this.path('peak'), 'utf8')) * 1024) / 1e6;
  }

  /** Wall time in milliseconds. A command that fails ends the benchmark. */
  async time([file = '', ...args]: string[]): Promise<number> {
    return (await execa(file, args, { cwd: this.root, stdin: 'ignore', stdout: 'ignore' })).durationMs;
  }
}

export interface Ratio {
  ours: number;
  floor: number;
  /** The median of the rounds' ratios. */
  ratio: number;
}

/** Takes turns, and changes who goes first, so that the machine's drift falls on both alike. */
export async function sideBySide(
  rounds: number,
  ours: () => Promise<number>,
  floor: () => Promise<number>,
): Promise<Ratio> {
  const pairs: [number, number][] = [];
  for (let round = 0; round < rounds; round++) {
    const first = await (round % 2 ? ours() : floor());
    const second = await (round % 2 ? floor() : ours());
    pairs.push(round % 2 ? [first, second] : [second, first]);
  }
  return {
    ours: median(pairs.map(([time]) => time)),
    floor: median(pairs.map(([, time]) => time)),
    ratio: median(pairs.map(([left, right]) => left / right)),
  };
}

export function printRow(work: string, { ours, floor, ratio }: Ratio, target: number, unit = 'ms'): void {
  const figures = [ours, floor].map((value) => `${Number(value.toPrecision(3))} ${unit}`);
  console.log(
    `| ${work} | ${figures.join(' | ')} | ${ratio.toFixed(2)}× | ${target}× | ${ratio <= target ? 'met' : 'missed'} |`,
  );
}
