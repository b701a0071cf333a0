import fastGlob from 'fast-glob';
import { UserError } from '../../../common/errors/user-error.ts';
import { findPackages } from '../../../import/contest.ts';
import { renderVerificationJunit } from '../../../reports/export/verification-junit.ts';
import { renderVerificationPage } from '../../../reports/html/verification.ts';
import type { VerifyDocument } from '../../../reports/json/types/documents.ts';
import type { VerifiedPackageJson } from '../../../reports/json/types/verification.ts';
import { isFolder, isTaken } from '../../../runner/system/files.ts';
import { refuseOtherJudgesIn } from '../../../runner/workspace/cases/layout/other-judges.ts';
import { archiveAround, packageAround } from '../../../runner/workspace/package-marks.ts';
import type { Checked } from '../../options/index.ts';
import { readClient } from '../../queries/client.ts';
import { Scope } from '../../scope/scope.ts';
import { saveOwnReport, saveReport } from '../report/save.ts';
import { verifyPackage } from './package.ts';

/** How deep in a contest's folder another judge's files may lie. */
const MARKER_DEPTH = 3;

async function packagesAt(scope: Scope, given: string | undefined): Promise<string[]> {
  const source = given === undefined ? (packageAround(scope.cwd) ?? scope.cwd) : scope.resolve(given);
  if (archiveAround(source) !== undefined && !isTaken(source)) return [source];
  if (!isTaken(source)) throw new UserError('file', `there is no file or folder ${source}`);
  const { packages, notes } = await findPackages(source);
  for (const note of notes) scope.warn(note);
  if (packages.length > 0) return packages;
  if (isFolder(source))
    refuseOtherJudgesIn(
      source,
      fastGlob.sync('**', { cwd: source, deep: MARKER_DEPTH, suppressErrors: true }),
    );
  throw new UserError(
    'cases',
    `there is no problem package in ${given ?? 'this folder'}`,
    'Name a Kattis, ICPC, DOMjudge, Polygon or Library Checker package, or the folder of a contest.',
  );
}

/** Each package has a scope of its own, so that a contest holds only one package's programs open. */
function scopeForPackage(scope: Scope): Scope {
  const own = new Scope(scope.setup);
  own.requestedJobs = scope.requestedJobs;
  return own;
}

export async function perform(scope: Scope, options: Checked<'verify'>): Promise<VerifyDocument> {
  const sources = await packagesAt(scope, options.path);
  const packages: VerifiedPackageJson[] = [];
  for (const source of sources) {
    scope.emit({
      type: 'package-started',
      path: scope.display(source),
      done: packages.length,
      total: sources.length,
    });
    try {
      const verified = await scopeForPackage(scope).use((own) => verifyPackage(own, source, options));
      packages.push(verified);
      scope.emit({ type: 'package-verified', package: verified });
    } catch (error) {
      if (!scope.signal.aborted) throw error;
      break;
    }
  }
  const unverified = sources.slice(packages.length).map((source) => scope.display(source));
  const passed = unverified.length === 0 && packages.every(({ status }) => status !== 'fail');
  const document: VerifyDocument = { schema: 1, passed, packages, unverified };
  const { workspace } = scope;
  if (options.junit !== undefined)
    saveReport(workspace, scope.resolve(options.junit), renderVerificationJunit(document), 'junit');
  if (!options.report) return document;
  const page = renderVerificationPage(document, readClient('report').style);
  return { ...document, report: scope.display(saveOwnReport(workspace, 'verify.html', page)) };
}
