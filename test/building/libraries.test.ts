// Solutions that use the author's own library: their builds, their versions and their sandbox.
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { versionInGit } from '../../runner/programs/library/git-version.ts';
import { libraryAccess, placeSolution, readSolution } from '../../runner/workspace/solutions/entry.ts';
import { openWorkspace } from '../../runner/workspace/workspace.ts';
import { cProgram, type Files, Folder, sumCases } from '../support/folder.ts';
import { describeWith, type Program } from '../support/needs.ts';

const CRATE = '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2021"\n';

/** The solution is the first file. It prints a number that the library file holds. */
const PROJECTS: [string, Program[], Files, library: string, text: (value: number) => string][] = [
  [
    'a Python package in a folder of `library`',
    ['python3'],
    { 'src/a.py': 'from pkg.v import V\nprint(V)', 'arbiter.toml': '[languages.python]\nlibrary = ["lib"]' },
    'lib/pkg/v.py',
    (value) => `V = ${value}`,
  ],
  [
    'a Python module on sys.path',
    ['python3'],
    {
      'src/a.py':
        "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parent.parent / 'lib'))\nimport v\nprint(v.V)",
    },
    'lib/v.py',
    (value) => `V = ${value}`,
  ],
  [
    'a script that a JavaScript module imports',
    [],
    { 'a.js': "import v from './lib/v.js';\nconsole.log(await v);", 'package.json': '{"type":"module"}' },
    'lib/v.js',
    (value) => `require('fs'); module.exports = String(${value});`,
  ],
  [
    'a Rust module',
    ['rustc'],
    { 'src/a.rs': '#[path = "../lib/v.rs"] mod v;\nfn main() { println!("{}", v::V); }' },
    'lib/v.rs',
    (value) => `pub const V: i32 = ${value};`,
  ],
  [
    "a Rust package's own library",
    ['cargo'],
    { 'src/bin/a.rs': 'fn main() { println!("{}", mine::V); }', 'Cargo.toml': CRATE },
    'src/lib.rs',
    (value) => `pub const V: i32 = ${value};`,
  ],
];

for (const [name, needs, files, library, text] of PROJECTS) {
  describeWith(needs, name, () => {
    test('is part of the version', async () => {
      const [main = ''] = Object.keys(files);
      const folder = new Folder({ ...sumCases(), ...files, [library]: text(3) });
      expect(await folder.verdicts(`run ${main}`)).toEqual({ 1: 'AC' });
      folder.write({ [library]: text(4) });
      const { runs } = await folder.json(['run', main, `${main}@prev`]);
      expect(runs.map(({ results }) => results[0].verdict)).toEqual(['WA', 'AC']);
      expect((await folder.arbiter(`diff ${main}`)).stdout).toContain(`+${text(4)}`);
      expect(await folder.json(['validate', `${main}@best`])).toMatchObject({
        safe: true,
        submit: `submit/${main}`,
      });
      expect((await folder.json(['restore', `${main}@best`])).files).toEqual([library]);
      expect(folder.read(library)).toBe(text(3));
    });
  });
}

describeWith(['python3', 'git'], 'Python modules', () => {
  test('are not run as solutions, and do not hide a standard module or an optional debugging aid', async () => {
    const folder = new Folder({
      ...sumCases(),
      'solutions/sum/a.py': 'import v, queue\ntry:\n    import debug\nexcept ImportError:\n    print(v.V)',
      'solutions/sum/v.py': 'V = 3',
      'solutions/sum/queue.py': 'print(3)',
      'solutions/sum/debug.py': 'print(3)',
    });
    const { runs, exitCode } = await folder.json('run sum');
    expect([exitCode, ...runs.map(({ solution }) => solution)]).toEqual([0, 'a.py', 'debug.py', 'queue.py']);
    expect((await folder.json('bundle a.py')).files).toEqual(['solutions/sum/v.py']);
  });

  test("come from a commit with its solution, and the judge's stay imports", async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.py': 'import v\nprint(v.V)',
      'v.py': 'from theirs import ONE\nV = 2 + ONE',
      'judge/theirs.py': 'ONE = 1',
      'arbiter.toml': '[languages.python]\njudge_includes = ["judge"]',
    });
    await folder.commit('first');
    folder.write({ 'v.py': 'V = 0' });
    expect(await folder.json('validate a.py@HEAD')).toMatchObject({ safe: true });
    expect(folder.read('submit/a.py')).not.toContain('ONE = 1');
  });
});

