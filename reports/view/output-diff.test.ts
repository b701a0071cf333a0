import { expect, test } from 'vitest';
import { diffOutput } from './output-diff.ts';

const diff = (answer: string, output: string) => diffOutput(Buffer.from(answer), Buffer.from(output));

test.each([500, 200_000])('shows a difference after %i characters of a line', (length) => {
  const start = '1 '.repeat(length / 2);
  const shown = `…${'1 '.repeat(20)}`;
  expect(diff(`${start}\n${start}7\n2 ${start}5\n`, `${start}\n${start}8\n2 ${start}6\n`)).toEqual([
    '@@ -1,3 +1,3 @@',
    ` ${'1 '.repeat(200)}…`,
    `-${shown}7`,
    `-${shown}5`,
    `+${shown}8`,
    `+${shown}6`,
  ]);
});

test('numbers the lines as the files do, and shows short ones whole', () => {
  const start = 'a\n'.repeat(100);
  expect(diff(`${start}b 1\n`, `${start}b 2\nc`)).toEqual([
    '@@ -98,4 +98,5 @@',
    ' a',
    ' a',
    ' a',
    '-b 1',
    '+b 2',
    '+c',
  ]);
});

test.each([43_690, 87_381, 174_763, 900_000])(
  'finds a difference after %i lines, whatever ends them',
  (count) => {
    const [start, end] = ['12345\n'.repeat(count), '6\n'.repeat(600_000)];
    const context = (line: string) => Array(3).fill(` ${line}`);
    for (const newline of ['\n', '\r\n'])
      expect(diff(`${start}a\n${end}`, `${start}b\n${end}`.replaceAll('\n', newline))).toEqual([
        `@@ -${count - 2},7 +${count - 2},7 @@`,
        ...context('12345'),
        '-a',
        '+b',
        ...context('6'),
      ]);
    expect(diff(start, `${start}b\n`).slice(1)).toEqual([...context('12345'), '+b']);
    expect(diff(start, start)).toEqual([]);
  },
);
