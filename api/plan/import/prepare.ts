// Tries a problem that is being imported, while its folders are still hidden.
import * as path from 'node:path';
import { shortenPaths } from '../../../common/text/paths.ts';
import { type Draft, joinValidators, renderConfig, type Validator } from '../../../import/draft.ts';
import { deriveTimeLimit } from '../../../import/time-limit.ts';
import { tryTools } from '../../../import/try/tools.ts';
import { validatorFault } from '../../../import/try/validator.ts';
import type { StagedProblem } from '../../../import/write/additions.ts';
import { writeFile } from '../../../runner/system/files.ts';
import { scanCaseFolder } from '../../../runner/workspace/cases/folder.ts';
import { validatorName } from '../../../runner/workspace/config/overrides.ts';
import type { Generated } from '../../../runner/workspace/packages.ts';
import { loadProblem, type ProblemSetup } from '../../../runner/workspace/problems.ts';
import { Scope } from '../../scope/scope.ts';
import { generateMissingCases, type ReusableCases } from './generation.ts';
import { BatchStopwatch, type TimingMemory } from './timing.ts';

interface StagedImport extends StagedProblem {
  scope: Scope;
  name: string;
  draft: Draft;
  /** Submissions are timed in the sandbox. */
  sandbox?: boolean | undefined;
  memory?: TimingMemory;
  reusable?: ReusableCases | undefined;
}

/** Only ever replaces the problem.toml that this command has just written. */
function saveConfig({ scope, cases, draft }: StagedImport): void {
  writeFile(path.join(cases.path, 'problem.toml'), shortenPaths(scope.workspace.root, renderConfig(draft)));
}

async function buildTools(importing: StagedImport): Promise<void> {
  const { scope, name, draft, cases } = importing;
  scope.emit({ type: 'import-progress', stage: 'building-tools' });
  const { host, toolbox } = await scope.localMachine();
  const load = (): ProblemSetup => loadProblem(scope.workspace, name, cases.path);
  const notes = [];
  const { also = [], ...first } = draft.config.validator ?? {};
  const [working, kept]: [Validator[], Validator[]] = [[], []];
  for (const validator of draft.config.validator ? [first, ...also] : []) {
    draft.config.validator = validator;
    saveConfig(importing);
    const fault = await validatorFault(load, { host, toolbox }, scope.signal);
    if (!fault?.lacksTool) kept.push(validator);
    if (!fault) {
      working.push(validator);
      continue;
    }
    const effect = fault.lacksTool ? 'is not used' : 'stops every run until it is mended or removed';
    const note = cases.asPublished(
      `the input validator ${validatorName(validator)} ${effect}: ${fault.message}`,
    );
    notes.push(note);
    if (fault.lacksTool) (draft.unusedValidators ??= []).push(note);
  }
  draft.config.validator = joinValidators(working);
  saveConfig(importing);
  const toolNotes = await tryTools(load(), draft, { host, toolbox }, scope.signal);
  draft.config.validator = joinValidators(kept);
  draft.notes.push(...notes, ...toolNotes.map((note) => cases.asPublished(note)));
}

/** Generates the cases, tries the tools and derives the time limit, while the problem's folders are still hidden. */
export async function prepare(
  importing: StagedImport,
): Promise<{ count: number; generated: Generated | undefined }> {
  const { scope, name, draft, cases, solutions } = importing;
  const warn = (message: string): void => scope.warn(solutions.asPublished(cases.asPublished(message)));
  const generated = await generateMissingCases(importing, () => saveConfig(importing));
  const count = scanCaseFolder(cases.path, warn).length + (draft.seeds?.length ?? 0);
  const { scorer, validator } = draft.config;
  if (scorer?.source ?? scorer?.command ?? validator) await buildTools(importing);
  if (draft.timing) {
    const problem = loadProblem(scope.workspace, name, cases.path);
    const stopwatch = new BatchStopwatch(scope, { ...importing, problem, folder: solutions.path, warn });
    const { timeLimit, notes } = await deriveTimeLimit(draft.timing, stopwatch);
    if (timeLimit !== undefined)
      Object.assign(draft.config, { time_limit: timeLimit, derived_time_limit: timeLimit });
    draft.notes.unshift(...notes);
  }
  saveConfig(importing);
  return { count, generated };
}
