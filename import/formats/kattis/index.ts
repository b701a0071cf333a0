// A Kattis or ICPC problem package: https://www.kattis.com/problem-package-format/
import { type Draft, joinValidators, noteOn, type Timing, unsupported } from '../../draft.ts';
import { subtree, topNames, type Tree } from '../../sources/tree.ts';
import type { Verification } from '../../verification.ts';
import type { ImportHost } from '../languages.ts';
import { readTestData } from './data.ts';
import { INI, withFolders } from './domjudge.ts';
import { declaresScore } from './expectations.ts';
import { completeData, SCRIPT } from './generators/data.ts';
import { planGeneration } from './generators/index.ts';
import { readIncluded } from './included.ts';
import { openLanguages } from './languages.ts';
import { type Metadata, readMetadata, withConstants } from './metadata.ts';
import { readStatedRules, readSubmissions, type Submissions } from './submissions.ts';
import { readValidatorTests } from './validator-tests.ts';
import { readOutputValidator, readValidators } from './validators.ts';
import { readVisualiser } from './visualiser.ts';

const USED =
  /^(data|submissions|include|generators|answer_validators|output_visualizer|input_(format_)?validators|output_validators?|problem\.yaml|domjudge-problem\.ini)$/;
const OTHER_SAMPLE_OUTPUT = /^data\/sample\/.*\.(out|ans\.statement)$/;
const HIDDEN = /(^|\/)\./;
const DASHED = /(^|\/)-/;
const VALID_NAME = /^[\w./-]+(\.c\+\+)?$/;

export function isKattisPackage(tree: Tree): boolean {
  const names = topNames(tree);
  const hasPrograms = names.some((name) => /^(submissions|output_validators?)$/.test(name));
  return tree.has('problem.yaml') || tree.has(INI) || (names.includes('data') && hasPrograms);
}

function timingOf({ isLegacy, limits }: Metadata, { lower, upper }: Submissions): Timing {
  const { ac_to_time_limit: multiplier = 2, time_limit_to_tle: margin = 1.5 } = limits.time_multipliers ?? {};
  return {
    lower,
    upper,
    multiplier: isLegacy ? (limits.time_multiplier ?? 5) : multiplier,
    margin: isLegacy ? (limits.time_safety_margin ?? 2) : margin,
    resolutionMs: 1000 * (limits.time_resolution ?? 1),
  };
}

/** The format asks only of a sample's answer that it is a valid output, and BAPCtools of all. */
function answersAsOutputs(
  tree: Tree,
  { answerIsOutput, isInteractive, passes }: Metadata,
): Verification['answersAreOutputs'] {
  if (answerIsOutput === false || isInteractive || passes) return 'none';
  if (answerIsOutput || tree.has(SCRIPT) || topNames(tree).includes('answer_validators')) return 'all';
  return [...tree.keys()].some((name) => OTHER_SAMPLE_OUTPUT.test(name)) ? 'none' : 'samples';
}

/** Drops the files whose names the format ignores. Legacy packages rely on any character being allowed. */
function withoutIgnored(source: Tree, { isLegacy }: Metadata): { tree: Tree; ignored: string[] } {
  const visible = [...source].filter(([name]) => !HIDDEN.test(name));
  const isIgnored = (name: string): boolean => DASHED.test(name) || (!isLegacy && !VALID_NAME.test(name));
  return {
    tree: new Map(visible.filter(([name]) => !isIgnored(name))),
    ignored: visible
      .map(([name]) => name)
      .filter((name) => isIgnored(name) && USED.test(name.split('/')[0] ?? '')),
  };
}

