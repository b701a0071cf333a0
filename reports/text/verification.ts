// What `verify` found, in the words that every kind of report uses.
import type { Check } from '../../common/checklist.ts';
import { largest } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { formatDuration } from '../../common/text/units.ts';
import { plural } from '../../common/text/wording.ts';
import type { VerifyDocument } from '../json/types/documents.ts';
import type {
  TimedSubmissionJson,
  TimeLimitJson,
  VerifiedPackageJson,
  VerifiedSubmissionJson,
} from '../json/types/verification.ts';
import { formatScore, formatTime, NONE } from './format.ts';

export const STATUS_WORDS = { pass: 'ok', warn: 'warning', fail: 'FAILED', skip: 'skipped' };
export const SUBMISSION_COLUMNS = ['Submission', 'Declared', 'Actual', 'Slowest', 'Cases run'];

/** The progress line for the start of one of a contest's packages. */
export function describeStart(
  verb: string,
  { path, done, total }: { path: string; done: number; total: number },
): string {
  return `${verb} ${path === '.' ? 'this package' : printable(path)}${total > 1 ? ` (${done + 1} of ${total})` : ''}…`;
}

export function worstOf(checks: Check[]): Check['status'] {
  return (['fail', 'warn'] as const).find((bad) => checks.some(({ status }) => status === bad)) ?? 'pass';
}

function describeTimed({ name, timeMs, stopped }: TimedSubmissionJson): string {
  return `${name}, ${stopped ? 'more than ' : ''}${formatDuration(timeMs)}`;
}

/** The limits that keep both safety factors, as a phrase. */
function describeFittingLimits({ range, slowestAccepted, fastestTooSlow }: TimeLimitJson): string {
  if (!slowestAccepted) return 'unknown';
  if (!range) return 'none';
  const from = formatDuration(range.fromMs);
  if (range.toMs === null) return `${from} or more`;
  if (fastestTooSlow?.stopped && formatDuration(range.toMs) === from) return `${from}, and perhaps more`;
  return `${from} to ${fastestTooSlow?.stopped ? 'at least ' : ''}${formatDuration(range.toMs)}`;
}

export function describeTimeLimit(limit: TimeLimitJson): string[] {
  const { limitMs, derived, timeScale, acceptedFactor, tooSlowFactor, slowestAccepted, fastestTooSlow } =
    limit;
  const wasFaster = derived && slowestAccepted && slowestAccepted.timeMs * acceptedFactor > limitMs;
  return [
    `${formatDuration(limitMs)}${derived ? ', derived here' : ''}; limits that would do: ${describeFittingLimits(limit)}`,
    ...(slowestAccepted
      ? [`slowest that must keep it (factor ${acceptedFactor}): ${describeTimed(slowestAccepted)}`]
      : ['no submission that must keep it has run as declared']),
    ...(fastestTooSlow
      ? [`fastest that must exceed it (factor ${tooSlowFactor}): ${describeTimed(fastestTooSlow)}`]
      : []),
    ...(wasFaster
      ? [`${slowestAccepted.name} was faster when the limit was derived: its time varies here`]
      : []),
    ...(timeScale === 1 ? [] : [`these are the judge's times: this machine's, divided by ${timeScale}`]),
  ];
}

/** A submission's cells under `SUBMISSION_COLUMNS`. */
export function submissionCells(
  { name, declared, actual, points, results }: VerifiedSubmissionJson,
  { cases }: VerifiedPackageJson,
): string[] {
  const first = results.find(({ verdict }) => verdict === actual && verdict !== 'AC' && verdict !== 'CE');
  const where = first ? ` on ${printable(first.case)}` : '';
  return [
    name,
    declared,
    `${actual ?? NONE}${where}${points === null ? '' : `, ${formatScore(points)} points`}`,
    formatTime(largest(results.map(({ timeMs }) => timeMs))),
    `${results.length}/${cases.length}`,
  ];
}

/** The names of a package's checks that have this status. */
export function namesWith({ checks }: VerifiedPackageJson, wanted: Check['status']): string[] {
  return [...new Set(checks.filter(({ status }) => status === wanted).map(({ name }) => name))];
}

export function concludeVerification({ packages, unverified }: VerifyDocument): string {
  const having = (wanted: Check['status']): VerifiedPackageJson[] =>
    packages.filter(({ status }) => status === wanted);
  const [failed, warned] = [having('fail'), having('warn')];
  const [only] = packages;
  if (unverified.length > 0)
    return `Interrupted: ${plural(unverified.length, 'package')} not verified, and ${failed.length} of ${packages.length} failed.`;
  if (only && packages.length === 1) {
    const name = printable(only.name);
    if (failed.length > 0) return `${name} fails on: ${namesWith(only, 'fail').join(', ')}.`;
    return `${name} passes${warned.length > 0 ? `, with warnings on: ${namesWith(only, 'warn').join(', ')}` : ''}.`;
  }
  if (failed.length > 0)
    return `${failed.length} of ${packages.length} packages failed: ${failed.map(({ name }) => printable(name)).join(', ')}.`;
  return `All ${packages.length} packages pass${warned.length > 0 ? `, ${warned.length} with warnings` : ''}.`;
}

export const CONTEST_COLUMNS = ['Package', 'Cases', 'As declared', 'Time limit', 'Would do', 'Look at'];

/** A package's cells under `CONTEST_COLUMNS`. */
export function packageCells(own: VerifiedPackageJson): string[] {
  const { name, cases, submissions, timeLimit, status } = own;
  return [
    printable(name),
    `${cases.length}`,
    `${submissions.filter((submission) => submission.status === 'pass').length}/${submissions.length}`,
    timeLimit ? formatDuration(timeLimit.limitMs) : NONE,
    timeLimit ? describeFittingLimits(timeLimit) : NONE,
    status === 'pass' ? '' : namesWith(own, status).join(', '),
  ];
}
