// A user's folder, and the built command run in it.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { execa, type Options } from 'execa';
import { expect, onTestFinished } from 'vitest';
import type { ResultJson } from '../../reports/json/types/parts.ts';
import type { Printed } from './printed.ts';
import { processesMarked } from './processes.ts';
import { type Finished, Resident } from './resident/resident.ts';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const ARBITER = path.join(ROOT, 'dist/arbiter.cjs');
export const PATIENTLY = { timeout: 60_000, interval: 20 };

const resident = new Resident(ARBITER);

type RunOptions = Pick<Options, 'env' | 'input' | 'cwd'>;

export type WhenDone = (cleanUp: () => void | Promise<void>) => void;

export type Files = Record<string, string | Buffer>;

export function fixture(name: string): string {
  return path.join(ROOT, 'test/fixtures', name);
}

export function shipped(name: string): string {
  return path.join(ROOT, 'solutions', name);
}

/** A C program that reads `a` and `b`, then runs `body`. */
export function cProgram(body: string): string {
  const headers = ['stdio', 'stdlib', 'string', 'unistd'].map((name) => `#include <${name}.h>\n`).join('');
  return `${headers}int main(void) {\n  long a = 0, b = 0;\n  if (scanf("%ld %ld", &a, &b) < 0) return 9;\n  ${body}\n}\n`;
}

export const SUM = cProgram('printf("%ld\\n", a + b);');

/** Cases of "print a + b", named 1 to `count`. */
export function sumCases(count = 1, folder = 'cases/sum'): Files {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  return Object.fromEntries(
    numbers.flatMap((n) => [
      [`${folder}/${n}.in`, `${n} 2\n`],
      [`${folder}/${n}.out`, `${n + 2}\n`],
    ]),
  );
}

function wordsOf(args: string | string[]): string[] {
  return typeof args === 'string' ? args.split(' ') : args;
}

export class Folder {
  /** Holds `root`, and the TMPDIR and the end of PATH that mark every process started from here. */
  readonly outer = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'arbiter-test-')));
  readonly root: string;
  readonly env: Record<string, string | undefined>;

  /** `whenDone` takes the clean-up, for a folder that several tests share. */
  constructor(files: Files = {}, name = 'work', whenDone: WhenDone = onTestFinished) {
    this.root = path.join(this.outer, name);
    // Node reads extra certificates at every start, which no test needs.
    this.env = {
      TMPDIR: path.join(this.outer, 'tmp'),
      PATH: `${process.env.PATH}:${path.join(this.outer, 'bin')}`,
      XDG_CONFIG_HOME: path.join(this.outer, 'config'),
      ARBITER_QUEUE: undefined,
      FORCE_COLOR: undefined,
      NO_COLOR: undefined,
      NODE_EXTRA_CA_CERTS: undefined,
    };
    for (const folder of [this.root, path.join(this.outer, 'tmp')]) fs.mkdirSync(folder);
    this.write(files);
    whenDone(() => {
      resident.abandon();
      fs.rmSync(this.outer, { recursive: true, force: true });
    });
  }

  path(name: string) {
    return path.join(this.root, name);
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
  }

  writeScript(name: string, body: string) {
    this.write({ [name]: `#!/bin/sh\n${body}\n` });
    fs.chmodSync(this.path(name), 0o755);
  }

  read(name: string) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  has(name: string) {
    return fs.existsSync(this.path(name));
  }

  exec(file: string, args: string[], options: RunOptions = {}) {
    return execa(file, args, {
      cwd: this.root,
      reject: false,
      all: true,
      ...options,
      env: { ...this.env, ...options.env },
    });
  }

  /** Starts the command as a process of its own, to be watched or sent signals. A string is split at spaces. */
  start(args: string | string[], options: RunOptions = {}) {
    return this.exec(process.execPath, [ARBITER, ...wordsOf(args)], options);
  }

  /** Runs the command to its end. With COLD_STARTS set, it never does so in the resident process. */
  arbiter(args: string | string[], options: RunOptions = {}): Promise<Finished> {
    const { cwd = this.root, env = {}, input } = options;
    // Node reads stdin only once, and some variables only as it starts.
    const needsStart = input !== undefined || Object.keys(env).length > 0;
    if (needsStart || resident.isBusy || process.env.COLD_STARTS) return this.start(args, options);
    return resident.run({ args: wordsOf(args), cwd: cwd.toString(), env: { ...process.env, ...this.env } });
  }

  /** Runs a line as the user would paste it into a shell. */
  shell(line: string) {
    return this.exec('bash', ['-c', `arbiter() { "${process.execPath}" "${ARBITER}" "$@"; }\n${line}`]);
  }

  async json<const Args extends string | string[]>(
    args: Args,
    options: RunOptions = {},
  ): Promise<Printed<Args>> {
    const { stdout, stderr, exitCode } = await this.arbiter(wordsOf(args).concat('--json'), options);
    expect(stderr).not.toContain('This is a bug');
    return { ...JSON.parse(stdout), exitCode, stderr };
  }

  /** The results of the one run that the command makes. */
  async results(args: string | string[], options: RunOptions = {}): Promise<ResultJson[]> {
    const { runs, error } = (await this.json(args, options)) as Printed<'run'>;
    expect(error).toBeUndefined();
    expect(runs).toHaveLength(1);
    return runs[0]!.results;
  }

  async verdicts(args: string | string[]): Promise<Record<string, string>> {
    return Object.fromEntries((await this.results(args)).map((result) => [result.case, result.verdict]));
  }

  async commit(message: string) {
    const identity = [
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      '-c',
      'commit.gpgsign=false',
    ];
    for (const args of [
      ['init', '-q'],
      ['add', '-A'],
      [...identity, 'commit', '-qm', message],
    ]) {
      expect((await this.exec('git', args)).exitCode).toBe(0);
    }
  }

  survivors() {
    return processesMarked(this.outer);
  }
}
