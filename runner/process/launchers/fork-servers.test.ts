// Whatever a tool can observe, a forked process must look like a new one.
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { inMemory } from '../../../common/bytes.ts';
import { Folder } from '../../../test/support/folder.ts';
import { describeWith } from '../../../test/support/needs.ts';
import { HOST } from '../../../test/support/programs.ts';
import { openLocalMachine } from '../../programs/local-machine.ts';
import { baseEnvironment } from '../environment.ts';
import { findExecutable } from '../find-executable.ts';
import type { Launch, Launcher } from '../launcher.ts';

const LIMITS = {
  wallMs: 20_000,
  memoryBytes: 2 ** 28,
  stackBytes: 2 ** 30,
  outputBytes: 2 ** 20,
  fileBytes: 2 ** 20,
  processes: 9,
};

async function openMachine(files: Record<string, string>) {
  const folder = new Folder(files);
  const machine = await openLocalMachine(HOST, folder.path('builds'));
  onTestFinished(() => machine.toolLauncher.close());
  const env = baseEnvironment('inherited', HOST);
  const runOn =
    (launcher: Launcher) =>
    async (command: string[], limits: Partial<Launch['limits']> = {}) => {
      const { code, signal, stoppedFor, stdout, stderr, ...exit } = await launcher.launch(
        {
          command,
          env,
          input: Buffer.from('1 é\r\n2\n'),
          limits: { ...LIMITS, ...limits },
          reads: [],
          files: {},
          mayFork: command[0]!.endsWith('/tool'),
        },
        new AbortController().signal,
      );
      const left = [...exit.files].map(String);
      return {
        code,
        signal,
        stoppedFor,
        stdout: String(inMemory(stdout)),
        stderr: String(stderr),
        files: left,
      };
    };
  return { folder, forked: runOn(machine.toolLauncher), fresh: runOn(machine.open.launcher) };
}

async function open() {
  const { folder, ...launchers } = await openMachine({ 'own/fractions.py': 'NAME = "mine"' });
  const python = (await findExecutable('python3', HOST))!.path;
  const scriptOn =
    (run: typeof launchers.fresh) =>
    (source: string, limits: Partial<Launch['limits']> = {}, name = 'tool.py') => {
      folder.write({ [name]: source });
      return run([python, folder.path(name), '7', 'é b'], limits);
    };
  const [forked, fresh] = [scriptOn(launchers.forked), scriptOn(launchers.fresh)];
  const isForked = async () =>
    (await forked('import sys; print("ctypes" in sys.modules)')).stdout === 'True\n';
  await expect.poll(isForked, { timeout: 60_000, interval: 1 }).toBe(true);
  return { forked, fresh, isForked };
}

const SCRIPTS = [
  'import sys; print(sys.argv, __name__, __file__, sys.path[0], ascii(sys.stdin.read()), sys.stdout.encoding)',
  'import sys; print(input(), sys.stdin.readline()); sys.stdout.buffer.write(b"x")',
  'print(open(0).read(), open("/dev/stdin").read())',
  'import random, sys; random.seed(sys.argv[1]); print(random.random())',
  'import math; print(hasattr(math, "mark")); math.mark = 1',
  'import os; print(os.listdir("."), sorted(os.listdir("/proc/self/fd"))); kept = open("left.txt", "w"); kept.write("unclosed")',
  'import sys; print("a"); sys.exit(43)',
  'exit("a reason")',
  'def f(): raise ValueError("bad")\nf()',
  'import os; os.abort()',
  'import atexit, threading, time\natexit.register(print, "last")\nthreading.Thread(target=lambda: (time.sleep(0.05), print("late"))).start()',
  'import sys\nclass Out:\n  def __del__(self): sys.stdout.write("freed")\nout = Out()\nexit(3)',
  'def lines():\n  try: yield 1\n  finally: print("closed")\nleft = lines(); next(left); raise KeyError(1)',
  'import gzip; kept = gzip.GzipFile("left.gz", "w", mtime=0); kept.write(b"unclosed")',
  'def f(n): return n and f(n - 1)\nprint(f(995))',
  'import subprocess; print(subprocess.run(["sh", "-c", "echo a; exit 3"]).returncode)',
  'import sys; sys.setrecursionlimit(10 ** 6); from functools import lru_cache\n@lru_cache(None)\ndef f(n): return n and f(n - 1) + 1\nprint(f(60000))',
  'x = bytearray(b"x") * (1 << 29)\nwhile True: pass',
];

