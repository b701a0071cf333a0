// Named files, several passes, graders and solutions of several files: here, in the sandbox and on a queue.
import { describe, expect, test } from 'vitest';
import { cProgram, type Files, type Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith, type Program } from '../support/needs.ts';
import { onQueue } from '../support/queue.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const WITH_FILES = `#include <stdio.h>
int main(void) { long a, b; FILE *in = fopen("sum.in", "r+"); if (!in || fscanf(in, "%ld %ld", &a, &b) != 2) return 1;
  fprintf(fopen("sum.out", "w"), "%ld\\n", a + b); }`;

/** Accepts after two passes in which the solution adds; the second pass's numbers come from the first's answer. */
const TWO_PASSES = `import os, sys
_, given, answer, feedback = sys.argv[:4]
a, b = map(int, open(given).read().split())
if "talk" in sys.argv: print(a, b, flush=True)
if int(input()) != a + b: sys.exit(43)
if not os.path.exists(feedback + "kept/first"):
    os.mkdir(feedback + "kept"); open(feedback + "kept/first", "w").write(str(a))
    open(feedback + "nextpass.in", "w").write(f"{a + b} 100\\n")
elif "endless" in sys.argv: open(feedback + "nextpass.in", "w").write("1 1\\n")
else: open(feedback + "judgemessage.txt", "w").write("began with " + open(feedback + "kept/first").read())
sys.exit(42)`;

function problem(name: string, config: string, files: Files): Files {
  const placed = Object.entries(files).map(([file, text]) => [
    file.startsWith('tools/') ? `cases/${name}/${file}` : `solutions/${name}/${file}`,
    text,
  ]);
  return {
    ...sumCases(1, `cases/${name}`),
    [`cases/${name}/problem.toml`]: `time_limit = "20s"\n${config}`,
    ...Object.fromEntries(placed),
  };
}

const passes = (name: string, more = '') =>
  problem(name, `[scorer]\nkind = "kattis"\nsource = "tools/check.py"\npasses = 2\n${more}`, {
    'tools/check.py': TWO_PASSES,
    'right.c': SUM,
    'second.c': cProgram('printf("%ld\\n", b == 100 ? 0 : a + b);'),
  });

const EVERY_KIND: Files = {
  ...problem('named', 'input_file = "sum.in"\noutput_file = "sum.out"', {
    'right.c': WITH_FILES,
    'streams.c': 'int puts(const char *); int main(void) { puts("3"); }',
  }),
  ...passes('passes'),
  ...passes('talks', 'interactive = true\nargs = ["talk"]'),
  ...problem('graded', '[languages.c]\ngrader = ["tools/c"]', {
    'tools/c/task.h': 'long add(long a, long b);',
    'tools/c/grader.c': `#include "task.h"\n${cProgram('printf("%ld\\n", add(a, b));')}`,
    'right.c': '#include <task.h>\nlong add(long a, long b) { return a + b; }',
  }),
  ...problem(
    'folders',
    '[solutions."two/main.c"]\nwhole_folder = true\n[solutions."own/build"]\nwhole_folder = true',
    {
      'two/main.c': `long add(long, long);\n${cProgram('printf("%ld\\n", add(a, b));')}`,
      'two/add.c': '#include "inner.c"\nlong add(long a, long b) { return same(a) + b; }',
      'two/inner.c': 'long same(long a) { return a; }',
      'own/build': '#!/bin/sh\r\ngcc sum.c -o run\r\n',
      'own/sum.c': SUM,
      'library/unused.c': 'not a solution',
    },
  ),
};

async function outcomes(folder: Folder, flags = '') {
  const { runs } = await folder.json(`run ${flags}`.trim());
  return runs.map(({ problem: name, solution, results: [{ verdict, message }] }) =>
    `${name} ${solution} ${verdict} ${message}`.trim(),
  );
}

