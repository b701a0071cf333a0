// What a solution may use at home, and what of that reaches the file to submit.
import { expect, test } from 'vitest';
import { cProgram } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { onJudge } from '../support/submission.ts';

const PRINT_VALUE = cProgram('printf("%d\\n", VALUE);');
const AC = { 1: 'AC' };

describeWith(['gcc'], 'C', () => {
  test.each(['CPATH', 'C_INCLUDE_PATH'])(
    'a header on %s is part of the version, and is bundled',
    async (name) => {
      const { folder, validate } = onJudge('', {
        'a.c': `#include <value.h>\n${PRINT_VALUE}`,
        'lib/value.h': '#define VALUE 3',
      });
      const env = { [name]: `/nowhere:${folder.path('lib')}` };
      expect(await validate('a.c', env)).toMatchObject({
        safe: true,
        text: expect.stringContaining('#define VALUE 3'),
      });
      folder.write({ 'lib/value.h': '#define VALUE 4' });
      expect((await folder.arbiter('diff a.c', { env })).stdout).toContain('+#define VALUE 4');
    },
  );

  test('a header that only this machine has installed is named, until the judge is said to have it', async () => {
    // glibc's, and in no standard.
    const { folder, validate } = onJudge('', {
      'a.c': `#include <obstack.h>\n#define VALUE 3\n${PRINT_VALUE}`,
    });
    expect(await folder.verdicts('run a.c')).toEqual(AC);
    expect((await validate('a.c')).failed).toMatch(
      /^builds alone: .*obstack\.h, which the judge is not known to have/,
    );
    expect((await folder.json('bundle a.c')).error?.hint).toContain('judge_libraries');
    folder.write({ 'arbiter.toml': '[languages.c]\njudge_libraries = ["obstack"]' });
    expect(await validate('a.c')).toMatchObject({ safe: true, warned: '' });
  });

  test('a header that only the compiler can name is built with, and never passed off as bundled', async () => {
    const source = `#define TEXT(x) #x\n#include TEXT(value.h)\n${PRINT_VALUE}`;
    const { folder, validate } = onJudge('', { 'a.c': source, 'value.h': '#define VALUE 3' });
    expect(await folder.verdicts('run a.c')).toEqual(AC);
    expect((await validate('a.c')).failed).toContain('value.h');
    expect(await folder.arbiter('bundle a.c --out b.c')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('value.h'),
    });
    expect(folder.has('b.c')).toBe(false);
  });

  test('an object file among the flags is out of reach', async () => {
    const { folder, validate } = onJudge('', {
      'a.c': `extern int VALUE;\n${PRINT_VALUE}`,
      'lib/v.c': 'int VALUE = 3;',
    });
    await folder.shell('cd lib && gcc -c v.c');
    folder.write({ 'arbiter.toml': `[languages.c]\nflags = ["${folder.path('lib/v.o')}"]` });
    expect(await folder.verdicts('run a.c')).toEqual(AC);
    expect((await validate('a.c')).failed).toMatch(/^builds alone: .*VALUE/);
  });
});

describeWith(['gcc', 'bwrap'], 'as it runs', () => {
  test("the author's files are out of reach", async () => {
    const { folder, validate } = onJudge('', { 'weights.txt': '3' });
    folder.write({
      'a.c': cProgram(
        `FILE *f = fopen("${folder.path('weights.txt')}", "r");\n  putchar(f ? getc(f) : '0');`,
      ),
    });
    expect(await folder.verdicts('run a.c')).toEqual(AC);
    expect((await validate('a.c')).failed).toMatch(/^cases: WA on 1/);
  });
});

