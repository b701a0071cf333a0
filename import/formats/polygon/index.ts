// A package from https://polygon.codeforces.com: standard, Windows or Linux.
import { inContext } from '../../../common/errors/user-error.ts';
import { MIB } from '../../../common/text/units.ts';
import { type Draft, joinValidators, noteOn, type ProblemToml, unsupported } from '../../draft.ts';
import { readText, type Tree } from '../../sources/tree.ts';
import { byCase } from '../by-case.ts';
import { type ImportHost, PackageLanguages } from '../languages.ts';
import { type Descriptor, readDescriptor } from './descriptor.ts';
import { readGroups } from './groups.ts';
import { configureLanguages } from './languages.ts';
import { withPortableFormats } from './portable.ts';
import { PolygonPrograms } from './programs.ts';
import { readSolutions } from './solutions.ts';
import { readTests } from './tests.ts';
import { readToolTests } from './tool-tests.ts';

// Archives that were converted for another judge keep Polygon's file under the first name.
const DESCRIPTORS = ['problem.xml.polygon', 'problem.xml'];
const GIVES_POINTS = /\bquitpi?\s*\(|\b_pc\s*\(|\b_points\b|["']points\b/;

export function isPolygonPackage(tree: Tree): boolean {
  return DESCRIPTORS.some((name) => tree.has(name));
}

async function readScorer(
  tree: Tree,
  descriptor: Descriptor,
  programs: PolygonPrograms,
): Promise<ProblemToml['scorer']> {
  const { checker, checkerCopy, interactor } = descriptor;
  const shipped =
    checker && !tree.has(checker.path) ? { ...checker, path: checkerCopy ?? checker.path } : checker;
  const source = shipped && (await programs.require(shipped, 'checker'));
  if (!interactor) return source === undefined ? undefined : { kind: 'testlib', source };
  return {
    kind: 'testlib',
    source: await programs.require(interactor, 'interactor'),
    interactive: true,
    checker: source,
  };
}

/** A validator never decides a solution's verdict, so one that cannot be used is only noted. */
async function readValidators(
  { validators, validatorTests, tests, testset }: Descriptor,
  programs: PolygonPrograms,
): Promise<{ validator: ProblemToml['validator']; notes: string[] }> {
  const groups = new Map([...validatorTests, ...tests].map(({ name, group }) => [name, group]));
  const { usual, overrides } = byCase([...groups.keys()], (name) => {
    const group = groups.get(name);
    return { args: ['--testset', testset, ...(group === undefined ? [] : ['--group', group])] };
  });
  const usable = [];
  const notes = [];
  for (const source of validators) {
    const obstacle = await programs.obstacleTo(source);
    if (obstacle === undefined) usable.push({ source: programs.add(source), ...usual, overrides });
    else notes.push(`the validator ${source.path} is not used: ${obstacle}`);
  }
  return { validator: joinValidators(usable), notes };
}

async function givesPoints(scorer: ProblemToml['scorer'], tools: Tree): Promise<boolean> {
  for (const source of [scorer?.source, scorer?.checker])
    if (source !== undefined && GIVES_POINTS.test(await readText(tools, source))) return true;
  return false;
}

export async function draftFromPolygon(original: Tree, machine: ImportHost): Promise<Draft> {
  const { tree, changed } = await withPortableFormats(original);
  const file = DESCRIPTORS.find((name) => tree.has(name)) ?? '';
  const xml = await readText(tree, file);
  const descriptor = inContext(file, () => readDescriptor(xml));
  const { timeMs, memoryBytes, interactor, otherTestsets, pointsArePercent } = descriptor;
  if (descriptor.runCount > 1) throw unsupported("Polygon's problems that run a solution twice (run-count)");

  const languages = new PackageLanguages(machine);
  const programs = new PolygonPrograms(tree, languages);
  const scorer = await readScorer(tree, descriptor, programs);
  const { validator, notes: unusedValidators } = await readValidators(descriptor, programs);
  const tests = await readTests(tree, descriptor, programs);
  const scoresInPart = pointsArePercent || (await givesPoints(scorer, programs.files));
  const groups = readGroups(descriptor, scoresInPart);
  const groupNames = groups?.map(({ name }) => name) ?? [];
  const solutions = await readSolutions(tree, descriptor.solutions, { groupNames, scoresInPart }, programs);
  const olderCppFlags = await configureLanguages(tree, descriptor, programs, languages);

  const toolTests = readToolTests(tree, descriptor);
  const notes = [...unusedValidators, ...solutions.notes, ...languages.notes];
  notes.push(...noteOn("Windows's %I64 is replaced by %ll in", changed));
  if (!scorer) notes.push('the package has no checker, so outputs are compared token by token');
  notes.push(...noteOn(`only the testset ${descriptor.testset} is imported, and not`, otherTestsets));
  if (tests.generation.unanswered.length > 0 && !descriptor.solutions.some(({ tag }) => tag === 'main'))
    notes.push('the package has no main solution, so the answers are those of an accepted one');
  return {
    origin: 'a Polygon package',
    name: descriptor.shortName,
    config: {
      time_limit: timeMs ? `${timeMs / 1000}s` : undefined,
      memory_limit: memoryBytes ? `${memoryBytes / MIB}MiB` : undefined,
      ...(!interactor && { input_file: descriptor.inputFile, output_file: descriptor.outputFile }),
      // A test may end in an empty line, which its validator then insists on.
      raw_cases: descriptor.isWellFormed ? undefined : true,
      scorer,
      validator,
      groups,
      languages: languages.toConfig(),
      solutions: Object.keys(solutions.settings).length > 0 ? solutions.settings : undefined,
    },
    isScored: false,
    files: new Map([...tests.files, ...programs.files]),
    solutions: solutions.files,
    generation: { ...tests.generation, solvers: solutions.solvers, olderCppFlags },
    notes,
    unusedValidators,
    verification: { ...toolTests, omissions: [...toolTests.omissions, ...solutions.notes] },
  };
}
