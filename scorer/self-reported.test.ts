import { expect, test } from 'vitest';
import { selfReportedKind, UNCHECKED_SCORE } from './self-reported.ts';

function judge(output: string, stderr: string) {
  const attempt = {
    input: Buffer.alloc(0),
    output: Buffer.from(output),
    stderr: Buffer.from(stderr),
    answer: null,
  };
  return selfReportedKind.problem({ failScore: 0 }).score(attempt);
}

test.each([
  ['Score = 1\n', 'Score = 2\r\nScore = 3\r\n', 3],
  ['Score = 1.5\n', 'no line here', 1.5],
])('the last score on stderr counts, or else on stdout', (output, stderr, score) => {
  expect(judge(output, stderr)).toEqual({ verdict: 'AC', score, warning: UNCHECKED_SCORE });
});

test.each([
  ['', 'the solution printed no score line'],
  ['Score = nan', `the solution's score "nan" is not a number`],
  ['Score = 0', 'the solution reported the failing score 0'],
])("%j is the solution's fault, not the judge's", (stderr, message) => {
  expect(judge('', stderr)).toEqual({ verdict: 'WA', message });
});

test("a comma that could mean two things is the config's fault", () => {
  expect(judge('', 'Score = 12,345')).toEqual({
    verdict: 'JE',
    message: `the solution's score "12,345" has a comma: set comma = "thousands" or "decimal" under [scorer]`,
  });
});
