// All the checks of one package.
import * as path from 'node:path';
import type { Check } from '../../../common/checklist.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { shortenPaths } from '../../../common/text/paths.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import type { VerifiedPackageJson } from '../../../reports/json/types/verification.ts';
import { worstOf } from '../../../reports/text/verification.ts';
import { LaunchError } from '../../../runner/process/launcher.ts';
import { ARCHIVE } from '../../../runner/workspace/package-marks.ts';
import type { Checked } from '../../options/index.ts';
import { openConversion } from '../../plan/packages.ts';
import type { Scope } from '../../scope/scope.ts';
import { checkAnswers, checkInputs, findDuplicates } from './cases.ts';
import { checkGenerators } from './generators.ts';
import { checkOf, checksOf, Subject } from './subject.ts';
import { findSoleCatchers, judgeSubmissions } from './submissions.ts';
import { checkTimeLimit } from './time-limit.ts';
import { checkValidators } from './validator-tests.ts';
import { Validators } from './validators.ts';

/** Runs a part of the verification. If a file or a program of the package stops it, that is a fault, and the rest goes on. */
async function attempted(
  name: string,
  reword: (message: string) => string,
  work: () => Promise<Check[]>,
): Promise<Check[]> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError || error instanceof LaunchError)) throw error;
    const hint = error instanceof UserError && error.hint ? [error.hint] : [];
    return checkOf(name, 'fail', reword([error.message, ...hint].join('\n')).split('\n'));
  }
}

async function runChecks(
  subject: Subject,
  options: Checked<'verify'>,
  found: VerifiedPackageJson,
): Promise<void> {
  const { claims, notes, unusedValidators } = subject.converted;
  const add = async (name: string, work: () => Promise<Check[]>): Promise<void> => {
    subject.scope.emit({ type: 'package-checking', check: name });
    found.checks.push(...(await attempted(name, (message) => subject.reword(message), work)));
  };
  const doubts = [...unusedValidators, ...claims.omissions].map((note) => subject.reword(note));
  found.checks.push(...checksOf('package', { faults: claims.faults, doubts }));
  found.cases = subject.cases.map(({ name }) => name);
  found.notes = notes.map((note) => subject.reword(note));

  const validators = new Validators(subject);
  await add('inputs', () => checkInputs(subject, validators));
  await add('answers', () => checkAnswers(subject, validators));
  await add('validators', () => checkValidators(subject, validators));
  await add('generators', () => checkGenerators(subject));
  const runs: RunRecord[] = [];
  await add('submissions', async () => {
    const judging = await judgeSubmissions(subject, options);
    runs.push(...judging.runs);
    found.submissions = judging.submissions;
    found.soleCatchers = findSoleCatchers(subject, judging);
    return judging.checks;
  });
  await add('time limit', async () => {
    const { timeLimit, checks } = await checkTimeLimit(subject, runs, options.sandbox);
    found.timeLimit = timeLimit;
    return checks;
  });

  const duplicates = findDuplicates(subject);
  found.duplicates = duplicates.map((same) => same.map(({ name }) => name));
  const same = found.duplicates.map((names) => `${names.join(' and ')} have the same input`);
  const sole = found.soleCatchers.map((own) => `only ${own.case} rejects ${own.submissions.join(', ')}`);
  found.checks.push(...checkOf('duplicates', 'warn', same), ...checkOf('key cases', 'pass', sole));
}

export async function verifyPackage(
  scope: Scope,
  source: string,
  options: Checked<'verify'>,
): Promise<VerifiedPackageJson> {
  const found: VerifiedPackageJson = {
    name: path.basename(source).replace(ARCHIVE, ''),
    path: scope.display(source),
    status: 'pass',
    checks: [],
    cases: [],
    submissions: [],
    timeLimit: null,
    duplicates: [],
    soleCatchers: [],
    notes: [],
  };
  const stopped = await attempted(
    'package',
    (message) => shortenPaths(scope.cwd, message),
    async () => {
      await runChecks(
        new Subject(scope, await openConversion(scope, source, options, () => undefined)),
        options,
        found,
      );
      return [];
    },
  );
  scope.signal.throwIfAborted();
  const checks = [...found.checks, ...stopped].map((check): Check =>
    options.strict && check.status === 'warn' ? { ...check, status: 'fail' } : check,
  );
  return { ...found, checks, status: worstOf(checks) };
}
