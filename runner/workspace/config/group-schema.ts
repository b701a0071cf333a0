// The keys of `[[groups]]`, and those with which a solution declares its points.
import * as z from 'zod/mini';
import { table } from '../../../common/schema.ts';
import { AGGREGATES } from '../../../model/problem/groups.ts';
import { VERDICTS } from '../../../scorer/problem.ts';

const DECLARABLE = VERDICTS.filter((name) => name !== 'JE');

export const expectSchema = z.lazy(() => {
  const verdict = z.enum(DECLARABLE);
  return z.union(
    [verdict, z.array(verdict)],
    `expected one of ${DECLARABLE.join(', ')}, or an array of them`,
  );
});

export const casePatternsSchema = z.lazy(() =>
  z.array(z.string().check(z.regex(/^!?[^!/]/, 'expected a case, a folder or a glob'))).check(z.minLength(1)),
);

export const verdictRuleSchema = z.lazy(() => {
  const verdicts = z.optional(z.array(z.enum(DECLARABLE)).check(z.minLength(1)));
  return table({ cases: z.optional(casePatternsSchema), permitted: verdicts, required: verdicts });
});

export const groupSchema = z.lazy(() => {
  const points = z.number().check(z.gte(0));
  return table({
    name: z.string().check(z.minLength(1, 'it must not be empty')),
    cases: z.optional(casePatternsSchema),
    points: z.optional(points),
    case_points: z.optional(z.record(z.string(), points)),
    aggregate: z.optional(z.enum(AGGREGATES)),
    requires: z.optional(z.array(z.string())),
    full_score: z.optional(
      z.union(
        [z.number().check(z.gt(0, 'expected a number above 0')), z.literal('points')],
        'expected a number or "points"',
      ),
    ),
    reject_points: z.optional(points),
    stop_at_failure: z.optional(z.boolean()),
  });
});

export const declaredPointsSchema = z.lazy(() => {
  const bound = z.optional(z.number());
  return z.union(
    [
      z.number(),
      z.tuple([z.number(), z.number()]),
      table({ min: bound, max: bound, above: bound, below: bound }),
    ],
    'expected a number, [lowest, highest], or a table of min, max, above and below',
  );
});

export const declaredGroupsSchema = z.lazy(() =>
  z.record(
    z.string(),
    z.union(
      [expectSchema, table({ expect: z.optional(expectSchema), points: z.optional(declaredPointsSchema) })],
      'expected a verdict, an array of them, or a table of expect and points',
    ),
  ),
);

export type GroupConfig = z.infer<typeof groupSchema>;
export type DeclaredPointsConfig = z.infer<typeof declaredPointsSchema>;