describeWith(['gcc', 'python3'], 'a Python fork server', () => {
  test('runs a script as a new interpreter does', async () => {
    const { forked, fresh, isForked } = await open();
    for (const script of SCRIPTS) {
      const wanted = await fresh(script);
      expect([script, await forked(script), await forked(script)]).toEqual([script, wanted, wanted]);
    }
    expect(await forked('if True')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('SyntaxError'),
    });
    expect(await forked('import fractions')).toMatchObject({ code: 0 });
    expect(await forked('while True: pass', { wallMs: 100 })).toMatchObject({ stoppedFor: 'wall' });
    expect(await forked('import fractions; print(fractions.NAME)', {}, 'own/tool.py')).toMatchObject({
      stdout: 'mine\n',
    });
    const unseeded = 'import random; print(random.random())';
    expect(await forked(unseeded)).not.toEqual(await forked(unseeded));
    expect(await isForked()).toBe(true);
  });
});

const TOOL = `#include <dirent.h>
#include <unistd.h>
#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <thread>
#include <vector>
int calls, first = std::cin.get();
struct Last { ~Last() { std::cout << " last"; } } last;
int depth(int n) { volatile char room[1000] = {}; return n ? depth(n - 1) + 1 + room[n % 9] : 0; }
int main(int argc, char** argv, char** variables) {
  std::string task = argv[1];
  if (task == "where") std::cout << (long) &task;
  if (task == "words") for (int i = 0; i <= argc; i++) std::cout << (argv[i] ? argv[i] : "end") << ",";
  if (task == "variables") while (*variables) std::cout << *variables++ << !getenv("LD_PRELOAD");
  if (task == "input") std::cout << ++calls << first << std::cin.rdbuf();
  if (task == "files") for (DIR* open = opendir("/proc/self/fd"); auto* entry = readdir(open);) std::ofstream("left", std::ios::app) << entry->d_name;
  if (task == "thread") std::thread([] { std::cerr << system("exit 3"); }).join();
  if (task == "deep") std::cout << depth(100000);
  if (task == "slow") usleep(50000);
  if (task == "heap") for (int size = 16; size < 4000; size += 16) { char* bytes = new char[size]; std::cout << std::count(bytes, bytes + size, 0); }
  if (task == "throw") throw 1;
  if (task == "memory") for (std::vector<char> all(1 << 29, 1);;) pause();
  return task == "exit" ? 43 : 0;
}`;

describeWith(['gcc', 'g++'], 'a compiled tool', () => {
  async function openTool(...flags: string[]) {
    const { folder, forked, fresh } = await openMachine({ 'tool.cpp': TOOL });
    await execa('g++', ['tool.cpp', '-o', 'tool', '-pthread', ...flags], { cwd: folder.root });
    const call = (run: typeof fresh, task: string) => run([folder.path('tool'), task, 'é b']);
    for (let count = 0; count < 51; count++) await call(forked, 'exit');
    const isForked = async () =>
      (await call(forked, 'where')).stdout === (await call(forked, 'where')).stdout;
    return { call, forked, fresh, isForked };
  }

  test('runs in a fork as it does in a new process', async () => {
    const { call, forked, fresh, isForked } = await openTool();
    for (const task of [
      'words',
      'variables',
      'input',
      'files',
      'thread',
      'deep',
      'slow',
      'heap',
      'throw',
      'memory',
      'exit',
    ]) {
      const wanted = await call(fresh, task);
      expect([task, await call(forked, task), await call(forked, task)]).toEqual([task, wanted, wanted]);
    }
    expect(await isForked()).toBe(true);
  });

  test.each(['-static', '-fsanitize=address'])('is started afresh when built with %s', async (flag) => {
    const { call, forked, fresh, isForked } = await openTool(flag);
    expect(await call(forked, 'input')).toEqual(await call(fresh, 'input'));
    expect(await isForked()).toBe(false);
  });
});
