// The keys of `[[groups]]`, and those with which a solution declares its points.
import * as z from 'zod/mini';
import { table } from '../../../common/schema.ts';
import { AGGREGATES } from '../../../model/problem/groups.ts';
import { VERDICTS } from '../../../scorer/problem.ts';
import { described, key, word } from './keys.ts';

const DECLARABLE = VERDICTS.filter((name) => name !== 'JE');

export const expectSchema = z.lazy(() => {
  const verdict = z.enum(DECLARABLE);
  return z.union(
    [verdict, z.array(verdict)],
    `expected one of ${DECLARABLE.join(', ')}, or an array of them`,
  );
});

export function casePatterns(): z.ZodMiniArray<z.ZodMiniString<string>> {
  return described(
    'Case names, folders or globs. One that starts with ! takes cases out.',
    z
      .array(z.string().check(z.regex(/^!?[^!/]/, 'expected a case, a folder or a glob')))
      .check(z.minLength(1)),
  );
}

export const verdictRuleSchema = z.lazy(() => {
  const verdicts = z.array(z.enum(DECLARABLE)).check(z.minLength(1));
  return table({
    cases: z.optional(casePatterns()),
    permitted: key('Every case must get one of these verdicts.', verdicts),
    required: key('Some case must get one of these verdicts.', verdicts),
    message: key("On some case, a kattis checker's judgemessage.txt must have this text.", word),
  });
});

export const groupSchema = z.lazy(() => {
  const points = z.number().check(z.gte(0));
  return table({
    name: described("The group's name.", z.string().check(z.minLength(1, 'it must not be empty'))),
    cases: z.optional(casePatterns()),
    points: key('The most that the group earns.', points),
    case_points: key('What each case is worth, instead of `points`.', z.record(z.string(), points)),
    aggregate: key(
      'How the cases add up. The default, "all", earns the points only if every case is right.',
      z.enum(AGGREGATES),
    ),
    requires: key('The groups that must pass for this one to earn anything.', z.array(z.string())),
    full_score: key(
      'The checker\'s score for a fully right output, or "points" if a case earns its score as it is.',
      z.union(
        [z.number().check(z.gt(0, 'expected a number above 0')), z.literal('points')],
        'expected a number or "points"',
      ),
    ),
    reject_points: key('What a failed case earns.', points),
    stop_at_failure: key('Whether the cases after the first failure earn nothing.', z.boolean()),
  });
});

export const declaredPointsSchema = z.lazy(() => {
  const bound = z.number();
  return z.union(
    [
      z.number(),
      z.tuple([z.number(), z.number()]),
      table({
        min: key('At least this many points.', bound),
        max: key('At most this many points.', bound),
        above: key('More than this many points.', bound),
        below: key('Fewer than this many points.', bound),
      }),
    ],
    'expected a number, [lowest, highest], or a table of min, max, above and below',
  );
});

export const declaredGroupsSchema = z.lazy(() =>
  z.record(
    z.string(),
    z.union(
      [
        expectSchema,
        table({
          expect: key('The failure that the solution should show in this group.', expectSchema),
          points: key('The points that the solution should earn in this group.', declaredPointsSchema),
        }),
      ],
      'expected a verdict, an array of them, or a table of expect and points',
    ),
  ),
);

export type GroupConfig = z.infer<typeof groupSchema>;
export type DeclaredPointsConfig = z.infer<typeof declaredPointsSchema>;
