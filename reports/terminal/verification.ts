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
import { paragraphs } from './layout/style.ts';
import { headed } from './layout/table.ts';

function renderPackage(own: VerifiedPackageJson): string {
  const rows = own.submissions.map((submission) => [mark(submission), ...submissionCells(submission, own)]);
  return paragraphs([
    chalk.bold.underline(printable(own.name)),
    rows.length > 0 && headed(['', ...SUBMISSION_COLUMNS], rows, 'llllr'),
    renderChecks(own.checks),
  ]);
}

export function renderVerification(document: VerifyDocument): string {
  const { packages, passed } = document;
  const rows = packages.map((own) => [mark(own), ...packageCells(own)]);
  return paragraphs([
    ...packages.map(renderPackage),
    packages.length > 1 && headed(['', ...CONTEST_COLUMNS], rows, 'llrrrl'),
    (passed ? chalk.green : chalk.red).bold(concludeVerification(document)),
  ]);
}
