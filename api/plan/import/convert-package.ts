// Converts a package as `import` would, but into .arbiter/ and anew after every edit.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { applyChoices } from '../../../import/choices.ts';
import { type Draft, renderConfig, solutionsOf, type Timing } from '../../../import/draft.ts';
import { originFinder, withOrigins } from '../../../import/origins.ts';
import { withDraft } from '../../../import/recognise.ts';
import { placeOnDisk, readFolder } from '../../../import/sources/folder.ts';
import type { Tree } from '../../../import/sources/tree.ts';
import { type Verification, verificationOf } from '../../../import/verification.ts';
import { filesOf, withStaged } from '../../../import/write/additions.ts';
import { placeSolutions } from '../../../import/write/place-solutions.ts';
import { linkFile } from '../../../import/write/staging.ts';
import { hashBytes, hashValue } from '../../../model/content.ts';
import type { JudgingFlags } from '../../../model/options/stored.ts';
import { shellWord } from '../../../reports/text/reproduce.ts';
import { isFile, isFolder, listFolder, makeFolder, statOf, writeFile } from '../../../runner/system/files.ts';
import { validatorFile } from '../../../runner/workspace/config/overrides.ts';
import { archiveAround } from '../../../runner/workspace/package-marks.ts';
import {
  type Conversion,
  conversionOf,
  type ConversionRecord,
  type PackageSource,
} from '../../../runner/workspace/packages.ts';
import { createStateFolder } from '../../../runner/workspace/workspace.ts';
import { Scope } from '../../scope/scope.ts';
import type { ReusableCases } from './generation.ts';
import { prepare } from './prepare.ts';

/** Raise this number when the same draft would be converted differently. */
const CONVERSION_REVISION = 4;

export interface ConvertedPackage extends PackageSource {
  /** The folder that holds a copy of each submission, under its name. */
  solutionsFolder: string;
  claims: Verification;
  /** The format's rule for the time limit, if it has one. */
  timing: Timing | undefined;
  notes: string[];
  /** The notes that a run should mention: the new ones, and those on unused validators. */
  warnings: string[];
  unusedValidators: string[];
  /** The input validators, by their path in the conversion. */
  validatorFiles: string[];
  /** From a file's path in the conversion to what the setter calls it. */
  originOf: (file: string) => string;
}

