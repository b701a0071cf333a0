// Packages whose cases BAPCtools' generators.yaml describes.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { type Files, Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { within } from '../support/stand-ins/downloads.ts';
import { ADD, CURRENT, STRICT_VALIDATOR } from '../support/stand-ins/shell-package.ts';

function packageWith(script: string, files: Files = {}): Folder {
  return new Folder(
    within('pkg', {
      'problem.yaml': `${CURRENT}limits: {time_limit: 30}\nconstants: {most: 99}`,
      'input_validators/small.sh': STRICT_VALIDATOR,
      'submissions/accepted/add.sh': ADD,
      'generators/say.sh': 'echo "$@"',
      'generators/generators.yaml': script,
      ...files,
    }),
  );
}

/** Imports the package, and returns each case as its input and its answer. */
async function importedCases(folder: Folder): Promise<Record<string, string>> {
  expect((await folder.json('import pkg')).error).toBeUndefined();
  const names = fs.readdirSync(folder.path('cases/pkg'), { recursive: true, encoding: 'utf8' });
  const cases = names.filter((name) => name.endsWith('.in')).map((name) => name.slice(0, -3));
  const textOf = (name: string) => folder.read(`cases/pkg/${name}.in`) + folder.read(`cases/pkg/${name}.ans`);
  return Object.fromEntries(cases.map((name) => [name, textOf(name)]));
}

test('cases are generated, written out, copied and included, and answered by their own solution', async () => {
  const script = `solution: /submissions/accepted/add.sh
data:
  sample:
    data:
      written: {in: 1 1, ans: "+2"}
      copied: {copy: manual/a}
      shown: {in.statement: 1 2, in.download: 1 2}
  secret:
    include: [copied]
    data:
      - constant: say.sh '{{most}}' 1
      - files: write.sh {name}
      - other: {generate: say.sh 2 2, solution: /generators/other.sh}
      - counted: {generate: "say.sh {count} 3", count: 2}`;
  const folder = packageWith(script, {
    'generators/manual/a.in': '{{most}} 2\n',
    'generators/manual/a.ans': 'as copied\n',
    'generators/write.sh': 'echo ignored; echo 5 5 > "$1.in"; echo ten > "$1.ans"',
    'generators/other.sh': 'echo four',
  });
  expect(await importedCases(folder)).toEqual({
    'sample/written': '1 1\n+2\n',
    'sample/copied': '{{most}} 2\nas copied\n',
    'secret/copied': '{{most}} 2\nas copied\n',
    'secret/1-constant': '99 1\n100\n',
    'secret/2-files': '5 5\nten\n',
    'secret/3-other': '2 2\nfour\n',
    'secret/4-counted-1': '1 3\n4\n',
    'secret/5-counted-2': '2 3\n5\n',
  });
});

test('a failing generator is tried again with the next seed, as often as retries allows', async () => {
  const files = { 'generators/rare.sh': '(($1 % 5 == 0)) || exit 1; echo 1 $(($1 % 5 + 1))' };
  const script = 'data: {secret: {data: {a: "rare.sh {seed}"}}}';
  expect(await importedCases(packageWith(`retries: 5\n${script}`, files))).toEqual({
    'secret/a': '1 1\n2\n',
  });
  const { error } = await packageWith(script, { 'generators/rare.sh': 'echo no >&2; exit 1' }).json(
    'import pkg',
  );
  expect(error?.message).toMatch(/the generator `rare \d+` failed with exit code 1: no$/);
});

