import chalk from 'chalk';
import { printable } from '../../common/text/printable.ts';
import type { VerifyDocument } from '../json/types/documents.ts';
import type { VerifiedPackageJson } from '../json/types/verification.ts';
import {
  concludeVerification,
  CONTEST_COLUMNS,
  packageCells,
  SUBMISSION_COLUMNS,
  submissionCells,
} from '../text/verification.ts';
import { mark, renderChecks } from './checks.ts';
import type { Screen } from './layout/screen.ts';
import { paragraphs } from './layout/style.ts';
import { headed } from './layout/table.ts';

export function renderPackage(own: VerifiedPackageJson): string {
  const rows = own.submissions.map((submission) => [mark(submission), ...submissionCells(submission, own)]);
  return paragraphs([
    chalk.bold.underline(printable(own.name)),
    rows.length > 0 && headed(['', ...SUBMISSION_COLUMNS], rows, 'llllr'),
    renderChecks(own.checks),
  ]);
}

function renderFaults(own: VerifiedPackageJson): string | false {
  const checks = own.checks.filter(({ status }) => status === 'fail');
  return checks.length > 0 && renderPackage({ ...own, submissions: [], checks });
}

/** What follows the packages, which are printed as each is verified unless the command is quiet. */
export function renderVerification(document: VerifyDocument, { isQuiet }: Pick<Screen, 'isQuiet'>): string {
  const { packages, passed } = document;
  const rows = packages.map((own) => [mark(own), ...packageCells(own)]);
  return paragraphs([
    ...(isQuiet ? packages.map(renderFaults) : []),
    !isQuiet && packages.length > 1 && headed(['', ...CONTEST_COLUMNS], rows, 'llrrrl'),
    (passed ? chalk.green : chalk.red).bold(concludeVerification(document)),
  ]);
}
