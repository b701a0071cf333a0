import { linkSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openArbiter } from '../../index.ts';
import { bundleC } from '../../runner/programs/bundle/c/index.ts';
import { bundlePython } from '../../runner/programs/bundle/python.ts';
import { bundleRust } from '../../runner/programs/bundle/rust/index.ts';
import { findLibrary } from '../../runner/programs/library/index.ts';
import { DEFAULT_LANGUAGES } from '../../runner/workspace/config/languages.ts';
import { type Files, Folder, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

async function open(files: Files) {
  const folder = new Folder({ ...sumCases(), ...files });
  const arbiter = await openArbiter({ cwd: folder.root });
  onTestFinished(() => arbiter.close());
  const [solution = ''] = Object.keys(files);
  const bundle = (out?: string) => arbiter.bundle({ solution, ...(out !== undefined && { out }) }).result;
  return { folder, bundle };
}

async function bundled(files: Files) {
  return (await open(files)).bundle();
}

describe('--out', () => {
  const FILES = { 'a.c': '#include "v.h"\n', 'v.h': 'int v = 1;\n' };

  test('replaces an earlier bundle, even one saved with CRLF, until somebody edits it', async () => {
    const { folder, bundle } = await open(FILES);
    const { source } = await bundle('out/a.c');
    folder.write({ 'v.h': 'int v = 2;\n', 'out/a.c': source.replaceAll('\n', '\r\n') });
    await bundle('out/a.c');
    expect(folder.read('out/a.c')).toContain('int v = 2;');
    folder.write({ 'out/a.c': `${source}// a last fix\n` });
    await expect(bundle('out/a.c')).rejects.toThrow('has been edited');
  });

  test.each([
    ['a.c', 'is the solution itself'],
    ['linked.c', 'is the solution itself'],
    ['v.h', "is part of the solution's library"],
    ['cases/sum/1.in', 'is not an earlier bundle'],
    ['cases', 'is a folder'],
  ])('refuses %s', async (out, reason) => {
    const { folder, bundle } = await open(FILES);
    linkSync(folder.path('a.c'), folder.path('linked.c'));
    await expect(bundle(out)).rejects.toMatchObject({
      option: 'out',
      message: expect.stringContaining(reason),
    });
    expect(['a.c', 'v.h', 'cases/sum/1.in'].map((name) => folder.read(name))).toEqual([
      ...Object.values(FILES),
      '1 2\n',
    ]);
  });

  test('the command keeps bytes of any encoding, and fails above the limit', async () => {
    const comment = Buffer.from([0x2f, 0x2f, 0xc7, 0xd1, 0x0a]);
    const folder = new Folder({ ...sumCases(), ...FILES, 'v.h': comment });
    await folder.shell('arbiter bundle a.c > out.c');
    expect(folder.read('out.c')).toContain(comment.toString());
    expect((await folder.shell("grep -c $'\\xc7\\xd1' out.c")).exitCode).toBe(0);
    folder.write({ 'cases/sum/problem.toml': 'source_limit = "10B"' });
    expect(await folder.arbiter('bundle a.c')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('above the limit of 10 B'),
    });
  });
});

