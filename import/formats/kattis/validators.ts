import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { kattisKind } from '../../../scorer/replies/kattis.ts';
import { listSome, type ProblemToml, unsupported, type Validator } from '../../draft.ts';
import { placedIn, subtree, type Tree } from '../../sources/tree.ts';
import { byCase } from '../by-case.ts';
import type { PackageLanguages } from '../languages.ts';
import type { TestData } from './data.ts';
import type { Metadata } from './metadata.ts';
import { programNames, readTool } from './programs.ts';
import { flagsFor, type GroupSettings, inherited } from './settings.ts';

const TOLERANCES = new Map<string, ('abs_tolerance' | 'rel_tolerance')[]>([
  ['float_absolute_tolerance', ['abs_tolerance']],
  ['float_relative_tolerance', ['rel_tolerance']],
  ['float_tolerance', ['abs_tolerance', 'rel_tolerance']],
]);

const VALID = 42;
const DESCRIPTIONS = new Map([
  ['.ctd', ['checktestdata']],
  ['.viva', ['viva', '{input}']],
]);

type Scorers = NonNullable<ProblemToml['scorer']>;
type Scorer = Omit<Scorers, 'overrides'>;

function defaultValidator(flags: string[]): Scorer {
  const scorer: Scorer = { kind: 'tokens', case_sensitive: flags.includes('case_sensitive') };
  if (flags.includes('space_change_sensitive')) scorer.space_sensitive = true;
  const rest = flags.filter((flag) => flag !== 'case_sensitive' && flag !== 'space_change_sensitive');
  for (let flag = rest.shift(); flag !== undefined; flag = rest.shift()) {
    const [keys, value] = [TOLERANCES.get(flag), parseDecimal(rest.shift() ?? '')];
    if (!keys) throw unsupported(`the validator flag ${flag}`);
    if (value === undefined || value < 0)
      throw new UserError('import', `the validator flag ${flag} needs a number`);
    for (const key of keys) scorer[key] = value;
  }
  return scorer;
}

/** The legacy folder holds programs. The current folder is the program, though drafts nested one inside. */
function findOutputValidator(tree: Tree): { home: string; source: string } {
  const home = subtree(tree, 'output_validator').size > 0 ? 'output_validator' : 'output_validators';
  const folder = subtree(tree, home);
  const names = programNames(folder);
  if (home === 'output_validator' && names.some((name) => folder.has(name))) return { home, source: home };
  if (names.length > 1) throw unsupported(`several output validators: ${listSome(names)}`);
  if (names.length === 0)
    throw new UserError('import', 'the problem needs an output validator, and the package has none');
  return { home, source: `${home}/${names[0]}` };
}

export async function readOutputValidator(
  tree: Tree,
  metadata: Metadata,
  { cases: judged, tests, settings, scoring }: TestData,
  languages: PackageLanguages,
): Promise<{ scorer: Scorers; files: Tree }> {
  const { hasOwnValidator, isInteractive, writesScores, passes, limits } = metadata;
  const cases = [...tests, ...judged];
  const flagsOf = (name: string, validator: string): string[] => {
    const own = inherited(name, settings);
    return [
      ...metadata.validatorFlags,
      ...flagsFor(own.output_validator_args ?? own.output_validator_flags, validator),
    ];
  };
  if (!hasOwnValidator && !isInteractive && !writesScores && !passes) {
    const { usual, overrides } = byCase(cases, (name) => defaultValidator(flagsOf(name, 'default')));
    return { scorer: { ...usual, overrides }, files: new Map() };
  }
  const { home, source } = findOutputValidator(tree);
  const tool = await readTool(tree, source, languages);
  if (typeof tool === 'string') throw unsupported(`${tool}: ${source}`);
  // An override inherits what it leaves out, so a key is given for all cases or for none.
  const hasScores = judged.some((name) => scoring?.acceptScoreOf(name) !== undefined);
  const hasFlags = cases.some((name) => flagsOf(name, path.basename(source)).length > 0);
  const { usual, overrides } = byCase(cases, (name) => ({
    args: hasFlags ? [...kattisKind.standardArguments, ...flagsOf(name, path.basename(source))] : undefined,
    accept_score: hasScores ? (scoring?.acceptScoreOf(name) ?? 1) : undefined,
  }));
  return {
    scorer: {
      kind: 'kattis',
      ...tool,
      ...usual,
      interactive: isInteractive || undefined,
      passes,
      time_limit: `${limits.validation_time ?? 60}s`,
      overrides,
    },
    files: placedIn(`tools/${home}`, subtree(tree, home)),
  };
}

/** Where the validators of inputs and of answers lie, and the arguments that they get. */
const FORMAT_VALIDATORS = {
  input: {
    homes: ['input_validators', 'input_format_validators'],
    argsOf: (own: GroupSettings, name: string): string[] =>
      flagsFor(own.input_validator_args ?? own.input_validator_flags, name),
  },
  answer: {
    homes: ['answer_validators'],
    argsOf: (own: GroupSettings, name: string): string[] => [
      '{input}',
      ...flagsFor(own.answer_validator_args, name),
    ],
  },
};

async function readValidator(
  kind: keyof typeof FORMAT_VALIDATORS,
  tree: Tree,
  source: string,
  { cases, tests, settings }: TestData,
  languages: PackageLanguages,
): Promise<Validator | string> {
  // Checktestdata and VIVA accept with 0 or with 42, depending on their build.
  const [program, ...args] = DESCRIPTIONS.get(path.extname(source)) ?? [];
  if (program !== undefined) {
    if (!languages.isOnPath(program)) return `${program} is not on PATH`;
    return { command: [program, `tools/${source}`, ...args] };
  }

  const tool = await readTool(tree, source, languages);
  if (typeof tool === 'string') return tool;
  const { usual, overrides } = byCase([...tests, ...cases], (name) => ({
    args: FORMAT_VALIDATORS[kind].argsOf(inherited(name, settings), path.basename(source)),
  }));
  return { ...tool, args: usual.args.length > 0 ? usual.args : undefined, valid_exit_code: VALID, overrides };
}

/** These validators never decide a solution's verdict, so one that cannot be used is only noted. */
export async function readValidators(
  kind: keyof typeof FORMAT_VALIDATORS,
  tree: Tree,
  data: TestData,
  languages: PackageLanguages,
): Promise<{ validators: Validator[]; files: Tree; notes: string[] }> {
  const validators: Validator[] = [];
  const files: Tree = new Map();
  const notes = [];
  for (const home of FORMAT_VALIDATORS[kind].homes) {
    const folder = subtree(tree, home);
    const before = validators.length;
    for (const name of programNames(folder)) {
      const validator = await readValidator(kind, tree, `${home}/${name}`, data, languages);
      if (typeof validator === 'string')
        notes.push(`the ${kind} validator ${name} is not used: ${validator}`);
      else validators.push(validator);
    }
    if (validators.length > before)
      for (const entry of placedIn(`tools/${home}`, folder)) files.set(...entry);
  }
  return { validators, files, notes };
}
