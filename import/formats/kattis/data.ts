// data/: the cases, with their settings and how they are scored.
import { UserError } from '../../../common/errors/user-error.ts';
import { detectLayout } from '../../../runner/workspace/cases/layout/index.ts';
import type { GroupConfig } from '../../../runner/workspace/config/group-schema.ts';
import { noteOn, unsupported } from '../../draft.ts';
import { subtree, topNames, type Tree } from '../../sources/tree.ts';
import { casesUnder } from '../by-case.ts';
import { asGradedByDomjudge } from './domjudge.ts';
import type { Metadata } from './metadata.ts';
import { checkPassFailGraders, scoringOfGraders } from './scoring/grader.ts';
import type { PackageScoring } from './scoring/groups.ts';
import { scoringOfTestGroups } from './scoring/test-groups.ts';
import { type AllSettings, type GroupSettings, readSettings } from './settings.ts';

const JUDGED = /^(sample|secret)\//;
const GENERATE = "If the package's own generators make them, run those first.";

export interface TestData {
  files: Tree;
  cases: string[];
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
  tree: Tree,
  metadata: Metadata,
  declared: DeclaredScores,
): Promise<TestData> {
  const data = subtree(tree, 'data');
  const attached = [...data.keys()].find((name) => JUDGED.test(name) && name.includes('.files/'));
  if (attached !== undefined) throw unsupported(`files for submissions to read: data/${attached}`);
  const settings = await readSettings(tree);
  settings.set('.', { ...metadata.grading, ...settings.get('.') });
  const all = [...data.keys()]
    .flatMap((name) => (JUDGED.test(name) && /^(.*)\.in$/s.exec(name)?.[1]) || [])
    .toSorted();
  if (all.length === 0)
    throw new UserError('import', 'the package has no cases in data/sample or data/secret', GENERATE);

  const scoring = readScoring(all, settings, metadata, declared);
  const groups = scoring && groupsOf(scoring, metadata, declared.inRules || declared.inTags);
  const cases = scoring && !groups && !scoring.countsSamples ? casesUnder('secret', all) : all;
  const notes = cases.length < all.length ? ['the samples count for no score, so they are left out'] : [];
  if (casesUnder('secret', all).length === 0)
    notes.push(
      `data/secret has no cases, so only the samples are judged${metadata.objective ? ', and earn no points' : ''}; arbiter does not run the package's generators`,
    );

  const names = new Set(cases.flatMap((name) => [`${name}.in`, `${name}.ans`]));
  const files = new Map([...data].filter(([name]) => names.has(name)));
  const found = new Set(detectLayout([...files.keys()]).cases.map(({ input }) => input));
  const lost = cases.find((name) => !found.has(`${name}.in`));
  if (lost !== undefined) throw unsupported(`the case name data/${lost}.in`, 'Rename it and its answer.');
  const unanswered = cases.filter((name) => !files.has(`${name}.ans`)).map((name) => `${name}.in`);
  notes.push(...noteOn('no .ans file for', unanswered));
  const others = topNames(data).filter((name) => !data.has(name) && !JUDGED.test(`${name}/`));
  notes.push(...noteOn('left out of data/:', others));
  return { files, cases, settings, scoring, groups, notes };
}