function stampOf(file: string): unknown[] {
  const stats = statOf(file);
  return [file, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
}

/** A draft may also take files from around the package, such as shared headers. */
function signatureOf(packageFiles: string[], draft: Draft): string {
  const taken = [...draft.files.values(), ...(draft.solutions?.values() ?? [])].flatMap(
    ({ origin }) => origin ?? [],
  );
  return hashValue([
    CONVERSION_REVISION,
    renderConfig(draft),
    draft.timing,
    [...new Set([...packageFiles, ...taken])].map(stampOf),
  ]);
}

async function stampsOf(files: Tree): Promise<unknown[]> {
  const stamps = [];
  for (const [name, file] of files) {
    const place = placeOnDisk(file);
    stamps.push([name, place === undefined ? hashBytes(await file.read()) : stampOf(place)]);
  }
  return stamps;
}

/** All that bears on a submission's time besides its own build, and on the cases that are generated. */
async function contextOf(draft: Draft): Promise<string> {
  const { files, config, solutions = [], generation } = draft;
  const [solver] = generation?.solvers ?? [];
  const others = solutionsOf(draft).filter((name) => name !== solver);
  const solverFiles = solver === undefined ? [] : [...solutions].filter(([name]) => !others.includes(name));
  return hashValue([
    { ...config, solutions: undefined },
    generation && [
      generation.calls,
      generation.unanswered,
      generation.answeredBy,
      solver,
      [...(generation.hashes?.byFile ?? [])],
    ],
    await stampsOf(files),
    await stampsOf(new Map(solverFiles)),
  ]);
}

function reusableIn({ generated, casesFolder }: Conversion, context: string): ReusableCases | undefined {
  const isWhole = generated?.files.every((file) => isFile(path.join(casesFolder, file)));
  return isWhole && generated?.context === context ? { ...generated, folder: casesFolder } : undefined;
}

async function convert(
  scope: Scope,
  source: string,
  draft: Draft,
  earlier: Conversion,
  sandbox: boolean | undefined,
): Promise<Omit<ConversionRecord, 'signature' | 'solutions' | 'origins'>> {
  const context = await contextOf(draft);
  const memory = { context, earlier: earlier.times, current: {} };
  createStateFolder(scope.workspace);
  makeFolder(path.dirname(earlier.recordFile));
  return withStaged(
    filesOf(draft),
    earlier,
    { signal: scope.signal, createCase: linkFile },
    async (staged) => {
      const importing = { scope, name: path.basename(source), draft, sandbox, memory, ...staged };
      const { generated } = await prepare({ ...importing, reusable: reusableIn(earlier, context) });
      scope.signal.throwIfAborted();
      const names = listFolder(staged.cases.path, () => true);
      // What `stress` has saved there is not the package's, and must outlast its edits.
      for (const name of listFolder(earlier.casesFolder, isFile))
        if (name.startsWith('stress-') && !names.includes(name))
          fs.copyFileSync(path.join(earlier.casesFolder, name), path.join(staged.cases.path, name));
      staged.solutions.replace();
      staged.cases.replace();
      // The context covers only the package's first choice of a solution for the answers.
      const isCovered = generated && [undefined, draft.generation?.solvers[0]].includes(generated.solver);
      return {
        notes: draft.notes,
        unusedValidators: draft.unusedValidators,
        times: draft.timing ? memory.current : earlier.times,
        generated: isCovered ? { ...generated, context } : undefined,
      };
    },
  );
}

/**
 * A scope that passes on only warnings, as a conversion's builds and timings are no part of the command's own
 * events.
 */
function quietScope(scope: Scope, source: string, sandbox: boolean | undefined): Scope {
  const quiet = new Scope({
    ...scope.setup,
    onPlanned: undefined,
    onOutput: undefined,
    emit(event) {
      if (event.type === 'warning') scope.emit(event);
      if (event.type === 'import-progress' && event.stage === 'timing-solutions')
        scope.warn(
          `${scope.display(source)} gives no time limit, so its submissions are timed first; --time-limit skips that`,
        );
    },
  });
  quiet.requestedJobs = scope.requestedJobs;
  if (sandbox) quiet.distrustTools([source]);
  return quiet;
}

async function update(
  scope: Scope,
  source: string,
  found: Draft,
  earlier: Conversion,
  { timeLimit, sandbox }: JudgingFlags,
): Promise<ConvertedPackage> {
  const claims = verificationOf(found.verification);
  const draft = applyChoices(
    { ...found, files: new Map([...found.files, ...claims.files]) },
    { timeLimit: found.config.time_limit ? undefined : timeLimit },
  );
  const originOf = originFinder({ ...draft, files: new Map(draft.files) }, source);
  const reword = (text: string): string => withOrigins(text, earlier.casesFolder, originOf);
  const files = isFolder(source)
    ? [...readFolder(source).keys()].map((name) => path.join(source, name))
    : [archiveAround(source) ?? source];
  const { validator } = found.config;
  const validatorFiles = validator ? [validator, ...(validator.also ?? [])].map(validatorFile) : [];
  const signature = signatureOf(files, draft);

  let record: ConversionRecord = earlier;
  if (signature !== earlier.signature || !isFolder(earlier.casesFolder)) {
    const made = await quietScope(scope, source, sandbox)
      .use((quiet) => convert(quiet, source, draft, earlier, sandbox))
      .catch((error: unknown) => {
        throw error instanceof UserError
          ? new UserError(error.code, reword(error.message), error.hint, error.option)
          : error;
      });
    const inputs = [...draft.files.keys()].filter((file) => file.endsWith('.in'));
    record = {
      ...made,
      signature,
      solutions: await placeSolutions(draft, files, earlier.solutionsFolder),
      origins: Object.fromEntries(inputs.map((file) => [file, originOf(file)])),
    };
    writeFile(earlier.recordFile, JSON.stringify(record));
  }
  const { solutions, origins, notes, unusedValidators = [] } = record;
  return {
    path: source,
    solutions,
    origins,
    solutionsFolder: earlier.solutionsFolder,
    claims,
    timing: found.timing,
    notes: notes.map(reword),
    warnings: notes
      .filter((note) => unusedValidators.includes(note) || !earlier.notes.includes(note))
      .map(reword),
    unusedValidators: unusedValidators.map(reword),
    validatorFiles,
    originOf,
  };
}

export async function convertPackage(
  scope: Scope,
  source: string,
  flags: JudgingFlags,
): Promise<ConvertedPackage> {
  if (flags.sandbox) scope.distrustTools([archiveAround(source) ?? source]);
  const earlier = conversionOf(scope.workspace, source);
  const workspace = { ...scope.workspace, casesFolder: path.dirname(earlier.casesFolder) };
  try {
    return await withDraft(source, workspace, (found) => {
      if (!found.isScored || found.config.objective) return update(scope, source, found, earlier, flags);
      throw new UserError(
        'cases',
        'it does not say whether a higher or a lower score is better',
        `Import it, as the statement says: arbiter import ${shellWord(scope.display(source))} --objective max (or min)`,
      );
    });
  } catch (error) {
    scope.signal.throwIfAborted();
    if (!(error instanceof UserError) || error.option !== undefined) throw error;
    throw new UserError('cases', `cannot use ${source}: ${error.message}`, error.hint);
  }
}
