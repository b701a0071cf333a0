// What generators.yaml leaves to be made, and what it says of the cases that the package ships.
import { UserError } from '../../../../common/errors/user-error.ts';
import type { Generation } from '../../../generate/plan.ts';
import type { Tree } from '../../../sources/tree.ts';
import type { Verification } from '../../../verification.ts';
import type { PackageLanguages } from '../../languages.ts';
import type { TestData } from '../data.ts';
import type { Metadata } from '../metadata.ts';
import { placeOfTest } from '../validator-tests.ts';
import type { CompletedData } from './data.ts';
import { callsFor, GeneratorPrograms, solversFor } from './plan.ts';

export interface PlannedGeneration {
  generation: Generation | undefined;
  /** The programs that the generation runs. */
  files: Tree;
  notes: string[];
  checks: Pick<Verification, 'files' | 'faults' | 'omissions' | 'regenerated' | 'patterns' | 'repeats'>;
}

/** `solvers` are the accepted submissions. */
export async function planGeneration(
  { tree, cases: all, generators, faults }: CompletedData,
  { cases: judgedNames, tests }: TestData,
  { isInteractive, passes }: Metadata,
  solvers: string[],
  languages: PackageLanguages,
): Promise<PlannedGeneration> {
  const [isJudged, isTest] = [new Set(judgedNames), new Set(tests)];
  const placeOf = (name: string): string => (isTest.has(name) ? placeOfTest(name) : name);
  const cases = all.filter(({ name }) => isJudged.has(name) || isTest.has(name));
  const programs = new GeneratorPrograms(tree, generators, languages);
  const missing = cases.filter(({ needsInput }) => needsInput);
  const {
    calls,
    obstacles: [obstacle],
  } = await callsFor(missing, programs, placeOf);
  if (obstacle !== undefined) throw new UserError('import', obstacle);

  // An interactive or multi-pass problem has no one output, so its answers are empty.
  const hasOutput = !isInteractive && !passes;
  const open = cases.filter(({ name, needsAnswer }) => needsAnswer && isJudged.has(name));
  const solved = open.filter(({ solution }) => solution !== null);
  const { answeredBy, obstacles } = hasOutput
    ? await solversFor(solved, programs)
    : { answeredBy: [{ program: null, cases: open.map(({ name }) => name) }], obstacles: [] };
  const unanswered = (hasOutput ? solved : open).map(({ name }) => name);
  const files = new Map(programs.files);

  const shipped = cases.filter(
    (rule) => !rule.needsInput && rule.generate && !rule.copy && !rule.files.has('in'),
  );
  const again = await callsFor(shipped, programs, placeOf);
  return {
    generation: calls.length + unanswered.length > 0 ? { calls, unanswered, answeredBy, solvers } : undefined,
    files,
    notes: obstacles.map((reason) => `${reason}, so an accepted submission writes the answers`),
    checks: {
      files: programs.files,
      faults,
      omissions: again.obstacles,
      regenerated: again.calls,
      patterns: cases.flatMap(({ name, patterns }) =>
        Object.entries(patterns).flatMap(([extension, own]) =>
          own.map((pattern) => ({ file: `${placeOf(name)}.${extension}`, pattern })),
        ),
      ),
      repeats: cases.filter(({ isRepeat }) => isRepeat).map(({ name }) => name),
    },
  };
}
