import { expect, test } from 'vitest';
import { cProgram, Folder, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const CHATTY = cProgram(`int unused;
#ifdef LOCAL
  fprintf(stderr, "a is %ld\\n", a);
#endif
  printf("%ld\\n", a == 1 ? a + b : 0);`);

describeWith(['gcc'], '--debug', () => {
  test('shows warnings, and stderr and a command to repeat beside each failure', async () => {
    const folder = new Folder({ ...sumCases(6), 'a.c': CHATTY });
    const { stdout, exitCode } = await folder.arbiter('run a.c --debug');
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/debug build.*unused variable|unused variable.*debug build/s);
    expect(stdout.match(/a is \d/g)).toEqual(['a is 2', 'a is 3', 'a is 4', 'a is 5', 'a is 6']);
    expect(stdout).toMatch(/\$ .* run a\.c --debug --only 2/);
    expect((await folder.arbiter('run a.c')).stdout).not.toMatch(/a is|unused/);
    expect((await folder.arbiter('run a.c --debug --input cases/sum/1.in')).stderr).toMatch(
      /a is 1.*unused variable/s,
    );
  });

  test('sets no best score, and is not ranked', async () => {
    const folder = new Folder({
      ...sumCases(2),
      'cases/sum/problem.toml': 'objective = "max"\n[scorer]\nkind = "self-reported"\n',
      'a.c': cProgram('fprintf(stderr, "Score = %d\\n", getenv("LOCAL") ? 1000 : 10);'),
    });
    expect((await folder.json('run a.c --debug')).runs[0]?.summary).toMatchObject({ total: 2000 });
    expect((await folder.arbiter('history --rank')).all).toContain('nothing to rank');
    expect((await folder.json('run a.c')).runs[0]?.summary).toMatchObject({ total: 20, relative: 1 });
  });
});

describeWith(['javac'], '--debug in Java', () => {
  test('turns assertions on', async () => {
    const source =
      'class A { public static void main(String[] s) { assert s.length > 0 : "none"; System.out.println(3); } }';
    const folder = new Folder({ ...sumCases(), 'A.java': source });
    expect((await folder.arbiter('run A.java')).exitCode).toBe(0);
    expect((await folder.arbiter('run A.java --debug')).stdout).toContain('AssertionError: none');
  });
});
