import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, fixture, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith, type Program } from '../support/needs.ts';
import { programOnPath } from '../support/programs.ts';

const LANGUAGES: [string, Program[]][] = [
  ['c', []],
  ['cpp', ['g++']],
  ['java', ['javac']],
  ['py', ['python3']],
  ['rs', ['rustc']],
  ['go', ['go']],
  ['js', []],
  ['ts', []],
  ['kt', ['kotlinc']],
  ['cs', ['mcs']],
];

for (const [extension, programs] of LANGUAGES) {
  const source = readFileSync(fixture(`languages/sum.${extension}`), 'utf8');

  describeWith(['gcc', ...programs], `.${extension}`, () => {
    test('passes under 128 MiB with a BOM, CRLF and an awkward path, and a broken one is CE', async () => {
      const name = `-내 풀이 'a' "b" $c.${extension}`;
      const folder = new Folder(
        {
          ...sumCases(2),
          [name]: `\uFEFF${source.replaceAll('\n', '\r\n')}`,
          'package.json': '{ "type": "module" }',
        },
        "大会 it's",
      );
      const run = ['run', `./${name}`, '--memory-limit', '128MiB', '--time-limit', '20s'];
      const results = await folder.results(run, { env: { LANG: 'C', LC_ALL: 'C' } });
      expect(results.map(({ verdict, message }) => verdict + message)).toEqual(['AC', 'AC']);

      folder.write({ [name]: `${source}\n)(\n` });
      const { runs, exitCode } = await folder.json(run);
      expect(runs[0].results.map(({ verdict }) => verdict)).toEqual(['CE', 'CE']);
      expect(runs[0].buildLog).toMatch(/error|expected/i);
      expect(exitCode).toBe(1);
    });
  });

  describeWith(['gcc', 'bwrap', ...programs], `.${extension} in the sandbox`, () => {
    test('builds and passes', async () => {
      const folder = new Folder({ ...sumCases(), [`a.${extension}`]: source });
      const [result] = await folder.results(`run a.${extension} --sandbox --time-limit 20s`);
      expect(result).toMatchObject({ verdict: 'AC', message: '' });
    });
  });
}

describeWith(['gcc', 'python3'], 'Python', () => {
  test('a solution may be named like a module that it imports', async () => {
    const folder = new Folder({ ...sumCases(), 'random.py': readFileSync(fixture('languages/sum.py')) });
    expect(await folder.verdicts('run random.py')).toEqual({ 1: 'AC' });
  });

  test("a version manager's shim is asked once for the interpreter, and runs no case", async () => {
    const folder = new Folder({ ...sumCases(3), 'a.py': readFileSync(fixture('languages/sum.py')) });
    folder.writeScript(
      'shims/python3',
      `echo "$@" >> ${folder.path('log')}; exec ${programOnPath('python3')} "$@"`,
    );
    folder.env.PATH = `${folder.path('shims')}:${folder.env.PATH}`;
    expect(await folder.verdicts('run a.py')).toEqual({ 1: 'AC', 2: 'AC', 3: 'AC' });
    expect(folder.read('log')).toMatch(/^.*sys\.executable.*\n$/);
  });
});

