import { summarise } from '../../analysis/summary.ts';
import { inMemory } from '../../common/bytes.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { RECEIVED, STANDARD_ARTEFACTS } from '../../model/problem/kept-files.ts';
import { isInteractiveScorer, passesOf } from '../../model/problem/tool-spec.ts';
import type { Artefact } from '../../reports/json/types/documents.ts';
import { readStored } from '../../runner/history/results/read-files.ts';
import { testerMakesInput } from '../../runner/workspace/cases/tools.ts';
import type { Checked } from '../options/index.ts';
import { Scope } from '../scope/scope.ts';
import { chosenRuns, findCase } from './stored/find-results.ts';
import { cleanedAway, RunPictures } from './stored/pictures.ts';

/** Reads from the last run that has the case, if there are several. */
export async function perform(scope: Scope, options: Checked<'history.artefact'>): Promise<Artefact> {
  const name = options.artefact;
  const runs = await (options.case === undefined
    ? chosenRuns(scope, options)
    : findCase(scope, options.case, options));
  const run = runs.at(-1);
  const [only, another] = run ? summarise(run).cases.values() : [];
  if (!run || !only || another)
    throw new UserError(
      'history',
      '--print needs a case',
      `For example: arbiter show ${only?.name ?? '1'} --print ${name}`,
    );
  const known = [...STANDARD_ARTEFACTS, ...(run.setup.rules.keepFiles ?? [])];
  if (!known.includes(name))
    throw new UserError(
      'invalid-value',
      `run ${run.id} keeps nothing named "${name}"`,
      `It has ${known.join(', ')}. keep_files in problem.toml adds a solution's files.`,
    );
  if (name === 'answer' && only.shown.answer === null)
    throw new UserError('history', `case ${only.name} has no answer file`);
  const isMadeByTester =
    name === 'input' && only.shown.origin === 'seed' && testerMakesInput(run.setup.rules);
  const bytes =
    name === 'picture'
      ? await new RunPictures(scope, run).pictureOf(only.shown)
      : readStored(scope.history, run, only.shown, isMadeByTester ? RECEIVED : name);
  const { scorer } = run.setup.rules;
  // A case that was played by hand has one all the same.
  if (name === 'transcript' && !bytes?.length && !isInteractiveScorer(scorer) && passesOf(scorer) === 1)
    throw new UserError('history', `case ${only.name} has no transcript: its problem is not interactive`);
  if (isMadeByTester && !bytes?.length)
    throw new UserError(
      'history',
      `run ${run.id} has not kept what the tester sent on ${only.name}`,
      'Run the case again.',
    );
  if (!bytes) throw cleanedAway(run, name);
  if (runs.length > 1 && name !== 'input' && name !== 'answer')
    scope.warn(
      `this is the ${name} of ${run.solution} (run ${run.id}); choose another with --solution or --run`,
    );
  return { run: run.id, solution: run.solution, case: only.name, bytes: inMemory(bytes) };
}
