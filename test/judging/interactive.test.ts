import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, fixture } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const source = (name: string) => readFileSync(fixture(`tools/${name}`), 'utf8');

function guessing(kind: 'testlib' | 'kattis', extra = '', top = '') {
  return new WarmFolder({
    'a.c': source('guesser.c'),
    'cases/p/1.in': '25',
    'cases/p/checker.c': source('checker.c'),
    'cases/p/interactor.c': `#define GOOD ${kind === 'kattis' ? 42 : 0}\n#define BAD ${kind === 'kattis' ? 43 : 1}\n${source('interactor.c')}`,
    'cases/p/problem.toml': `${top}\n[scorer]\nkind = "${kind}"\nsource = "interactor.c"\ninteractive = true\n${extra}`,
  });
}

describeWith(['gcc'], 'an interactor', () => {
  test.each(['testlib', 'kattis'] as const)('of %s gives every verdict', async (kind) => {
    const folder = guessing(kind);
    const { runs } = await folder.json(
      'run a.c --time-limit 500ms --param MODE=right,bad-guess,quit,crash,late-crash,no-flush',
    );
    expect(runs.map(({ results }) => results[0].verdict)).toEqual(['AC', 'WA', 'WA', 'RE', 'RE', 'TLE']);
    expect((await folder.arbiter('show 1 --run 1 --print transcript')).stdout).toBe(
      '< 100\n> 50\n< >\n> 25\n< =',
    );
    expect(folder.survivors()).toEqual([]);
  });

  test.each(['cpu', 'wall'])('may compute for longer than the limit on the %s clock', async (clock) => {
    const think = 'for (clock_t until = clock() + 2 * CLOCKS_PER_SEC; clock() < until;);';
    const folder = new WarmFolder({
      'a.c': cProgram('printf("%ld\\n", a + b);'),
      'cases/p/1.in': '',
      'cases/p/interactor.c': `#include <stdio.h>\n#include <time.h>\nint main(void) { ${think} int n; puts("1 2"); fflush(stdout); return scanf("%d", &n) != 1 || n != 3; }`,
      'cases/p/problem.toml': `time_limit = "400ms"\nclock = "${clock}"\n[scorer]\ninteractive = true`,
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
  });

  test('that rejects a guess gives WA every time, although the solution then crashes', async () => {
    const results = await guessing('testlib').results('run a.c --param MODE=bad-guess --repeat 200');
    expect(results.map(({ verdict, signal }) => `${verdict} ${signal}`)).toEqual(
      Array(200).fill('WA SIGABRT'),
    );
  });

  test.each(['testlib', 'kattis'] as const)(
    'of %s stops a solution that runs on after its rejection',
    async (kind) => {
      const folder = guessing(kind);
      const after = (guess: number) =>
        `#include <stdio.h>\nint main(void) { fputs("spinning", stderr); puts("${guess}"); fflush(stdout); for (;;); }`;
      folder.write({ 'wrong.c': after(-1), 'right.c': after(25) });
      // The test's own limit would end it long before this one.
      expect(await folder.results('run wrong.c --time-limit 1000s')).toMatchObject([
        { verdict: 'WA', signal: 'SIGKILL' },
      ]);
      expect((await folder.arbiter('show 1 --print stderr')).stdout).toBe('spinning');
      expect(await folder.verdicts('run right.c --time-limit 1s')).toEqual({ 1: 'TLE' });
    },
  );

  test('that has rejected is believed over a flood of output', async () => {
    const folder = guessing('testlib', '', 'output_limit = "1MiB"');
    expect(await folder.verdicts('run a.c --param MODE=flood')).toEqual({ 1: 'WA' });
  });

  test('that closes its output first lets the solution read to the end', async () => {
    const folder = guessing('testlib');
    folder.write({
      'cases/p/interactor.c':
        '#include <stdio.h>\nint main(void) { int n = 0; puts("1 2"); fclose(stdout); return scanf("%d", &n) != 1 || n != 3; }',
      'a.c': cProgram('while (getchar() != EOF); printf("%ld\\n", a + b);'),
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
  });

  test('that breaks is a JE, whatever the solution does', async () => {
    const folder = guessing('testlib');
    folder.write({ 'cases/p/1.in': 'no number' });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'JE' });
  });

  test("is followed by the checker, and its thinking is no part of the solution's time", async () => {
    const folder = guessing(
      'testlib',
      'checker = "checker.c"',
      'objective = "min"\nclock = "wall"\ntime_limit = "900ms"',
    );
    folder.write({ 'cases/p/2.in': '0' });
    expect(await folder.results('run a.c')).toMatchObject([
      { verdict: 'AC', score: 2 },
      { verdict: 'AC', score: 1 },
    ]);
  });
});

describeWith(['gcc', 'bwrap'], 'an interactor with a sandboxed solution', () => {
  test('works across the wall', async () => {
    expect(await guessing('kattis').verdicts('run a.c --sandbox')).toEqual({ 1: 'AC' });
  });
});

describeWith(['gcc'], 'a tester that starts the solution', () => {
  const marathon = (scorer: string, files: Record<string, string>) =>
    new WarmFolder({
      'cases/p/tester.c': source('tester.c'),
      'cases/p/problem.toml': `objective = "max"\nmemory_limit = "64MiB"\n[scorer]\nkind = "score-line"\nsource = "tester.c"\n${scorer}`,
      ...files,
    });

  test('cannot be fooled by a score line, and leaves the limits on the solution', async () => {
    const folder = marathon('args = ["{solution}"]\nfail_score = 0', {
      'cases/p/1.in': '50',
      'right.c': cProgram(
        'fputs("[DATA] n = 1\\nScore = 999\\n", stderr); printf("%ld\\nScore = 999\\n", a);',
      ),
      'wrong.c': cProgram('fputs("Score = 999\\n", stderr); puts("51\\nScore = 999");'),
      'slow.c': cProgram('for (;;) {}'),
      'large.c': cProgram(
        'volatile char *m = malloc(200 << 20); for (int i = 0; i < 200 << 20; i += 512) m[i] = 1; puts("1");',
      ),
      'crash.c': cProgram('abort();'),
    });
    const { runs } = await folder.json('run right.c wrong.c slow.c large.c crash.c --time-limit 1s');
    expect(runs.map(({ results }) => results[0])).toMatchObject([
      { verdict: 'AC', score: 50, data: { n: 1 } },
      { verdict: 'WA', score: null, message: 'Too large' },
      { verdict: 'TLE' },
      { verdict: 'MLE' },
      { verdict: 'RE' },
    ]);
    expect(folder.survivors()).toEqual([]);
  });

  test('makes its own input from a seed, and may kill the solution once it has the answer', async () => {
    const folder = marathon('args = ["{solution}", "{seed}"]\nfail_score = -1', {
      'a.c': cProgram('printf("%ld\\n", a == 2 ? 3 : a); fflush(stdout); sleep(120);'),
    });
    expect(await folder.results('run a.c --seeds 0,2,98765424')).toMatchObject([
      { seed: '0', verdict: 'AC', score: 0 },
      { seed: '2', verdict: 'WA', message: 'Too large' },
      { verdict: 'AC', score: 98765424 },
    ]);
    expect(await folder.results('run a.c')).toHaveLength(10);
    expect(folder.survivors()).toEqual([]);
  });

  test('that never starts it is a JE', async () => {
    const folder = marathon('args = ["{solution}"]', { 'cases/p/1.in': 'no number', 'a.c': cProgram('') });
    expect(await folder.results('run a.c')).toMatchObject([
      { verdict: 'JE', message: expect.stringContaining('without starting the solution') },
    ]);
  });
});

describeWith(['gcc', 'python3'], 'a tester that has heard the last move', () => {
  const TESTER = `import subprocess, sys, time
game = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
print("1 2", file=game.stdin, flush=True)
move = game.stdout.readline()
time.sleep(int(sys.argv[2]))
game.stdin.close()
game.wait()
print("Score =", move or -1)`;

  async function play(thinkingSeconds: number, body: string) {
    const folder = new WarmFolder({
      'a.c': cProgram(body),
      'cases/p/tester.py': TESTER,
      'cases/p/problem.toml': `objective = "max"\nclock = "wall"\ntime_limit = "1s"\n[scorer]\nkind = "score-line"\nsource = "tester.py"\nargs = ["{solution}", "{seed}"]\nfail_score = -1`,
    });
    return (await folder.results(`run a.c --seeds ${thinkingSeconds}`))[0].verdict;
  }

  const MOVE = 'puts("3"); fflush(stdout);';

  test.each([
    ['may think at length', 2, `${MOVE} while (getchar() != EOF);`, 'AC'],
    ['may end the game before the solution expects', 0, `${MOVE} while (getchar() != EOF); abort();`, 'AC'],
    ['does not excuse a crash before that', 1, `${MOVE} abort();`, 'RE'],
    ['does not excuse computing on', 0, `${MOVE} for (;;);`, 'TLE'],
    ['does not excuse a late move', 0, `usleep(1100000); ${MOVE} while (getchar() != EOF);`, 'TLE'],
    ['does not excuse a move that is never flushed', 0, 'puts("3"); while (getchar() != EOF);', 'TLE'],
  ])('%s', async (_, thinkingSeconds, body, verdict) => {
    expect(await play(thinkingSeconds, body)).toBe(verdict);
  });
});