describeWith(['gcc'], 'the build cache', () => {
  const PRINT_VALUE = 'printf("%d\\n", VALUE);';

  test('an unchanged source is compiled once', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    folder.writeScript(
      'counting-cc',
      `case "$1" in *.c) echo >> ${folder.path('count')};; esac; exec gcc "$@"`,
    );
    folder.write({
      'arbiter.toml': '[languages.c]\nbuild = ["./counting-cc", "{source}", "-o", "{binary}"]',
    });
    for (const flags of ['', ' --param X=1,2'])
      expect((await folder.arbiter(`run a.c${flags}`)).exitCode).toBe(0);
    expect(folder.read('count')).toBe('\n');
  });

  test.each([
    ['beside it', '#include "value.h"', 'src/value.h', ''],
    ['above it, through another', '#include "../lib/outer.h"', 'lib/value.h', ''],
    ['named by a macro', '#define HEADER "value.h"\n#include HEADER', 'src/value.h', ''],
    ['found by -I', '#include <value.h>', 'lib/value.h', 'flags = ["-I", "lib"]'],
    ['of the judge', '#include <outer.h>', 'lib/value.h', 'judge_includes = ["lib"]'],
    ['found through the environment', '#include <system.h>', 'system/system.h', ''],
  ])('a changed header %s is noticed', async (_where, include, header, config) => {
    const folder = new Folder({
      ...sumCases(),
      'src/a.c': `${include}\n${cProgram(PRINT_VALUE)}`,
      'lib/outer.h': '#include "value.h"',
      'arbiter.toml': `[languages.c]\n${config}`,
      [header]: '#define VALUE 3',
    });
    const verdict = async () =>
      (await folder.results('run src/a.c', { env: { CPATH: folder.path('system') } }))[0].verdict;
    expect(await verdict()).toBe('AC');
    folder.write({ [header]: '#define VALUE 44' });
    expect(await verdict()).toBe('WA');
  });

  test("a flag makes a new build but no new version, and a problem's flags win over the workspace's", async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.c': cProgram(PRINT_VALUE),
      'arbiter.toml': '[languages.c]\nflags = ["-DVALUE=3"]',
    });
    const [before] = (await folder.json('run a.c')).runs;
    folder.write({ 'cases/sum/problem.toml': '[languages.c]\nflags = ["-DVALUE=4"]' });
    const [after] = (await folder.json('run a.c')).runs;
    expect([before.results[0].verdict, after.results[0].verdict]).toEqual(['AC', 'WA']);
    expect(after.version).toBe(before.version);
  });

  test('a compiler that hangs is stopped, with all that it started', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    folder.writeScript('hanging-cc', '[ "$1" = --version ] && exit; sleep 120 & sleep 120');
    folder.write({
      'arbiter.toml': '[languages.c]\nbuild = ["./hanging-cc", "{source}"]\nbuild_time_limit = "300ms"',
    });
    expect((await folder.results('run a.c'))[0]).toMatchObject({
      verdict: 'CE',
      message: expect.stringContaining('still running after 300 ms'),
    });
    expect(folder.survivors()).toEqual([]);
  });

  test('a language can be added in config', async () => {
    const folder = new Folder({
      ...sumCases(),
      'solutions/sum/a.sh': 'read a b; echo $((a + b))',
      'arbiter.toml': '[languages.shell]\nextensions = ["sh"]\nrun = ["sh", "{source}"]',
    });
    expect(await folder.verdicts('run')).toEqual({ 1: 'AC' });
  });
});

describeWith(['gcc', 'g++'], 'the precompiled header', () => {
  test('is used when asked for, may be included twice, and hides no missing include', async () => {
    const body = 'int main() { std::vector<int> v{1, 2}; std::printf("%d", v[0] + v[1]); }';
    const folder = new Folder({
      ...sumCases(),
      'asks.cpp': `// a comment\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\n${body}`,
      'forgets.cpp': `#include <cstdio>\n${body}`,
      'arbiter.toml': '[languages.cpp]\nflags = ["-std=c++11", "-H"]',
    });
    const { runs } = await folder.json('run asks.cpp forgets.cpp -j 1', {
      env: { XDG_CACHE_HOME: folder.path('cache') },
    });
    expect(runs.map(({ results }) => results[0].verdict)).toEqual(['AC', 'CE']);
    expect(runs[0].buildLog).toMatch(/^! .*stdc\+\+\.h\.gch/);
  });
});

describeWith(['gcc'], 'a missing toolchain', () => {
  function withOnly(folder: Folder, programs: string[]) {
    mkdirSync(folder.path('bin'));
    for (const name of programs) symlinkSync(programOnPath(name)!, folder.path(`bin/${name}`));
    return { env: { PATH: folder.path('bin'), XDG_CACHE_HOME: folder.path('cache') } };
  }

  test('is skipped in a run of everything, and an error when asked for', async () => {
    const folder = new Folder({
      ...sumCases(),
      'solutions/sum/a.c': SUM,
      'solutions/sum/b.go': 'package main',
    });
    const options = withOnly(folder, ['gcc', 'as', 'ld']);
    const all = await folder.json('run', options);
    expect(all).toMatchObject({ exitCode: 0, runs: [{ solution: 'a.c' }], skipped: [{ solution: 'b.go' }] });
    expect(all.stderr).toContain('apt install golang-go');
    expect(await folder.arbiter('run b.go', options)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('apt install golang-go'),
    });
  });

  test('with no C compiler, wall time alone is measured, and arbiter says so', async () => {
    const folder = new Folder({
      ...sumCases(),
      'right.js': 'console.log(3)',
      'slow.js': 'setTimeout(() => {}, 120000)',
      'loud.js': 'for (;;) require("fs").writeSync(1, "x".repeat(1000))',
      'crash.js': 'process.exit(3)',
      'cases/sum/problem.toml': 'output_limit = "4KiB"\ntime_limit = "20s"',
    });
    const options = withOnly(folder, []);
    const { runs, stderr } = await folder.json('run right.js loud.js crash.js', options);
    expect(runs.map(({ results }) => results[0].verdict)).toEqual(['AC', 'OLE', 'RE']);
    expect(runs[0].results[0]).toMatchObject({ cpuMs: null, memoryKiB: null });
    expect(stderr).toContain('wall time only');
    expect((await folder.results('run slow.js --time-limit 100ms', options))[0].verdict).toBe('TLE');
    expect(folder.survivors()).toEqual([]);
  });
});
