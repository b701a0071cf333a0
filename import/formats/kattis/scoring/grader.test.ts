import * as path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type CaseResult, pointsOf } from '../../../../analysis/points.ts';
import { sum } from '../../../../common/collections.ts';
import { UserError } from '../../../../common/errors/user-error.ts';
import { resolveGroups } from '../../../../runner/workspace/config/groups.ts';
import { type AllSettings, inherited, type GroupSettings } from '../settings.ts';
import { scoringOfGraders } from './grader.ts';

const CASES =
  'sample/1 secret/a/1 secret/a/2 secret/b/x/1 secret/b/x/2 secret/b/y/1 secret/c/1 secret/c/2 secret/d'.split(
    ' ',
  );
const FOLDERS = '. sample secret secret/a secret/b secret/b/x secret/b/y secret/c'.split(' ');

type Grade = { isAccepted: boolean; score: number };

/** The specification, followed step by step. */
function grade(name: string, settings: AllSettings, results: CaseResult[]): Grade {
  const { grader_flags: flags = [], on_reject: onReject = 'break', ...own } = inherited(name, settings);
  const result = results.find((other) => other.case === name);
  if (result?.verdict === 'AC') return { isAccepted: true, score: result.score ?? own.accept_score ?? 1 };
  if (result) return { isAccepted: false, score: own.reject_score ?? 0 };
  const items = [...FOLDERS.slice(1), ...results.map((other) => other.case)]
    .filter((item) => path.dirname(item) === name && !(item === 'sample' && flags.includes('ignore_sample')))
    .toSorted();
  const all = items.map((item) => grade(item, settings, results));
  const stop = onReject === 'break' ? all.findIndex(({ isAccepted }) => !isAccepted) : -1;
  const grades = stop === -1 ? all : all.slice(0, stop + 1);
  const scores = grades.map(({ score }) => score);
  const byMode = { avg: sum(scores) / scores.length, min: Math.min(...scores), max: Math.max(...scores) };
  return {
    isAccepted:
      flags.includes('always_accept') ||
      grades[flags.includes('accept_if_any_accepted') ? 'some' : 'every'](({ isAccepted }) => isAccepted),
    score: Object.entries(byMode).find(([mode]) => flags.includes(mode))?.[1] ?? sum(scores),
  };
}

function settingsWith(...flags: string[]): fc.Arbitrary<GroupSettings> {
  const mode = fc.constantFrom('sum', 'sum', 'sum', 'sum', ...flags);
  const verdicts = fc.constantFrom('first_error', 'always_accept', 'accept_if_any_accepted');
  return fc.record(
    {
      grader_flags: fc.tuple(mode, verdicts),
      on_reject: fc.constantFrom('break' as const, 'continue' as const, 'continue' as const),
      accept_score: fc.integer({ min: 2, max: 9 }),
      reject_score: fc.constantFrom(0, 0, 0, 1),
    },
    { requiredKeys: ['grader_flags', 'on_reject'] },
  );
}

test("groups give the default grader's score, or the package is refused", () => {
  const outcome = fc.record({
    verdict: fc.constantFrom('AC', 'AC', 'AC', 'WA'),
    score: fc.integer({ min: 0, max: 9 }),
  });
  const packages = fc.record({
    all: fc.tuple(
      settingsWith('ignore_sample', 'ignore_sample'),
      ...FOLDERS.slice(1).map(() => settingsWith('min', 'min', 'avg', 'max')),
    ),
    outcomes: fc.array(outcome, { minLength: CASES.length, maxLength: CASES.length }),
    givesScores: fc.boolean(),
    hasLooseCase: fc.boolean(),
  });
  let compared = 0;
  fc.assert(
    fc.property(packages, ({ all, outcomes, givesScores, hasLooseCase }) => {
      const settings: AllSettings = new Map(FOLDERS.map((folder, index) => [folder, all[index] ?? {}]));
      const cases = hasLooseCase ? CASES : CASES.slice(0, -1);
      const results = cases.map((name, index): CaseResult => {
        const { verdict, score } = outcomes[index]!;
        return { case: name, verdict, score: givesScores && verdict === 'AC' ? score : null };
      });
      let configs;
      try {
        configs = scoringOfGraders(cases, settings, givesScores).groups;
      } catch (error) {
        if (error instanceof UserError && error.message.includes('does not support')) return;
        throw error;
      }
      const { isAccepted, score } = grade('.', settings, results);
      // Groups cannot say that some one of them must be accepted.
      if (!isAccepted && all.some((own) => own.grader_flags?.includes('accept_if_any_accepted'))) return;
      compared++;
      expect(pointsOf(resolveGroups(configs, cases), results)?.earned).toBeCloseTo(isAccepted ? score : 0, 6);
    }),
    { seed: 1, numRuns: 800 },
  );
  expect(compared).toBeGreaterThan(100);
});
