// data/: the cases, with their settings and how they are scored.
import { UserError } from '../../../common/errors/user-error.ts';
import { detectLayout } from '../../../runner/workspace/cases/layout/index.ts';
import type { GroupConfig } from '../../../runner/workspace/config/group-schema.ts';
import { noteOn, unsupported } from '../../draft.ts';
import { subtree, topNames, type Tree } from '../../sources/tree.ts';
import { casesUnder } from '../by-case.ts';
import { asGradedByDomjudge } from './domjudge.ts';
import type { CompletedData } from './generators/data.ts';
import type { Metadata } from './metadata.ts';
import { checkPassFailGraders, scoringOfGraders } from './scoring/grader.ts';
import type { PackageScoring } from './scoring/groups.ts';
import { scoringOfTestGroups } from './scoring/test-groups.ts';
import { type AllSettings, type GroupSettings, readSettings } from './settings.ts';
import { isValidatorTest } from './validator-tests.ts';

const JUDGED = /^(sample|secret)\//;
const GENERATE = 'If generators make them, run those first, or describe them in generators/generators.yaml.';

export interface TestData {
  files: Tree;
  cases: string[];
  /** The names of the validators' tests. */
  tests: string[];
  /** The answers that have no input. */
  strays: string[];
  settings: AllSettings;
  /** How the cases are scored. Undefined for a pass/fail problem, and for one with only samples. */
  scoring: PackageScoring | undefined;
  /** The scoring as groups. Also undefined where an objective expresses the scoring. */
  groups: GroupConfig[] | undefined;
  notes: string[];
}

/** Where the package declares scores for its submissions. Checking those needs groups. */
interface DeclaredScores {
  inRules: boolean;
  /** Whether tags declare scores. Only DOMjudge reads those, so such a package is written for its way of grading. */
  inTags: boolean;
}

function readScoring(
  cases: string[],
  settings: AllSettings,
  { objective, isLegacy, hasOwnValidator, writesScores }: Metadata,
  { inTags }: DeclaredScores,
): PackageScoring | undefined {
  if (!objective) checkPassFailGraders(settings);
  if (!objective || casesUnder('secret', cases).length === 0) return undefined;
  const states = (test: (own: GroupSettings) => unknown): boolean => [...settings.values()].some(test);
  // Some packages name one version, and are scored in the way of another.
  const usesGraders = states((own) => own.grader_flags ?? own.accept_score ?? own.range);
  if (!usesGraders && (!isLegacy || states((own) => own.max_score ?? own.score_aggregation)))
    return scoringOfTestGroups(cases, settings, hasOwnValidator);
  if (!inTags) return scoringOfGraders(cases, settings, isLegacy ? writesScores : hasOwnValidator);
  const givesScores = writesScores || (hasOwnValidator && !states((own) => own.accept_score));
  return scoringOfGraders(cases, asGradedByDomjudge(settings, cases, givesScores), givesScores);
}

function groupsOf(
  scoring: PackageScoring,
  { objective }: Metadata,
  declaresScores: boolean,
): GroupConfig[] | undefined {
  if (objective === 'max')
    return scoring.isPlainSum && !scoring.isBounded && !declaresScores ? undefined : scoring.groups;
  if (scoring.isPlainSum) return undefined;
  throw unsupported("score aggregation: objective min with anything but the sum of the validator's scores");
}

export async function readTestData(
  { tree, cases: planned }: CompletedData,
  metadata: Metadata,
  declared: DeclaredScores,
): Promise<TestData> {
  const data = subtree(tree, 'data');
  const attached = [...data.keys()].find((name) => JUDGED.test(name) && name.includes('.files/'));
  if (attached !== undefined) throw unsupported(`files for submissions to read: data/${attached}`);
  const generated = new Set(planned.map(({ name }) => name));
  const settings = await readSettings(tree, generated);
  settings.set('.', { ...metadata.grading, ...settings.get('.') });
  const shipped = [...data.keys()].flatMap((name) => /^(.*)\.in$/s.exec(name)?.[1] ?? []);
  const inputs = new Set([...shipped, ...generated].toSorted());
  const all = [...inputs].filter((name) => JUDGED.test(name));
  if (all.length === 0)
    throw new UserError('import', 'the package has no cases in data/sample or data/secret', GENERATE);

  const ofCases = new Map([...settings].filter(([name]) => !isValidatorTest(`${name}/`)));
  const scoring = readScoring(all, ofCases, metadata, declared);
  const groups = scoring && groupsOf(scoring, metadata, declared.inRules || declared.inTags);
  const cases = scoring && !groups && !scoring.countsSamples ? casesUnder('secret', all) : all;
  const notes = cases.length < all.length ? ['the samples count for no score, so they are left out'] : [];
  if (casesUnder('secret', all).length === 0)
    notes.push(
      `data/secret has no cases, so only the samples are judged${metadata.objective ? ', and earn no points' : ''}`,
    );

  const names = new Set(cases.flatMap((name) => [`${name}.in`, `${name}.ans`]));
  const files = new Map([...data].filter(([name]) => names.has(name)));
  const found = new Set(detectLayout([...names]).cases.map(({ input }) => input));
  const lost = cases.find((name) => !found.has(`${name}.in`));
  if (lost !== undefined) throw unsupported(`the case name data/${lost}.in`, 'Rename it and its answer.');
  const unanswered = cases
    .filter((name) => !files.has(`${name}.ans`) && !generated.has(name))
    .map((name) => `${name}.in`);
  notes.push(...noteOn('no .ans file for', unanswered));
  const others = topNames(data).filter(
    (name) => !data.has(name) && !JUDGED.test(`${name}/`) && !isValidatorTest(`${name}/`),
  );
  notes.push(...noteOn('left out of data/:', others));
  const strays = [...data.keys()].filter(
    (name) => name.startsWith('secret/') && name.endsWith('.ans') && !inputs.has(name.slice(0, -4)),
  );
  return {
    files,
    cases,
    tests: [...inputs].filter(isValidatorTest),
    strays,
    settings,
    scoring,
    groups,
    notes,
  };
}