describeWith(['gcc', 'python3'], 'a generator', () => {
  test('may be a list of files, a folder, or a file with a header beside it', async () => {
    const script =
      'generators: {listed: [a/start.py, lib.py]}\ndata: {secret: {data: {a: listed, b: whole, c: one.c}}}';
    const folder = packageWith(script, {
      'generators/a/start.py': 'import lib\nprint(lib.n, 1)',
      'generators/lib.py': 'n = 1',
      'generators/whole/run': '#!/bin/sh\necho 2 1',
      'generators/one.c': '#include <stdio.h>\n#include "n.h"\nint main(void) { puts(N " 1"); }',
      'generators/n.h': '#define N "3"',
    });
    expect(await importedCases(folder)).toEqual({
      'secret/a': '1 1\n2\n',
      'secret/b': '2 1\n3\n',
      'secret/c': '3 1\n4\n',
    });
  });

  test('may be a link to a validator, which tells from its own path that it is to generate', async () => {
    const folder = packageWith('data: {secret: {data: {a: both}}}', {
      'input_validators/both/main.c':
        '#include <stdio.h>\n#include <string.h>\nint main(int n, char **words) { return strstr(words[0], "generators/") ? puts("4 1") < 0 : 42; }',
    });
    fs.symlinkSync('../input_validators/both', folder.path('pkg/generators/both'));
    expect(await importedCases(folder)).toEqual({ 'secret/a': '4 1\n5\n' });
  });
});

test("an interactive problem's answers are empty", async () => {
  const folder = packageWith('data: {secret: {data: {a: say.sh 1 2}}}', {
    'problem.yaml': `${CURRENT}type: interactive\nlimits: {time_limit: 30}`,
    'output_validator/talk.sh': 'cat "$1"; read sum; exit 42',
  });
  expect(await importedCases(folder)).toEqual({ 'secret/a': '1 2\n' });
});

test('in place, an edit makes the cases anew, settings apply, and a fault names the rule', async () => {
  const scriptWith = (command: string) => `data:
  secret:
    test_group.yaml: {output_validator_args: [float_absolute_tolerance, "1"]}
    data: {a: {generate: ${command}, ans: "4", match: '\\A1 '}}
  invalid_input: {data: {large: say.sh 100 1}}`;
  const folder = packageWith(scriptWith('say.sh 1 2'));
  expect((await folder.json('verify pkg --strict')).passed).toBe(true);
  folder.write({ 'pkg/generators/generators.yaml': scriptWith('say.sh 500 2') });
  const { stdout } = await folder.arbiter('verify pkg');
  const rule = 'secret/a.in of pkg/generators/generators.yaml (say 500 2)';
  expect(stdout).toContain(`${rule} is not a valid input`);
  expect(stdout).toContain(`${rule} does not match`);
  expect(fs.readdirSync(folder.path('pkg'))).not.toContain('data');
});

test('shipped files are judged as they are, and verify says where they differ from the rules', async () => {
  const folder = packageWith('data: {secret: {data: {a: say.sh 1 2, b: {in: 2 2}, c: say.sh 3 2}}}', {
    'data/secret/a.in': '9 2\n',
    'data/secret/b.in': '8 2\n',
    'data/secret/c.ans': 'of an input that is gone\n',
  });
  expect(await importedCases(folder)).toEqual({
    'secret/a': '9 2\n11\n',
    'secret/b': '8 2\n10\n',
    'secret/c': '3 2\n5\n',
  });
  const { stdout, exitCode } = await folder.arbiter('verify pkg');
  expect(stdout).toMatch(/FAILED .* data\/secret\/b.in is not what generators\/generators.yaml states/);
  expect(stdout).toMatch(/warning .* pkg\/data\/secret\/a.in is not what `say 1 2` makes here/);
  expect(exitCode).toBe(1);
});

test('a file that cannot be read stops the import only if the secret cases are not shipped', async () => {
  const folder = packageWith('data: {secret: {data: {a: {copy: gone}}}}');
  expect((await folder.json('import pkg')).error?.message).toContain(
    'data/secret/a: there is no generators/gone.in',
  );
  folder.write({ 'pkg/data/secret/b.in': '1 1\n', 'pkg/data/secret/b.ans': '2\n' });
  expect(await folder.json('import pkg')).toMatchObject({ exitCode: 0, cases: 1 });
});
