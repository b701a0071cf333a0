import * as path from 'node:path';
import picomatch from 'picomatch';
import { suggest } from '../../common/suggest.ts';
import { inContext, UserError } from '../../common/user-error.ts';
import { createProblem } from '../../scorer/kinds.ts';
import { displayPath, isFolder } from '../files.ts';
import { type CaseRef, type CaseSource, loadCase, seedCase } from './case.ts';
import { scanCaseFolder, toCaseRef } from './folder.ts';
import { caseName } from './layout.ts';
import { readSeeds } from './seeds.ts';
import { parseCondition } from './where.ts';

export interface CaseSelection {
  seeds?: string | undefined;
  only?: string[] | undefined;
  where?: string | undefined;
}

/** Fatal for one problem. Among several, the others go on. */
export class NoCasesError extends UserError {}

export function seedCases({ rules }: CaseSource, seeds: bigint[]): CaseRef[] {
  const problem = createProblem(rules.scorer);
  if (!problem.generate) throw new NoCasesError(`--seeds: problem ${rules.name} has no generator`);
  inContext('--seeds', () => seeds.forEach((seed) => problem.checkSeed?.(seed)));
  return seeds.map(seedCase);
}

/** An exact name selects that case alone, even if it holds a * or a [. */
export function keepOnly<T extends { name: string }>(cases: T[], patterns: string[] | undefined): T[] {
  if (!patterns?.length) return cases;
  const names = new Set(cases.map(({ name }) => name));
  const tests = patterns.map((pattern): ((name: string) => boolean) => {
    const exact = [pattern, caseName(pattern)].find((name) => names.has(name));
    if (exact !== undefined || pattern === '') return (name) => name === exact;
    const matches = picomatch(
      [pattern, `${pattern.replace(/\/$/, '')}/**`].slice(0, pattern.startsWith('!') ? 1 : 2),
      { dot: true },
    );
    return (name) => matches(name) || (!pattern.startsWith('!') && matches(path.basename(name)));
  });
  const kept = cases.filter(({ name }) => tests.some((test) => test(name)));
  if (kept.length > 0) return kept;
  throw new NoCasesError(
    `--only: no case is named ${patterns.join(' or ')}`,
    suggest(patterns[0] ?? '', [...names], 'cases'),
  );
}

export function keepWhere(cases: CaseRef[], source: CaseSource, where: string | undefined): CaseRef[] {
  if (where === undefined) return cases;
  const condition = inContext('--where', () => parseCondition(where));
  const known = new Set<string>();
  const kept = cases.filter((ref) => {
    const { features, fault } = loadCase(ref, source);
    for (const name of Object.keys(features)) known.add(name);
    // A faulty case stays in, to be reported.
    return fault !== undefined || condition.holds(features);
  });
  const unknown = condition.names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new NoCasesError(
      `--where: the cases of ${source.rules.name} have no feature "${unknown}"`,
      suggest(unknown, [...known], 'features') ??
        'Name the numbers that start the input in problem.toml: features = ["N", "M"]',
    );
  }
  if (kept.length === 0) throw new NoCasesError(`--where: no case of ${source.rules.name} has ${where}`);
  return kept;
}

function folderCases(
  { rules, casesFolder }: CaseSource,
  only: string[] | undefined,
  warn: (message: string) => void,
): CaseRef[] {
  const found = isFolder(casesFolder) ? scanCaseFolder(casesFolder, warn) : [];
  if (found.length > 0) return keepOnly(found, only).map((paired) => toCaseRef(casesFolder, paired));
  throw new NoCasesError(
    `there are no cases in ${displayPath(casesFolder)}`,
    createProblem(rules.scorer).generate
      ? 'Generate some with --seeds 1..10.'
      : 'Name inputs like 1.in and their answers like 1.out.',
  );
}

export function selectCases(
  source: CaseSource,
  { seeds, only, where }: CaseSelection,
  warn: (message: string) => void,
): CaseRef[] {
  const cases =
    seeds === undefined
      ? folderCases(source, only, warn)
      : keepOnly(
          seedCases(
            source,
            inContext('--seeds', () => readSeeds(seeds)),
          ),
          only,
        );
  return keepWhere(cases, source, where);
}
