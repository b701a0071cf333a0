// problem.xml, as plain data.
import { UserError } from '../../../common/errors/user-error.ts';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { quote } from '../../../common/text/printable.ts';
import { type Element, find, findAll, parseXml } from './xml.ts';

export interface PolygonSource {
  path: string;
  /** Polygon's name for the compiler, such as `cpp.g++17`. */
  type: string;
}

export interface PolygonTest {
  /** The test's number, which becomes the case's name. */
  name: string;
  input: string;
  answer: string;
  command: string | undefined;
  /** The file in which the generator leaves the input, if not on stdout. */
  fromFile: string | undefined;
  group: string | undefined;
  points: number;
}

/** A test of the validator or of the checker, with the verdict that it should get. */
export interface ToolTest extends Pick<PolygonTest, 'name' | 'input' | 'answer' | 'group'> {
  output: string;
  verdict: string;
}

export interface TestGroup {
  name: string;
  /** Whether the group earns all its points or none. */
  isComplete: boolean;
  points: number | undefined;
  dependencies: string[];
}

export interface TaggedSolution extends PolygonSource {
  tag: string;
  groupTags: { group: string; tag: string }[];
}

export interface Descriptor {
  shortName: string | undefined;
  testset: string;
  otherTestsets: string[];
  timeMs: number | undefined;
  memoryBytes: number | undefined;
  inputFile: string | undefined;
  outputFile: string | undefined;
  runCount: number;
  pointsArePercent: boolean;
  isWellFormed: boolean;
  tests: PolygonTest[];
  groups: TestGroup[];
  executables: PolygonSource[];
  /** The resources that are compiled with solutions. Their `type` is a pattern for those solutions' types. */
  graders: PolygonSource[];
  checker: PolygonSource | undefined;
  /** Where the package holds a second copy of the checker. */
  checkerCopy: string | undefined;
  interactor: PolygonSource | undefined;
  validators: PolygonSource[];
  validatorTests: ToolTest[];
  checkerTests: ToolTest[];
  solutions: TaggedSolution[];
}

function numberOf(text: string | undefined, what: string): number | undefined {
  if (!text) return undefined;
  const value = parseDecimal(text);
  if (value !== undefined && value >= 0) return value;
  throw new UserError('import', `${what}: expected a number, got ${quote(text)}`);
}

function sourceOf(program: Element): PolygonSource[] {
  const { path, type = '' } = find(program, 'source')?.attributes ?? {};
  return path ? [{ path, type }] : [];
}

/** Fills in a pattern such as `tests/%02d.a`. */
function pathOf(pattern: string, index: number): string {
  return pattern.replace(/%(\d{0,2})d/, (_whole, width: string) =>
    String(index).padStart(Number(width), '0'),
  );
}

function readTests(testset: Element | undefined): PolygonTest[] {
  const inputs = find(testset, 'input-path-pattern')?.text || 'tests/%02d';
  const answers = find(testset, 'answer-path-pattern')?.text || `${inputs}.a`;
  return findAll(testset, 'tests/test').map(({ attributes }, index) => ({
    name: pathOf('%02d', index + 1),
    input: pathOf(inputs, index + 1),
    answer: pathOf(answers, index + 1),
    command: attributes.cmd || undefined,
    fromFile: attributes['from-file'] || undefined,
    group: attributes.group || undefined,
    points: numberOf(attributes.points, `the points of test ${index + 1}`) ?? 0,
  }));
}

function readToolTests(testset: Element | undefined, folder: string): ToolTest[] {
  const patternOf = (kind: string, ending: string): string =>
    find(testset, `${kind}-path-pattern`)?.text || `files/tests/${folder}/%02d${ending}`;
  return findAll(testset, 'tests/test').map(({ attributes: { verdict = '', group } }, index) => ({
    name: pathOf(`${folder}/%02d`, index + 1),
    input: pathOf(patternOf('input', ''), index + 1),
    output: pathOf(patternOf('output', '.o'), index + 1),
    answer: pathOf(patternOf('answer', '.a'), index + 1),
    group: group || undefined,
    verdict,
  }));
}

function readGroup(group: Element): TestGroup {
  const { name = '', points, 'points-policy': policy } = group.attributes;
  return {
    name,
    isComplete: policy === 'complete-group',
    points: numberOf(points, `the points of group ${quote(name)}`),
    dependencies: findAll(group, 'dependencies/dependency').flatMap(
      ({ attributes }) => attributes.group ?? [],
    ),
  };
}

function readGrader(resource: Element): PolygonSource[] {
  const { path, 'for-types': type = '' } = resource.attributes;
  const isForSolutions = findAll(resource, 'assets/asset').some(({ attributes }) =>
    /^solution$/i.test(attributes.name ?? ''),
  );
  return path && isForSolutions ? [{ path, type }] : [];
}

function readSolution(solution: Element): TaggedSolution[] {
  const groupTags = findAll(solution, 'extra-tags/extra-tag').flatMap(({ attributes: { group, tag } }) =>
    group && tag ? [{ group, tag }] : [],
  );
  return sourceOf(solution).map((source) => ({ ...source, tag: solution.attributes.tag ?? '', groupTags }));
}

function namedFile(name: string | undefined): string | undefined {
  return name && !/^std(in|out)$/.test(name) ? name : undefined;
}

export function readDescriptor(xml: string): Descriptor {
  const problem = find(parseXml(xml), 'problem');
  const judging = find(problem, 'judging');
  const testsets = findAll(judging, 'testset');
  const testset = testsets.find(({ attributes }) => attributes.name === 'tests') ?? testsets.at(-1);
  const tests = readTests(testset);
  if (!judging || tests.length === 0)
    throw new UserError('import', 'it lists no tests under <judging>, as those of Polygon packages do');
  const sourcesAt = (path: string): PolygonSource[] => findAll(problem, path).flatMap(sourceOf);
  const { attributes } = judging;
  return {
    shortName: problem?.attributes['short-name'] || undefined,
    testset: testset?.attributes.name ?? 'tests',
    otherTestsets: testsets.flatMap((other) => (other === testset ? [] : (other.attributes.name ?? []))),
    timeMs: numberOf(find(testset, 'time-limit')?.text, 'time-limit'),
    memoryBytes: numberOf(find(testset, 'memory-limit')?.text, 'memory-limit'),
    inputFile: namedFile(attributes['input-file']),
    outputFile: namedFile(attributes['output-file']),
    runCount: numberOf(attributes['run-count'], 'run-count') ?? 1,
    pointsArePercent: attributes['treat-points-from-checker-as-percent'] === 'true',
    isWellFormed: findAll(problem, 'properties/property').some(
      ({ attributes: { name, value } }) => name === 'tests-wellformed' && value === 'true',
    ),
    tests,
    groups: findAll(testset, 'groups/group').map(readGroup),
    executables: sourcesAt('files/executables/executable'),
    graders: findAll(problem, 'files/resources/file').flatMap(readGrader),
    checker: sourcesAt('assets/checker')[0],
    checkerCopy: find(problem, 'assets/checker/copy')?.attributes.path,
    interactor: sourcesAt('assets/interactor')[0],
    // Older packages have a single validator, with no list around it.
    validators: [...sourcesAt('assets/validators/validator'), ...sourcesAt('assets/validator')],
    validatorTests: readToolTests(
      find(problem, 'assets/validators/validator/testset') ?? find(problem, 'assets/validator/testset'),
      'validator-tests',
    ),
    checkerTests: readToolTests(find(problem, 'assets/checker/testset'), 'checker-tests'),
    solutions: findAll(problem, 'assets/solutions/solution').flatMap(readSolution),
  };
}
