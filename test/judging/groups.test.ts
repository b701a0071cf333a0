import { expect, test } from 'vitest';
import { cProgram, Folder, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { onQueue } from '../support/queue.ts';

// A testlib checker that gives the share in its fourth argument, or with none accepts.
const PROBLEM = {
  ...sumCases(2, 'cases/sum/small'),
  ...sumCases(2, 'cases/sum/large'),
  'cases/sum/check.sh': '[ -z "$4" ] || { echo "points $4" >&2; exit 7; }\n',
  'cases/sum/problem.toml': `groups = [
  { name = "small", cases = ["small"], points = 40 },
  { name = "large", cases = ["large"], points = 60, aggregate = "sum" },
]
[scorer]
kind = "testlib"
command = ["sh", "check.sh"]
[[scorer.overrides]]
cases = ["large/2"]
args = ["0.5"]
`,
  'solutions/sum/a.c': cProgram(''),
};

describeWith(['gcc'], 'groups', () => {
  test("show their points in the terminal, and rescore takes each case's own scorer", async () => {
    const folder = new Folder(PROBLEM);
    const { stdout } = await folder.arbiter('run');
    expect(stdout).toMatch(/small +AC +40\/40\nlarge +partial +45\/60\npoints +85\/100/);
    expect(stdout).toContain('Passed: 4 AC; 85 of 100 points');
    folder.write({ 'cases/sum/problem.toml': PROBLEM['cases/sum/problem.toml'].replace('0.5', '0.1') });
    expect((await folder.json('rescore')).runs).toMatchObject([{ changed: 1, summary: { total: 73 } }]);
  });
});

describeWith(['gcc', 'redis-server'], 'groups on a queue', () => {
  test('earn what they earn here', async () => {
    const { folder } = await onQueue(PROBLEM, ['w1']);
    expect((await folder.json('run')).runs).toMatchObject([
      { workers: [{ results: 4 }], summary: { total: 85 } },
    ]);
  });
});
