import { expect, test } from 'vitest';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { cProgram } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { scoredProblem, scoring } from '../support/scored.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const parse = (stdout: string): OperationEvent[] => stdout.split('\n').map((line) => JSON.parse(line));

describeWith(['gcc', 'python3'], '--events', () => {
  test('every command that runs cases prints events on stdout, and nothing else', async () => {
    const folder = new WarmFolder({
      ...scoredProblem(15),
      'a.c': cProgram('puts(getenv("X") ? getenv("X") : "4");'),
      'gen.py': 'print(1, 2)',
    });
    for (const line of [
      'run a.c --report',
      'run a.c --input cases/p/1.in',
      'validate a.c',
      'compare a.c a.c',
      'tune a.c --param X=1,2 --budget 60cases',
      'baseline a.c',
      'check',
      'stress a.c --generator gen.py --seeds 1..3',
    ]) {
      const { stdout, exitCode } = await folder.arbiter(`${line} --events`);
      const events = parse(stdout);
      expect([line, exitCode, events[0], events.at(-1)]).toMatchObject([
        line,
        0,
        { type: 'operation-started', operation: line.split(' ')[0] },
        { type: 'operation-finished', status: 'completed', seq: events.length - 1, result: { schema: 1 } },
      ]);
    }
  });

  test('an error is the last event, with its option spelt as a flag', async () => {
    const folder = new WarmFolder({ ...scoredProblem(1), 'a.c': scoring('1') });
    const { stdout, exitCode } = await folder.arbiter('run a.c --time-limit 2 --events');
    expect([exitCode, parse(stdout).at(-1)]).toMatchObject([
      2,
      { status: 'failed', error: { option: 'timeLimit', message: expect.stringMatching(/^--time-limit: /) } },
    ]);
  });
});