describeWith(['python3'], 'Python', () => {
  async function withInstalled(config: string, source: string, packages: Record<string, string>) {
    const judged = onJudge(config, { 'a.py': source });
    const { folder } = judged;
    await folder.exec('python3', ['-m', 'venv', '--without-pip', '.venv']);
    const home = (await folder.shell('echo .venv/lib/python3*/site-packages')).stdout;
    folder.write(
      Object.fromEntries(Object.entries(packages).map(([name, text]) => [`${home}/${name}`, text])),
    );
    return () => judged.validate('a.py', { PATH: `${folder.path('.venv/bin')}:${process.env.PATH}` });
  }
  const COMPILED = {
    'scipy/__init__.py': 'from helper import three',
    'scipy/core.so': '',
    'helper.py': 'three = 3',
  };

  test('an installed package is bundled, with what it imports', async () => {
    const packages = { 'kit/__init__.py': 'from helper import three', 'helper.py': 'three = 3' };
    const validate = await withInstalled('', 'import kit\nprint(kit.three)\nexit()', packages);
    expect(await validate()).toMatchObject({ safe: true, text: expect.stringContaining('three = 3') });
  });

  test('a compiled one is left to a site that has it, and is named where there is none', async () => {
    const source = 'import scipy\nprint(scipy.three)';
    expect(await (await withInstalled('site = "atcoder"', source, COMPILED))()).toMatchObject({
      safe: true,
      submit: 'a.py',
    });
    expect((await (await withInstalled('site = "codeforces"', source, COMPILED))()).failed).toMatch(
      /imports scipy[^]*judge_libraries/,
    );
  });

  test.each([
    ['needs', 'def main():\n  import scipy\n  print(scipy.three)\nmain()', false],
    ['names in a way that no reader could follow', 'print(__import__("sci" + "py").three)', false],
    ['can do without', 'try:\n  import scipy\n  print(4)\nexcept ImportError:\n  print(3)', true],
  ])('it runs without one that it %s', async (_how, source, safe) => {
    expect(await (await withInstalled('', source, COMPILED))()).toMatchObject({ safe });
  });

  test.each([
    [
      'a variable on sys.path',
      'import sys\nfrom pathlib import Path\nTOP = Path(__file__).parent / "lib"\nn = input()\nsys.path.append(str(TOP))\nfrom kit.deep.small import three',
      '',
    ],
    [
      "a package's __path__",
      'import sys\nsys.path.append(sys.path[0] + "/lib")\nfrom kit.small import three',
      '__path__.append(__path__[0] + "/deep")',
    ],
  ])('%s is followed, in the version and in the bundle', async (_what, imports, start) => {
    const files = {
      'a.py': `${imports}\nprint(three)`,
      'lib/kit/__init__.py': start,
      'lib/kit/deep/small.py': 'three = 3',
    };
    const { folder, validate } = onJudge('', files);
    expect(await folder.verdicts('run a.py --tag first')).toEqual(AC);
    folder.write({ 'lib/kit/deep/small.py': 'three = 4' });
    expect(await folder.verdicts('run a.py')).toEqual({ 1: 'WA' });
    expect(await validate('a.py@first')).toMatchObject({ safe: true });
  });

  test('a module that is nowhere to be found is warned of, though no case needs it', async () => {
    const { validate } = onJudge('', {
      'a.py': 'from __future__ import annotations\nif False:\n  from mine import add\nprint(3)',
    });
    expect((await validate('a.py')).warned).toMatch(/^libraries: it names mine, which/);
  });

  test('a library loses its comments and docstrings to fit, and keeps its strings', async () => {
    const library = `"""${'x'.repeat(2000)}"""\ndef three():\n    """${'y'.repeat(2000)}"""\n    return len("""# a""")  # ${'z'.repeat(2000)}\n`;
    const { validate } = onJudge('source_limit = "2KiB"', {
      'a.py': 'import kit\nprint(kit.three())',
      'kit.py': library,
    });
    expect(await validate('a.py')).toMatchObject({ safe: true });
  });
});

