import chalk from 'chalk';
import { isUnexpected, missedExpectation } from '../../analysis/summary.ts';
import { type Bytes, inMemory } from '../../common/bytes.ts';
import { groupBy, uniqueBy } from '../../common/collections.ts';
import { printable, printableLines, spellBlanks } from '../../common/text/printable.ts';
import { KIB } from '../../common/text/units.ts';
import { listFirst, plural } from '../../common/text/wording.ts';
import { isChecker, isInteractiveScorer } from '../../model/problem/tool-spec.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import { commandLine, reproduceCommand, solutionWords } from '../text/reproduce.ts';
import type { Screen } from './layout/screen.ts';
import { captioned, excerpt, indent, lines, paintVerdict, paragraphs } from './layout/style.ts';

const EXPLAINED = 3;
const LISTED = 10;
const LOG_LINES = 30;
const STDERR_LINES = 8;
const SANITIZER_REPORT = /^(={10,}$|AddressSanitizer:|.*: runtime error: )/m;
const DATA_LINES = 6;
/** More is read than an excerpt shows, so that the excerpt still marks the cut. */
const DATA_BYTES = 128 * KIB;
const SHORT_INPUT_BYTES = 400;
/** What `stress` has found is shown whole up to this size. */
const WHOLE = { lines: 60, bytes: 4096 };

export function caseLabel({ case: name, repeat }: Pick<ResultRecord, 'case' | 'repeat'>): string {
  return printable(name) + (repeat > 0 ? ` (repeat ${repeat})` : '');
}

/** The start of an input, an answer or an output. With `isWanted`, all of a small one. */
export function showData(bytes: Bytes, maxLines = DATA_LINES, isWanted = false): string {
  // Before `excerpt`, which would trim a no-break space away.
  const text = spellBlanks(printableLines(bytes.subarray(0, DATA_BYTES))).trimEnd();
  const isWhole = isWanted && bytes.length <= WHOLE.bytes && text.split('\n').length <= WHOLE.lines;
  return (isWhole ? text : excerpt(text, maxLines)) || chalk.dim('(empty)');
}

/** A built-in comparison shows where the two differ, and a checker only gives its opinion. */
function showsOutput({ setup, purpose }: RunRecord, { verdict }: ResultRecord): boolean {
  const { scorer } = setup.rules;
  if ((verdict !== 'WA' && verdict !== 'PE') || isInteractiveScorer(scorer)) return false;
  return purpose === 'stress' || isChecker(scorer) || scorer.kind === 'module';
}

function outputBesideAnswer(run: RunRecord, result: ResultRecord, screen: Screen): string[] {
  const shown = ['answer', 'output'].flatMap((name) => {
    const bytes = name === 'answer' && result.answer === null ? undefined : screen.read(run, result, name);
    return bytes ? [{ name, text: showData(bytes, DATA_LINES, run.purpose === 'stress') }] : [];
  });
  const isInDetail = shown.every(({ text }) => result.detail.includes(` ${text}\n`));
  return isInDetail ? [] : shown.map(({ name, text }) => captioned(name, text));
}

function evidence(run: RunRecord, result: ResultRecord, screen: Screen): string {
  const input = screen.read(run, result, 'input');
  const transcript = screen.read(run, result, 'transcript');
  // A sanitizer's report has been boiled down to the message already.
  const isBoiledDown = result.verdict === 'RE' && run.setup.build.sanitize && result.detail !== '';
  const { debug } = run.setup.flags;
  const whole =
    debug || (result.verdict === 'RE' && !isBoiledDown) ? screen.read(run, result, 'stderr') : undefined;
  const stderr = isBoiledDown
    ? whole?.subarray(0, Math.max(0, inMemory(whole).toString('latin1').search(SANITIZER_REPORT)))
    : whole;
  const isStress = run.purpose === 'stress';
  return lines([
    !!input?.length &&
      (isStress || input.length <= SHORT_INPUT_BYTES) &&
      captioned('input', showData(input, DATA_LINES, isStress)),
    ...(showsOutput(run, result) ? outputBesideAnswer(run, result, screen) : []),
    result.detail,
    !!transcript?.length && captioned('talk', excerpt(transcript, STDERR_LINES, 'end')),
    !!stderr?.length && captioned('stderr', excerpt(stderr, debug ? LOG_LINES : STDERR_LINES, 'end')),
  ]);
}

function renderFailure(
  run: RunRecord,
  label: string,
  result: ResultRecord,
  screen: Screen,
  explain: boolean,
): string {
  return lines([
    `${paintVerdict(result.verdict)} ${chalk.bold(label)} on ${chalk.bold(caseLabel(result))}: ${result.message}`,
    explain && indent(evidence(run, result, screen)),
    indent(chalk.cyan(`$ ${reproduceCommand(run, result, screen)}`)),
  ]);
}

export function renderBuildWarnings({ setup, buildLog, compiled }: RunRecord, label: string): string {
  if (!setup.flags.debug || !compiled || buildLog === '') return '';
  return lines([
    `${chalk.yellow('warning:')} from building ${chalk.bold(label)}`,
    indent(excerpt(buildLog, LOG_LINES)),
  ]);
}

export function renderFailures(run: RunRecord, label: string, screen: Screen): string {
  const failures = run.results.filter((result) => isUnexpected(result, run));
  const rerun = (...flags: string[]): string =>
    commandLine(screen, ['run', ...solutionWords(run, screen), ...flags]);
  const compileError = failures.find(({ verdict }) => verdict === 'CE');
  if (compileError) {
    return lines([
      `${paintVerdict('CE')} ${chalk.bold(label)} does not compile`,
      indent(excerpt(run.buildLog, LOG_LINES)),
      indent(chalk.cyan(`$ ${reproduceCommand(run, compileError, screen)}`)),
    ]);
  }
  // One of each verdict comes first, so that a lone crash is not lost among a thousand wrong answers.
  const listed = [
    ...new Set([...uniqueBy(failures, ({ verdict }) => verdict), ...failures.slice(0, LISTED)]),
  ].slice(0, LISTED);
  const missed = missedExpectation(run);
  return lines([
    renderBuildWarnings(run, label),
    ...listed.map((result, index) =>
      renderFailure(run, label, result, screen, index < EXPLAINED || !!run.setup.flags.debug),
    ),
    failures.length > listed.length &&
      `… and ${plural(failures.length - listed.length, 'more failure')}: ${chalk.cyan(rerun('--failed'))}`,
    missed &&
      `${chalk.red.bold('Mismatch')} ${chalk.bold(label)} is expected to get ${missed}, and no case did`,
  ]);
}

/** Remarks on results that passed or could not be checked. */
export function renderRemarks(run: RunRecord, label: string): string {
  const remarkOf = ({ verdict, message, warning }: ResultRecord): string =>
    verdict === 'UNCHECKED' ? message : warning;
  const remarks = [...groupBy(run.results.filter(remarkOf), remarkOf)].slice(0, LISTED);
  return paragraphs(
    remarks.map(([remark, results]) => {
      const where = listFirst(
        results.map((result) => caseLabel(result)),
        1,
      );
      return `${chalk.yellow('warning:')} ${label} on ${where}: ${remark}`;
    }),
  );
}