describeWith(['g++', 'python3'], 'a file named like a standard header', () => {
  test('is not included by a tool beside it', async () => {
    const folder = new Folder({
      'a.py': 'print(1)',
      'cases/p/problem.toml': '[generator]\nsource = "gen.cpp"',
      'cases/p/gen.cpp': '#include <cstdio>\n#include "climits"\nint main() { puts("1"); }',
      'cases/p/cstdio': 'some notes',
      'cases/p/climits': Buffer.from([0x7f, 0x45, 0x4c, 0x46, 0, 0, 0, 0, 0]),
    });
    expect(await folder.verdicts('run a.py --seeds 1')).toEqual({ 'seed-1': 'UNCHECKED' });
  });
});

describeWith(['git'], 'under --sandbox, a library', () => {
  const SECRETS = {
    ...sumCases(),
    'cases/sum/model.py': '',
    'cases/sum/model.js': '',
    'cases/sum/model.c': '',
    'cases/sum/problem.toml': '[generator]\nsource = "../../gen.py"',
    'gen.py': '',
    'keys.json': '{}',
    '.private/keys.js': '',
    '../outside.js': '',
    '../outside.rs': '',
  };

  test.each([
    ['a.py', 'import own, gen, link\nimport cases.sum.model', 'own.py', 3],
    [
      'a.js',
      ['own', 'cases/sum/model', 'keys.json', '.private/keys', '../outside', 'link']
        .map((name) => `require('./${name}');`)
        .join('\n'),
      'own.js',
      5,
    ],
    [
      'a.rs',
      'mod own; mod link; #[path = "../outside.rs"] mod o; const A: &str = include_str!("cases/sum/1.out");',
      'own.rs',
      3,
    ],
    [
      'a.c',
      `#include "own.h"\n#include "cases/sum/model.c"\n#include "cases/sum/1.out"\n${cProgram('')}`,
      'own.h',
      2,
    ],
  ])('of %s holds no answer, tool or secret', async (name, source, own, secrets) => {
    const folder = new Folder({ ...SECRETS, [name]: source, [own]: '' });
    symlinkSync('cases/sum/1.out', folder.path(name.replace('a.', 'link.')));
    await folder.commit('first');
    const workspace = openWorkspace({ cwd: folder.root, env: { PATH: process.env.PATH ?? '' } });
    const placed = placeSolution(workspace, { file: folder.path(name), named: true }, {});
    const filesOf = (flags: { sandbox?: boolean }) => [
      ...readSolution(workspace, placed, flags).version.includes.keys(),
    ];
    expect(filesOf({})).toHaveLength(1 + secrets);
    expect(filesOf({ sandbox: true })).toEqual([own]);
    const inGit = await versionInGit(
      placed,
      'HEAD',
      libraryAccess(workspace, placed, { sandbox: true }),
      workspace,
    );
    expect(inGit).toMatchObject({ includes: new Map([[own, expect.anything()]]) });
  });
});

describeWith(['bwrap', 'gcc', 'python3'], 'in the sandbox', () => {
  test('a solution has its library', async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.py': 'import v\nprint(v.V)',
      'v.py': 'V = 3',
      'b.ts': "import { V } from './v';\nconsole.log(V);",
      'v.ts': "export const V: string = '3';",
    });
    expect((await folder.json('run a.py b.ts --sandbox')).exitCode).toBe(0);
  });
});