describeWith(['javac'], 'Java', () => {
  const main = (imports: string, value: string) =>
    `${imports}\npublic class Main { public static void main(String[] a) { System.out.println(${value}); } }`;
  const FILES = {
    'Main.java': main('import kit.Calc;', 'Calc.two() + kit.Calc.two() - Beside.one()'),
    'kit/Calc.java':
      'package kit;\nimport java.util.List;\npublic class Calc { public static int two() { return List.of(new Part(), "}").size(); } }',
    'kit/Part.java': 'package kit;\npublic final class Part {}',
    'kit/Unused.java': 'does not compile',
    'Beside.java': 'public class Beside { static int one() { return 1; } }',
  };

  test('the classes that it uses are part of the version, and are bundled', async () => {
    const { folder, validate } = onJudge('site = "codeforces"', FILES);
    expect(await folder.verdicts('run Main.java')).toEqual(AC);
    expect(await validate('Main.java')).toMatchObject({
      safe: true,
      text: expect.stringContaining('\nfinal class Part'),
    });
    folder.write({ 'Beside.java': FILES['Beside.java'].replace('1;', '2;') });
    expect(await folder.verdicts('run Main.java')).toEqual({ 1: 'WA' });
  });

  test('a jar on CLASSPATH serves at home only', async () => {
    const { folder, validate } = onJudge('', {
      ...FILES,
      'Main.java': main('import kit.Calc;', 'Calc.two() + 1'),
    });
    await folder.shell(
      'javac -d out kit/Calc.java kit/Part.java && jar cf kit.jar -C out kit && rm -r kit out',
    );
    const env = { CLASSPATH: folder.path('kit.jar') };
    expect(await folder.results('run Main.java', { env })).toMatchObject([{ verdict: 'AC' }]);
    expect((await validate('Main.java', env)).failed).toContain('package kit does not exist');
  });

  test('a static import of one cannot be bundled', async () => {
    const { validate } = onJudge('', {
      ...FILES,
      'Main.java': main('import static kit.Calc.two;', 'two() + 1'),
    });
    expect((await validate('Main.java')).failed).toMatch(/imports kit\.Calc\.two[^]*Import kit\.Calc/);
  });
});

describeWith(['go'], 'Go', () => {
  test('its packages are part of the version, and it is never cleared with them', async () => {
    const { folder, validate } = onJudge('', {
      'round/go.mod':
        'module round\ngo 1.18\nrequire example.com/kit v0.0.0\nreplace example.com/kit => ../kit\n',
      'round/a/sum.go':
        'package main\nimport (\n"fmt"\n"round/calc"\n)\nfunc main() { fmt.Println(calc.Three) }',
      'round/calc/calc.go': 'package calc\nimport "example.com/kit"\nconst Three = kit.One + 2',
      'kit/go.mod': 'module example.com/kit\ngo 1.18\n',
      'kit/kit.go': 'package kit\nconst One = 1',
    });
    expect(await folder.verdicts('run round/a/sum.go --tag first')).toEqual(AC);
    expect((await validate('round/a/sum.go')).failed).toContain("Go's packages cannot be joined");
    folder.write({ 'kit/kit.go': 'package kit\nconst One = 2' });
    expect(await folder.verdicts('run round/a/sum.go')).toEqual({ 1: 'WA' });
    expect(await folder.verdicts('run round/a/sum.go@first')).toEqual(AC);
  });

  test('a go.mod above a plain solution changes nothing', async () => {
    const { validate } = onJudge('', {
      'go.mod': 'module round\ngo 1.18\n',
      'a.go': 'package main\nimport "fmt"\nfunc main() { fmt.Println(3) }',
    });
    expect(await validate('a.go')).toMatchObject({ safe: true, submit: 'a.go' });
  });
});

test('an npm package is left to a site that has it, and is named where there is none', async () => {
  const files = {
    'a.js': 'console.log(require("lodash"), require("fs") && "");',
    'node_modules/lodash/index.js': 'module.exports = 3;',
  };
  expect(await onJudge('site = "atcoder"', files).validate('a.js')).toMatchObject({ safe: true });
  expect((await onJudge('', files).validate('a.js')).failed).toContain('imports the package lodash');
});
