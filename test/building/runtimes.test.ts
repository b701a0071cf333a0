// Compilers and runtimes behave as on a contest's judge.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, type Files, Folder, sumCases } from '../support/folder.ts';
import { describeWith, type Program } from '../support/needs.ts';

async function judge(name: string, source: string | Buffer, flags = '', files: Files = {}) {
  const folder = new Folder({ ...sumCases(), [name]: source, ...files });
  const { runs } = await folder.json(`run ${name} --time-limit 20s ${flags}`.trim());
  return { ...runs[0].results[0], run: runs[0] };
}

/** Each makes 100 blocks of 4 MiB, of which the last `live` are in use. */
const CHURNING: [string, Program[], (live: number) => string][] = [
  [
    'A.java',
    ['javac'],
    (live) => `class A { public static void main(String[] s) { int[][] r = new int[${live}][];
     for (int i = 0; i < 100; i++) java.util.Arrays.fill(r[i % ${live}] = new int[1 << 20], 3); System.out.println(r[0][0]); } }`,
  ],
  [
    'a.js',
    [],
    (live) =>
      `const r = []; for (let i = 0; i < 100; i++) r[i % ${live}] = new Array(1 << 19).fill(3); console.log(r[0][0]);`,
  ],
  [
    'a.go',
    ['go'],
    (live) =>
      `package main\nfunc main() { r := make([][]int32, ${live}); for i := 0; i < 100; i++ {
     b := make([]int32, 1 << 20); for j := range b { b[j] = 3 }; r[i % ${live}] = b }; Println(r[0][0]) }`.replace(
        '\n',
        '\nimport . "fmt"\n',
      ),
  ],
];

for (const [name, programs, source] of CHURNING) {
  describeWith(['gcc', ...programs], `the heap of ${name}`, () => {
    test('garbage is collected before the limit, and real excess is MLE', async () => {
      expect(await judge(name, source(35), '--memory-limit 256MiB')).toMatchObject({ verdict: 'AC' });
      expect(await judge(name, source(5), '--memory-limit 128MiB')).toMatchObject({ verdict: 'AC' });
      expect(await judge(name, source(40), '--memory-limit 128MiB')).toMatchObject({ verdict: 'MLE' });
    });
  });
}

const ENDLESS: [string, Program[], string][] = [
  [
    'a.c',
    [],
    'int f(int n) { volatile int a[50] = {n}; return f(n + 1) + a[0]; }\nint main(void) { return f(0); }',
  ],
  ['a.py', ['python3'], 'def f(): f()\nf()'],
  ['a.js', [], 'function f() { f(); f(); }\nf();'],
];

for (const [name, programs, source] of ENDLESS) {
  describeWith(['gcc', ...programs], `endless recursion in ${name}`, () => {
    test('is called a stack overflow', async () => {
      expect((await judge(name, source, '--memory-limit 256MiB')).message).toMatch(/^stack overflow: /);
    });
  });
}

describeWith(['gcc'], 'a crash with much memory in use', () => {
  test('is no stack overflow', async () => {
    const source = cProgram(
      'volatile char *p = malloc(60 << 20); for (int i = 0; i < 60 << 20; i += 512) p[i] = 1; *(volatile int *)0 = 1;',
    );
    expect((await judge('a.c', source, '--memory-limit 64MiB')).message).toMatch(/^killed by SIGSEGV/);
  });
});

