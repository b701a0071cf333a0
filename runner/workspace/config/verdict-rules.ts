// `[[solutions."name".verdicts]]`: the verdicts that a solution may and must get, on all cases or on some.
import { UserError } from '../../../common/errors/user-error.ts';
import type { RunSetup } from '../../../model/runs/records.ts';
import { isAmong } from '../cases/patterns.ts';
import type { ProblemSetup } from '../problems.ts';
import { caseNamesOf, expectationsOf } from './groups.ts';
import type { SolutionConfig } from './schema.ts';

/** All that a solution declares. With `verdicts` and no `expect`, only those rules limit how it may fail. */
export function declarationsOf(
  settings: SolutionConfig,
  { seeds, casesFolder }: ProblemSetup,
): Pick<RunSetup, 'expect' | 'declared'> {
  if (!settings.verdicts) return expectationsOf(settings);
  const names = caseNamesOf(seeds, casesFolder);
  const verdicts = settings.verdicts.map(({ cases: patterns, ...rule }) => {
    const cases = patterns ? names.filter((name) => isAmong(name, patterns)) : names;
    if (patterns && cases.length === 0)
      throw new UserError('config', `verdicts: no case in ${casesFolder} matches ${patterns.join(' ')}`);
    return { cases, patterns, ...rule };
  });
  const { expect, declared } = expectationsOf({ ...settings, groups: settings.groups ?? {} });
  return { expect, declared: { groups: [], ...declared, verdicts } };
}