export async function draftFromKattis(original: Tree, machine: ImportHost): Promise<Draft> {
  const source = await withFolders(original);
  const metadata = await readMetadata(source);
  const { tree: present, ignored } = withoutIgnored(source, metadata);
  if (subtree(present, 'static_validator').size > 0)
    throw unsupported('static validators: static_validator/');
  const completed = await completeData(present, metadata);
  const tree = withConstants(completed.tree, metadata);
  const stated = await readStatedRules(tree);
  const data = await readTestData({ ...completed, tree }, metadata, {
    inRules: Object.values(stated.byPattern).some(declaresScore),
    inTags: [...stated.tagged.values()].some(declaresScore),
  });
  const languages = await openLanguages(tree, machine);
  const output = await readOutputValidator(tree, metadata, data, languages);
  const input = await readValidators('input', tree, data, languages);
  const answer = await readValidators('answer', tree, data, languages);
  const visualiser = await readVisualiser(tree, data, languages);
  const kind = { isLegacy: metadata.isLegacy, hasValidator: output.scorer.kind === 'kattis' };
  const submissions = await readSubmissions(tree, stated, data, kind, languages);
  const included = await readIncluded(tree, languages);
  const made = await planGeneration({ ...completed, tree }, data, metadata, submissions.accepted, languages);
  const tests = readValidatorTests(subtree(tree, 'data'), data.tests, data.cases);

  const { limits } = metadata;
  const objective = data.scoring && !data.groups ? metadata.objective : undefined;
  const omissions = [
    ...input.notes,
    ...submissions.notes,
    ...made.notes,
    ...noteOn(
      'not run, as the format has only input_validators, answer_validators and output_validator(s):',
      topNames(tree).filter(
        (name) => /^(input|output|answer)_\w*validators?$/.test(name) && !USED.test(name),
      ),
    ),
    ...noteOn('ignored, as the format does not allow the name:', ignored),
  ];
  const notes = [
    ...data.notes,
    ...omissions,
    ...made.checks.faults,
    ...languages.notes,
    ...included.notes,
    ...visualiser.notes,
  ];
  if (metadata.needsLibraries) notes.push('the libraries that problem.yaml names are not set up');
  if (objective)
    notes.push('each case is scored by itself: a failure does not void the others, as it may on the judge');
  notes.push(...noteOn('the judge takes only', metadata.languages));
  const unused = topNames(tree).filter(
    (name) => (!USED.test(name) && name !== 'reports') || (name === 'generators' && !tree.has(SCRIPT)),
  );
  notes.push(...noteOn('not needed for judging, so left out:', unused));
  return {
    origin: `a problem package (${metadata.version})`,
    config: {
      objective,
      ranking: objective && 'sum',
      time_limit: limits.time_limit && `${limits.time_limit}s`,
      // Where the package is silent, these are the format's "typical system default".
      memory_limit: `${limits.memory ?? 2048}MiB`,
      output_limit: `${limits.output ?? 8}MiB`,
      output_counts_stderr: !metadata.isLegacy || undefined,
      source_limit: `${limits.code ?? 128}KiB`,
      // A blank line at the end of a package's input is deliberate.
      raw_cases: true,
      scorer: output.scorer,
      validator: joinValidators(input.validators),
      visualiser: visualiser.config,
      groups: data.groups,
      languages: languages.toConfig(),
      solutions: Object.keys(submissions.settings).length > 0 ? submissions.settings : undefined,
    },
    isScored: objective !== undefined,
    files: new Map([data, output, input, included, visualiser, made].flatMap(({ files }) => [...files])),
    generation: made.generation,
    solutions: submissions.files,
    timing: timingOf(metadata, submissions),
    notes,
    unusedValidators: input.notes,
    verification: {
      ...made.checks,
      files: new Map([made.checks, answer, tests].flatMap(({ files }) => [...files])),
      tests: tests.tests,
      answerValidators: answer.validators,
      lacksAnswerValidator: answer.notes.length > 0,
      script: tree.has(SCRIPT) ? SCRIPT : undefined,
      answersAreOutputs: answersAsOutputs(tree, metadata),
      demandsMargins: !metadata.isLegacy,
      faults: [...made.checks.faults, ...data.strays.map((name) => `data/${name} has no input`)],
      omissions: [...omissions, ...answer.notes, ...made.checks.omissions],
    },
  };
}