describe('C', () => {
  test("pastes a guarded header once, and leaves the judge's and the debugging ones", async () => {
    const { source, files } = await bundled({
      'a.cpp': [
        '#include <atcoder/dsu>',
        '#include "acl/atcoder/scc"',
        '#include "v.h"',
        '#include "v.h"',
        '#ifdef LOCAL\n#include "trace.h"\n#endif',
        '#if __has_include("debug.h")\n#include "debug.h"\n#endif',
      ].join('\n'),
      'v.h': '#pragma once\nint v;',
      'trace.h': '',
      'debug.h': '',
      'acl/atcoder/dsu': '',
      'acl/atcoder/scc': '',
      'arbiter.toml': '[languages.cpp]\njudge_includes = ["acl"]',
    });
    expect(files).toEqual(['v.h']);
    expect(source.match(/int v;/g)).toHaveLength(1);
    expect(source.match(/^#include .*/gm)).toEqual(
      ['<atcoder/dsu>', '<atcoder/scc>', '"trace.h"', '"debug.h"'].map((name) => `#include ${name}`),
    );
  });

  test('follows a macro that names one header, and refuses one that may name either of two', async () => {
    const headers = { 'v.h': 'int v;', 'w.h': '' };
    expect((await bundled({ 'a.c': '#define H "v.h"\n#include H', ...headers })).source).toContain('int v;');
    const either = '#if A\n#define H "v.h"\n#else\n#define H "w.h"\n#endif\n#include H';
    await expect(bundled({ 'a.c': either, ...headers })).rejects.toThrow('cannot tell which file');
  });

  test("drops the library's comments to fit the limit", async () => {
    const { source, fits } = await bundled({
      'a.c': '// mine\n#include "v.h"\n',
      'v.h': `// ${'x'.repeat(500)}\n#define A 1 \\\n// end\nint/**/v; char *s = "// text";\n`,
      'cases/sum/problem.toml': 'source_limit = "300B"',
    });
    expect(fits).toBe(true);
    expect(source).toContain('// mine\n#define A 1 \\\n \nint v; char *s = "// text";\n');
  });
});

describe('Python', () => {
  test('a bundle beside its modules needs none of them, and bundles as itself', async () => {
    const { folder, bundle } = await open({ 'a.py': '#!/usr/bin/env python3\nimport v', 'v.py': '' });
    const { source } = await bundle('b.py');
    expect(source).toMatch(/^#!.*\n# Bundled/);
    expect(await folder.json('bundle b.py')).toMatchObject({ source, files: [] });
  });
});

test.each([
  ["require('./gone');", /v\.js:1: cannot find \.\/gone/],
  ['let = = 1;', /v\.js:1: /],
])('JavaScript names the fault in %s', async (text, message) => {
  await expect(bundled({ 'a.js': "require('./v');", 'v.js': text })).rejects.toThrow(message);
});

describeWith(['rustc'], 'Rust', () => {
  const crate = (name: string, rest = '') =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
  const PACKAGE = {
    'Cargo.toml': crate('app', '[[bin]]\nname = "a"\npath = "a.rs"\n[dependencies]\nlib = { path = "lib" }'),
    'lib/Cargo.toml': crate('lib'),
  };

  test('leaves out unused modules to fit the limit', async () => {
    const { folder, bundle } = await open({
      'a.rs': 'use lib::*;\nfn main() { println!("{}", First::new().extra() + 1.doubled() + three!()); }',
      ...PACKAGE,
      'lib/src/lib.rs':
        'mod first; mod helper; mod large; mod ext; mod impls; mod macros;\npub use first::First;\npub use large::{Large, big};\npub use ext::*;',
      'lib/src/first.rs':
        'pub struct First(pub i32);\nimpl First { pub fn new() -> Self { First(crate::helper::one()) } }',
      'lib/src/helper.rs': 'pub fn one() -> i32 { 1 }',
      'lib/src/ext.rs':
        'pub trait Ext { fn doubled(self) -> i32; }\nimpl Ext for i32 { fn doubled(self) -> i32 { 2 * self } }',
      'lib/src/impls.rs': 'impl crate::First { pub fn extra(&self) -> i32 { self.0 } }',
      'lib/src/macros.rs': '#[macro_export] macro_rules! three { () => { 3 } }',
      'lib/src/large.rs': `pub struct Large;\n#[macro_export] macro_rules! huge { () => {} }\npub fn big() { ${'();'.repeat(2000)} }`,
      'cases/sum/problem.toml': 'source_limit = "2KiB"',
    });
    const { fits, files } = await bundle('alone/a.rs');
    expect([fits, files.includes('lib/src/large.rs')]).toEqual([true, false]);
    expect((await folder.shell('cd alone && rustc --edition=2021 a.rs && ./a')).stdout).toBe('6');
  });

  test.each([
    ['a list of whole paths', 'use ::{lib::six, std::println};', 'pub fn six() -> usize { 6 }', 'six()'],
    [
      'alloc',
      '',
      '#![no_std]\nextern crate alloc;\npub mod m { pub fn six() -> usize { alloc::vec![0; 6].len() } }',
      'lib::m::six()',
    ],
    [
      'a macro that a macro defines',
      'use lib::six;',
      'macro_rules! make { ($n:ident) => { #[macro_export] macro_rules! $n { () => { 6 } } } }\nmake!(six);',
      'six!()',
    ],
  ])('takes in %s', async (_what, heading, library, call) => {
    const { folder, bundle } = await open({
      'a.rs': `${heading}\nfn main() { println!("{}", ${call}); }`,
      ...PACKAGE,
      'lib/src/lib.rs': library,
    });
    await bundle('alone/a.rs');
    expect((await folder.shell('cd alone && rustc --edition=2021 a.rs && ./a')).stdout).toBe('6');
  });

  test("keeps the judge's crates, and refuses procedural macros", async () => {
    const files = { 'a.rs': 'fn main() { f() }\nuse lib::f;', ...PACKAGE, 'lib/src/lib.rs': 'pub fn f() {}' };
    const judged = await bundled({ ...files, 'arbiter.toml': '[languages.rust]\njudge_includes = ["lib"]' });
    expect(judged.source).toMatch(/\nuse lib::f;$/);
    await expect(
      bundled({ ...files, 'lib/Cargo.toml': crate('lib', '[lib]\nproc-macro = true') }),
    ).rejects.toThrow('procedural macros');
  });
});

test.each([
  ['c', 'v.h', '#include "v.h"\n', bundleC],
  ['python', 'v.py', 'import v\n', bundlePython],
  ['rust', 'v.rs', 'mod v;\n', bundleRust],
])('whatever follows an import in %s, its file is found and bundled', (id, name, start, bundler) => {
  const pieces =
    `" ' """ \\ \n /* */ // # #if #else #endif ( ) { } [ ] ; :: ! r#" R"( mod use crate import from . é x`.split(
      ' ',
    );
  const junk = fc.array(fc.constantFrom(...pieces, ' '), { size: 'medium' }).map((words) => words.join(''));
  const language = DEFAULT_LANGUAGES.find((other) => other.id === id)!;
  const library = `/nowhere/${name}`;
  fc.assert(
    fc.property(junk, junk, (main, other) => {
      const read = (file: string) => (file === library ? Buffer.from(other) : undefined);
      const sources = { file: '/nowhere/a', source: Buffer.from(start + main), language, read };
      expect([...findLibrary(sources).keys()]).toEqual([library]);
      expect(bundler(sources, { name: 'a', isCompact: true }).files).toEqual([library]);
    }),
    { seed: 18, numRuns: 300 },
  );
});

test("a grader's files stay out of the bundle, and sources that are compiled apart are refused", async () => {
  const graded = await bundled({
    'a.c': '#include "task.h"\n#include "v.h"',
    'task.h': '',
    'v.h': '',
    'cases/sum/task.h': '',
    'cases/sum/problem.toml': '[languages.c]\ngrader = ["task.h"]',
  });
  expect(graded.files).toEqual(['v.h']);
  const apart = bundled({
    'solutions/sum/x/main.c': '',
    'solutions/sum/x/other.c': '',
    'cases/sum/problem.toml': '[solutions."x/main.c"]\nwhole_folder = true',
  });
  await expect(apart).rejects.toThrow('other.c is compiled apart');
});
