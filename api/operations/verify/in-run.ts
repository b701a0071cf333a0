// The part of the verification that costs a `run` of a whole package next to nothing.
import { UserError } from '../../../common/errors/user-error.ts';
import { listFirst } from '../../../common/text/wording.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import { shellWord } from '../../../reports/text/reproduce.ts';
import type { ConvertedPackage } from '../../plan/import/convert-package.ts';
import type { Scope } from '../../scope/scope.ts';
import { Subject } from './subject.ts';
import { findNarrowPasses } from './time-limit.ts';
import { runDeclaredTests } from './validator-tests.ts';
import { Validators } from './validators.ts';

const FAULTS_NAMED = 3;

/** Refuses a package whose validators fail its own tests. Returns a function that warns of a tight time limit. */
export async function checkPackage(
  scope: Scope,
  converted: ConvertedPackage,
): Promise<(runs: RunRecord[]) => Promise<void>> {
  const subject = new Subject(scope, converted);
  if (converted.claims.tests.length > 0) {
    const { faults, doubts } = await runDeclaredTests(subject, new Validators(subject));
    for (const doubt of doubts) scope.warn(doubt);
    const hint = `For all that is wrong with the package: arbiter verify ${shellWord(scope.display(converted.path))}`;
    if (faults.length > 0) throw new UserError('cases', listFirst(faults, FAULTS_NAMED), hint);
  }
  return async (runs) => {
    for (const breach of await findNarrowPasses(subject, runs)) scope.warn(breach);
  };
}