describeWith(['gcc'], 'what runs under plain node', () => {
  test.each([
    ['a.js', '/*\nimport sys\n*/\nx = require("os") && 3; console.log(x)'],
    ['a.js', '(async () => {\nawait 1; console.log(require("os") && 3) })()'],
    ['a.js', '#!/usr/bin/env node\nconsole.log(require.main === module ? 3 : 0); return'],
    ['a.js', 'if (true) { console.log(await Promise.resolve(3)) }'],
    ['a.js', '"require.main"; import os from "node:os"; console.log(os && 3)'],
    [
      'a.ts',
      'const main = async () => console.log(await 3);\nif (require.main === module && __dirname) main();',
    ],
    ['a.ts', 'import os from "node:os";\n{ const n: number = await 3; console.log(os && n) }'],
  ])('%s: %s', async (name, source) => {
    expect(await judge(name, source)).toMatchObject({ verdict: 'AC' });
  });

  test('./dev/stdin is explained', async () => {
    const folder = new Folder({ ...sumCases(), 'a.js': 'require("fs").readFileSync("./dev/stdin")' });
    expect((await folder.arbiter('run a.js')).stdout).toMatch(/warning: .* Write "\/dev\/stdin"/);
  });
});

describeWith(['gcc', 'pypy3'], 'PyPy', () => {
  test.each(['compiler = "pypy3"', 'run = ["pypy3", "{source}"]'])(
    'is the toolchain under %s',
    async (setting) => {
      const source = 'import sys\nprint(3 if sys.implementation.name == "pypy" else 0)';
      const { verdict, run } = await judge('a.py', source, '', {
        'arbiter.toml': `[languages.python]\n${setting}`,
      });
      expect([verdict, run.toolchain]).toEqual(['AC', expect.stringMatching(/^PyPy [\d.]+$/)]);
    },
  );
});

describeWith(['gcc', 'javac'], 'a source in another encoding', () => {
  test('is told so', async () => {
    const source = Buffer.from('class A { /* \xc7\xd1 */ int \xb1\xdb; }', 'latin1');
    expect((await judge('A.java', source)).run.buildLog).toMatch(/^hint: .* is not in UTF-8/);
  });
});

const WITH_BITS = '#include <bits/stdc++.h>\nint main() { std::cout << std::vector<int>(3).size(); }';

describeWith(['gcc', 'g++'], 'another GCC', () => {
  test.each([
    'compiler = "g++-99"',
    'build = ["g++-99", "-D", "X", "-std=c++17", "{source}", "-o", "{binary}"]',
  ])('uses a precompiled header under %s', async (setting) => {
    const config = `[languages.cpp]\n${setting.replace('"{source}"', '"-H", "{source}"')}\nflags = ["-H"]`;
    const folder = new Folder({
      ...sumCases(),
      'a.cpp': '#include <bits/stdc++.h>\nint main() { std::puts("3"); }',
      'arbiter.toml': config,
      // The real one takes seconds to precompile, and has a test in building.test.ts.
      'include/bits/stdc++.h': '#include <cstdio>\n',
    });
    folder.writeScript('g++-99', `exec g++ "$@" -isystem ${folder.path('include')}`);
    const env = { PATH: `${folder.root}:${process.env.PATH}`, XDG_CACHE_HOME: folder.path('cache') };
    const [run] = (await folder.json('run a.cpp', { env })).runs;
    // With -H, GCC marks a precompiled header that it has used with "!".
    expect([run.results[0].verdict, run.buildLog]).toEqual([
      'AC',
      expect.stringMatching(/^! .*stdc\+\+\.h\.gch/),
    ]);
    expect(readdirSync(folder.path('cache/arbiter'))).toContain('headers');
  });
});

describeWith(['gcc', 'clang++'], 'a compiler with no bits/stdc++.h', () => {
  const files = {
    'arbiter.toml': '[languages.cpp]\ncompiler = "clang++"\nflags = ["-std=c++17", "-stdlib=libc++"]',
  };

  test('is given one, and what only GCC has comes with the way to get it', async () => {
    expect(await judge('a.cpp', WITH_BITS, '', files)).toMatchObject({ verdict: 'AC' });
    const { run } = await judge('a.cpp', `#include <ext/pb_ds/assoc_container.hpp>\n${WITH_BITS}`, '', files);
    expect(run.buildLog).toContain('compiler = "g++-14"');
  });
});
