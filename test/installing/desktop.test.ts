// What is particular to the user's machine and shell must not reach a verdict.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { forThisSystem } from '../../runner/process/install-hint.ts';
import { ARBITER, cProgram, fixture, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { programOnPath } from '../support/programs.ts';

describeWith(['gcc'], 'the desktop', () => {
  test('its language and colours reach neither solutions nor checkers', async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.js': 'console.log(3, process.env.LANG, process.env.LC_NUMERIC, process.env.MINE)',
      'cases/sum/problem.toml': '[scorer]\nkind = "exit-code"\nsource = "check.js"',
      'cases/sum/check.js': 'process.exit(process.env.LC_ALL || process.env.FORCE_COLOR ? 1 : 0)',
    });
    const env = {
      LANG: 'de_DE.UTF-8',
      LC_ALL: 'de_DE.UTF-8',
      LC_NUMERIC: 'de_DE',
      FORCE_COLOR: '1',
      MINE: 'x',
    };
    expect(await folder.results('run a.js --time-limit 20s', { env })).toMatchObject([{ verdict: 'AC' }]);
    expect((await folder.arbiter('show 1 --print output')).stdout).toMatch(/^3 (C|en_US).UTF-8 undefined x$/);
  });

  test('waiting for a core is not sleeping', async () => {
    const folder = new Folder({ ...sumCases(), 'rivals.c': readFileSync(fixture('tools/rivals.c')) });
    await folder.shell('gcc rivals.c -o rivals');
    folder.write({ 'a.c': readFileSync(fixture('bad/waits-for-a-core.c')) });
    const running = folder.results('run a.c --time-limit 300ms --param MARK=' + folder.path('started'));
    await expect.poll(() => folder.has('started'), PATIENTLY).toBe(true);
    const rivals = folder.exec('./rivals', []);
    expect(await running).toMatchObject([{ verdict: 'AC' }]);
    await rivals;
  });

  test("without a supervisor, time in which arbiter is suspended is not the solution's", async () => {
    const folder = new Folder(sumCases());
    folder.write({
      'a.js': `require('fs').writeFileSync(${JSON.stringify(folder.path('started'))}, ''); setTimeout(console.log, 200, '3')`,
    });
    const command = folder.start('run a.js --time-limit 3s', {
      env: { PATH: folder.root, XDG_CACHE_HOME: folder.path('cache') },
    });
    await expect.poll(() => folder.has('started'), PATIENTLY).toBe(true);
    command.kill('SIGSTOP');
    await sleep(4000);
    command.kill('SIGCONT');
    expect(await command).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('wall time only') });
  });

  test("time in which arbiter is suspended is not a scorer module's", async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.c': SUM,
      'cases/sum/problem.toml': '[scorer]\nkind = "module"\npath = "s.cjs"',
      'cases/sum/s.cjs': `const fs = require('fs');
        exports.score = () => {
          if (!fs.existsSync('stopped')) fs.writeFileSync('stopped', ''), process.kill(process.pid, 'SIGSTOP');
          for (const until = Date.now() + 300; Date.now() < until; );
          return { verdict: 'AC' };
        };`,
    });
    const command = folder.start('run a.c');
    await expect.poll(() => folder.has('stopped'), PATIENTLY).toBe(true);
    await sleep(21_000);
    command.kill('SIGCONT');
    expect((await command).stdout).toContain('1 AC');
  });

  test('a solution may raise its own stack limit', async () => {
    const raise =
      'struct rlimit l; getrlimit(RLIMIT_STACK, &l); l.rlim_cur *= 2; if (setrlimit(RLIMIT_STACK, &l)) return 1; puts("3");';
    const folder = new Folder({ ...sumCases(), 'a.c': `#include <sys/resource.h>\n${cProgram(raise)}` });
    expect(await folder.verdicts('run a.c --memory-limit 16MiB')).toEqual({ 1: 'AC' });
  });

  test("arbiter's own files going missing is a JE", async () => {
    const folder = new Folder(sumCases(2));
    folder.write({ 'a.js': "require('fs').rmSync(__filename); console.log(3)" });
    expect(await folder.results('run a.js -j 1 --time-limit 20s')).toMatchObject([
      { verdict: 'AC' },
      { verdict: 'JE', message: expect.stringContaining('was removed while arbiter ran') },
    ]);
  });

  test.each([
    ['bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted', 'apparmor_restrict_unprivileged_userns'],
    ['bwrap: setting up uid map: Permission denied', 'bwrap-userns-restrict'],
    ['bwrap: Unknown option --as-pid-1', 'too old'],
    ['bwrap: No permissions to create new namespace', 'user.max_user_namespaces'],
  ])('"%s" comes with its remedy', async (complaint, remedy) => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    folder.writeScript('bin/bwrap', `echo '${complaint}' >&2; exit 1`);
    const env = { PATH: `${folder.path('bin')}:${process.env.PATH}` };
    expect(await folder.arbiter('run a.c --sandbox', { env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(remedy),
    });
  });

  test('a drive that cannot map a file still takes the first run', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    await folder.exec(programOnPath('gcc')!, [
      '-shared',
      '-fPIC',
      fixture('tools/no-shared-maps.c'),
      '-o',
      'drive.so',
    ]);
    const env = { LD_PRELOAD: folder.path('drive.so') };
    for (const id of [1, 2]) expect((await folder.json('run a.c', { env })).runs).toMatchObject([{ id }]);
  });
});

describeWith(['gcc', 'g++'], "a shell's own stack limit", () => {
  test('is lifted, or else the crash is not held against the solution', async () => {
    const folder = new Folder({ ...sumCases(), 'a.cpp': readFileSync(fixture('bad/recurses.cpp')) });
    const run = async (limit: string) =>
      (await folder.shell(`ulimit ${limit} 8192; arbiter run a.cpp --time-limit 20s`)).stdout;
    expect(await run('-Ss')).toContain('1 AC');
    // Root may lift a hard limit too.
    expect(await run('-s')).toMatch(/1 AC|JE .* caps the stack at 8 MiB/);
  });

  test('that cannot be lifted excuses an overflow, and no other crash', async () => {
    const heap = cProgram(
      'char *volatile heap = malloc(80 << 20), *volatile nowhere = NULL;\n  memset(heap, 1, 80 << 20);\n  return *nowhere;',
    );
    const folder = new Folder({
      ...sumCases(),
      'a.cpp': readFileSync(fixture('bad/recurses.cpp')),
      'b.c': heap,
    });
    const capped = process.getuid?.() === 0 ? 'setpriv --bounding-set -sys_resource' : '';
    const { stdout } = await folder.shell(
      `ulimit -s 8192; ${capped} node ${ARBITER} run a.cpp b.c --time-limit 20s`,
    );
    expect([/^JE +a\.cpp/m.test(stdout), /^RE +b\.c/m.test(stdout)]).toEqual([true, true]);
  });
});

test.each([
  ['dnf', 'sudo apt install g++', 'sudo dnf install gcc-c++'],
  ['pacman', 'or sudo apt install rustc', 'or sudo pacman -S rust'],
  ['brew', 'sudo apt install gcc', 'xcode-select --install'],
  ['apk', 'sudo apt install bubblewrap', 'sudo apk add bubblewrap'],
  ['apt-get', 'sudo apt install g++', 'sudo apt install g++'],
])('an install hint fits a system with %s', (manager, hint, wanted) => {
  const folder = new Folder();
  folder.writeScript(manager, '');
  expect(forThisSystem(hint, { cwd: folder.root, env: { PATH: folder.root } })).toBe(wanted);
});