const WANTED = [
  'folders two/main.c AC',
  'folders own/build AC',
  'graded right.c AC',
  'named right.c AC',
  'named streams.c WA it wrote no sum.out; what it printed on stdout does not count',
  'passes right.c AC began with 1',
  'passes second.c WA pass 2: the checker gave no reason',
  'talks right.c AC began with 1',
  'talks second.c WA pass 2: the checker gave no reason',
];

describeWith(['gcc', 'python3'], 'stages', () => {
  test('every kind is judged, and a transcript shows the passes', async () => {
    const folder = new WarmFolder(EVERY_KIND);
    expect(await outcomes(folder)).toEqual(WANTED);
    for (const name of ['passes', 'talks']) {
      const { stdout } = await folder.arbiter(`show 1 --solution ${name}/right.c --print transcript`);
      expect(stdout).toBe('--- pass 1\n< 1 2\n> 3\n--- pass 2\n< 3 100\n> 103');
    }
    expect((await folder.arbiter('show 1 --solution named/right.c --print output')).stdout).toBe('3');
  });

  test('a checker that asks for too many passes is a JE', async () => {
    const folder = new WarmFolder(passes('p', 'args = ["endless"]'));
    expect(await folder.results('run right.c')).toMatchObject([
      { verdict: 'JE', message: expect.stringContaining('another pass') },
    ]);
  });

  test('an output file is held to the output limit, and a link is no output', async () => {
    const folder = new WarmFolder(
      problem('p', 'output_file = "o"\noutput_limit = "9B"', {
        'long.c': cProgram('fputs("3         ", fopen("o", "w"));'),
      }),
    );
    folder.write({
      'solutions/p/link.c': cProgram(`return symlink("${folder.path('cases/p/1.out')}", "o");`),
    });
    expect(await outcomes(folder)).toEqual([
      'p link.c WA it wrote no o',
      'p long.c OLE wrote more than 9 B to o',
    ]);
  });

  test('a solution that opens files in a stdin problem is told so, unless it does that only at home', async () => {
    const atHome = cProgram(
      '\n#ifndef ONLINE_JUDGE\nfreopen("my.in", "r", stdin);\n#endif\n// freopen("b.in", "r", stdin);\n',
    );
    const folder = new WarmFolder(problem('p', '', { 'files.c': WITH_FILES, 'home.c': atHome }));
    const warnings = (await folder.arbiter('run')).stdout.match(/^warning: .*/gm);
    expect(warnings).toEqual([
      expect.stringMatching(/files\.c .* "sum\.in" and "sum\.out", but this problem uses stdin and stdout/),
    ]);
  });
});

describeWith(['gcc', 'python3', 'bwrap', 'redis-server'], 'stages elsewhere', () => {
  test('in the sandbox', async () => {
    expect(await outcomes(new WarmFolder(EVERY_KIND), '--sandbox')).toEqual(WANTED);
  });

  test('on a queue', async () => {
    const { folder } = await onQueue(EVERY_KIND, ['w'], { flags: [] });
    expect(await outcomes(folder)).toEqual(WANTED);
  });
});

describe('a grader', () => {
  const GRADERS: [Program, string, Files, string, string][] = [
    [
      'python3',
      'python',
      { 'tools/g/main.py': 'from task import add\nprint(add(*map(int, input().split())))' },
      'a.py',
      'def add(a, b): return a + b',
    ],
    [
      'javac',
      'java',
      {
        'tools/g/Grader.java':
          'public class Grader { public static void main(String[] s) { System.out.println(Task.add(1, 2)); } }',
      },
      'a.java',
      'public class Task { static int add(int a, int b) { return a + b; } }',
    ],
  ];
  for (const [program, language, grader, name, source] of GRADERS) {
    describeWith(['gcc', program], `in ${language}`, () => {
      test('starts the program, and finds the solution under the name that it expects', async () => {
        const config = `[languages.${language}]\ngrader = ["tools/g"]\n${language === 'python' ? 'grader_expects = "task.py"' : ''}`;
        expect(await outcomes(new WarmFolder(problem('p', config, { ...grader, [name]: source })))).toEqual([
          `p ${name} AC`,
        ]);
      });
    });
  }
});
