// From `[[groups]]` to groups that list their cases, and from a solution's settings to what it declares.
import { groupBy, sum } from '../../../common/collections.ts';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { suggest } from '../../../common/text/suggest.ts';
import type { Group, PointsRange } from '../../../model/problem/groups.ts';
import type { RunSetup } from '../../../model/runs/records.ts';
import { ANY_VERDICT } from '../../../scorer/expectation.ts';
import { isFolder } from '../../system/files.ts';
import { seedCase } from '../cases/case.ts';
import { scanCaseFolder } from '../cases/folder.ts';
import { isAmong, isExclusion, matcherOf } from '../cases/patterns.ts';
import { DEFAULT_SEEDS } from '../cases/seeds.ts';
import type { DeclaredPointsConfig, GroupConfig } from './group-schema.ts';
import type { ProblemConfig, SolutionConfig } from './schema.ts';

function checkKnown(name: string, configs: GroupConfig[]): void {
  const names = configs.map((config) => config.name);
  if (!names.includes(name))
    throw new UserError('config', `there is no group "${name}"`, suggest(name, names, 'groups'));
}

function allRequiredBy(config: GroupConfig, configs: GroupConfig[]): string[] {
  const required = new Set(config.requires);
  // A set's iterator also visits what is added meanwhile, so this is the transitive closure.
  for (const name of required)
    for (const further of configs.find((other) => other.name === name)?.requires ?? []) required.add(further);
  return [...required];
}

function checkKeys(
  { cases, points, case_points: casePoints, ...config }: GroupConfig,
  aggregate: string,
): void {
  const faults: [unknown, string][] = [
    [!cases && Object.keys(casePoints ?? {}).length === 0, 'it needs `cases`'],
    [casePoints && aggregate !== 'sum', '`case_points` goes with aggregate = "sum"'],
    [casePoints && points !== undefined, 'give either `points` or `case_points`'],
    [config.reject_points && aggregate === 'all', '`reject_points` does not go with aggregate = "all"'],
    [
      config.full_score === 'points' && aggregate === 'all' && points === undefined,
      'aggregate = "all" needs `points`',
    ],
  ];
  const fault = faults.find(([isFaulty]) => isFaulty)?.[1];
  if (fault !== undefined) throw new UserError('config', fault);
}

function describeGroup(config: GroupConfig, configs: GroupConfig[], names: string[]): Group {
  const { cases: patterns = [], full_score: fullScore = 1 } = config;
  const aggregate = config.aggregate ?? (config.case_points ? 'sum' : 'all');
  checkKeys(config, aggregate);
  for (const name of config.requires ?? []) inContext('requires', () => checkKnown(name, configs));

  const worths = config.case_points && new Map(Object.entries(config.case_points));
  const cases = names.filter((name) => isAmong(name, patterns) || worths?.has(name));
  const idle = patterns.filter((pattern) => !isExclusion(pattern) && !names.some(matcherOf(pattern)));
  const unmatched = [...idle, ...[...(worths?.keys() ?? [])].filter((name) => !cases.includes(name))];
  return {
    name: config.name,
    cases,
    unmatched: cases.length === 0 && unmatched.length === 0 ? [patterns.join(' ')] : unmatched,
    points: worths ? sum([...worths.values()]) : (config.points ?? (fullScore === 'points' ? null : 0)),
    aggregate,
    casePoints: worths && cases.map((name) => worths.get(name) ?? 0),
    fullScore,
    rejectPoints: config.reject_points ?? 0,
    stopsAtFailure: config.stop_at_failure ?? false,
    requires: allRequiredBy(config, configs),
  };
}

/** The names of the cases that a plain `run` takes, ordered by character as Kattis orders them. */
export function caseNamesOf(seeds: bigint[] | null | undefined, folder: string): string[] {
  // Warnings about stray files are left to the run itself.
  const found = isFolder(folder) ? scanCaseFolder(folder, () => undefined) : [];
  const cases = found.length > 0 ? found : (seeds ?? DEFAULT_SEEDS).map((seed) => seedCase(seed));
  return cases.map(({ name }) => name).toSorted();
}

function checkDeclarations({ solutions = {}, groups = [] }: ProblemConfig): void {
  for (const [solution, settings] of Object.entries(solutions)) {
    inContext(`solutions."${solution}"`, () => {
      const declared = expectationsOf(settings).declared;
      if (declared && groups.length === 0)
        throw new UserError('config', '`points` and `groups` need a problem with [[groups]]');
      for (const { name } of declared?.groups ?? []) checkKnown(name, groups);
    });
  }
}

/** Resolves a problem's `[[groups]]`, and checks what its solutions declare. Undefined if it has no groups. */
export function describeGroups(config: ProblemConfig, folder: string): Group[] | undefined {
  checkDeclarations(config);
  const { groups: configs = [], objective, ranking, rank_invalid: rankInvalid } = config;
  if (configs.length === 0) return undefined;
  if (objective === 'min' || ranking === 'relative' || rankInvalid)
    throw new UserError(
      'config',
      'a problem with [[groups]] is ranked by its points, and more is better',
      'Leave out objective, ranking and rank_invalid.',
    );
  const withDefaults = configs.map((own) => ({ full_score: config.scorer?.full_score, ...own }));
  return resolveGroups(withDefaults, caseNamesOf(config.generator?.seeds, folder));
}

/** `names` are those of all the problem's cases, in order. */
export function resolveGroups(configs: GroupConfig[], names: string[]): Group[] {
  const twice = [...groupBy(configs, ({ name }) => name)].find(([, namesakes]) => namesakes.length > 1);
  if (twice) throw new UserError('config', `groups: two are called "${twice[0]}"`);
  return configs.map((own) => inContext(`group "${own.name}"`, () => describeGroup(own, configs, names)));
}

function toRange(points: DeclaredPointsConfig | undefined): PointsRange | undefined {
  if (typeof points === 'number') return { min: points, max: points };
  if (!Array.isArray(points)) return points;
  if (points[0] > points[1]) throw new UserError('config', 'points: the lowest comes first');
  return { min: points[0], max: points[1] };
}

/** A solution that declares its points or its groups, and no `expect`, may fail cases in any way. */
export function expectationsOf(settings: SolutionConfig): Pick<RunSetup, 'expect' | 'declared'> {
  const { expect, points, groups } = settings;
  if (points === undefined && groups === undefined) return { expect: [expect ?? []].flat() };
  const ofGroups = Object.entries(groups ?? {}).map(([name, given]) => {
    const own = typeof given === 'string' || Array.isArray(given) ? { expect: given } : given;
    return { name, expect: own.expect && [own.expect].flat(), points: toRange(own.points) };
  });
  return { expect: [expect ?? ANY_VERDICT].flat(), declared: { points: toRange(points), groups: ofGroups } };
}
