import { expect, test } from 'vitest';
import type { Group } from '../../../model/problem/groups.ts';
import type { ResultRecord, RunSetup } from '../../../model/runs/records.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import { UntilSettled } from './until-settled.ts';

/** The cases that are run, when the case `1` gets the first of `verdicts`, and so on. */
function casesRun(verdicts: string, setup: Partial<RunSetup>, groups?: Partial<Group>[]): string {
  const byPlace = verdicts.split(' ');
  const cases = byPlace.map((_, index) => ({ name: `${index + 1}` }));
  const run = { setup: { rules: { name: 'p', groups }, ...setup }, plan: { cases, repeats: 1 }, earlier: [] };
  const strategy = new UntilSettled([run as unknown as Run]);
  let ran = '';
  for (let step = strategy.next(); step; step = strategy.next()) {
    const { name } = step.case;
    strategy.observe(step, [{ case: name, verdict: byPlace[Number(name) - 1] } as ResultRecord]);
    ran += name;
  }
  return ran;
}

test.each<[string, string, RunSetup['expect'], string]>([
  ['a declared time-out settles it', 'AC TLE TLE AC', ['TLE'], '12'],
  ['a failure that is not declared settles it', 'AC WA AC AC', ['AC'], '12'],
  ['a later case could still break its rules', 'WA WA AC RE AC', ['WA'], '1234'],
  ['its declared failure is yet to come', 'TLE AC RE AC', ['RE', 'TLE'], '123'],
  ['nothing could break its rules, and two cases have caught it', 'RE AC WA AC', ['RE', 'WA', 'TLE'], '123'],
])('%s', (_why, verdicts, declared, ran) => {
  expect(casesRun(verdicts, { expect: declared })).toBe(ran);
});

test('after a time-out, the cases of a finer rule are still run', () => {
  const verdicts = [
    { cases: ['3'], permitted: ['AC' as const] },
    { cases: ['4', '5', '6'], required: ['TLE' as const] },
  ];
  expect(casesRun('TLE TLE AC AC TLE TLE', { expect: ['TLE'], declared: { groups: [], verdicts } })).toBe(
    '1345',
  );
});

test('declared points need every case that can still earn some', () => {
  const groups: Partial<Group>[] = [
    { cases: ['1', '2'], aggregate: 'all' },
    { cases: ['3', '4'], aggregate: 'sum' },
    { cases: ['5', '6'], aggregate: 'sum', stopsAtFailure: true },
  ];
  const declared = { groups: [], points: { min: 1 } };
  expect(casesRun('TLE AC TLE AC TLE AC', { expect: ['AC', 'TLE'], declared }, groups)).toBe('1345');
});
