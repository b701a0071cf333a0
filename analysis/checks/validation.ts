// Turns what `validate` ran into one answer, with its reasons.
import type { Check } from '../../common/checklist.ts';
import { groupBy } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { formatBytes, formatDuration, KIB } from '../../common/text/units.ts';
import { listFirst, plural } from '../../common/text/wording.ts';
import { isSelfReported, judgesTimeLimit } from '../../model/problem/rules.ts';
import { FAILS_WITH_BLANK_LINES } from '../../model/runs/outcome.ts';
import { paramSettings } from '../../model/runs/params.ts';
import type { BriefResult, ResultRecord, RunHeader, RunRecord } from '../../model/runs/records.ts';
import { objectiveOf, pointsOfRun } from '../objective.ts';

/** The share of a limit above which `validate` warns, as a contest's machine may be slower than this one. */
export const CLOSE_TO_LIMIT = 0.8;
const SELF_REPORTED =
  'unchecked: the solution reports its own, so the judge may reject an output that passes here';

export interface EarlierFailure {
  run: RunHeader;
  results: BriefResult[];
}

/** The clock by which a solution stops itself. Undefined if it does a fixed amount of work. */
export type Deadline = 'wall' | 'cpu' | undefined;

export interface ValidationFacts {
  sourceBytes: number;
  sourceLimitBytes: number;
  run: RunRecord;
  /** The run with sanitizers, or the reason why there is none. */
  sanitized: RunRecord | string;
  canGenerate: boolean;
  /** Whether the user narrowed down the cases. */
  isPartial: boolean;
  /** The judge's own time limit, this machine's time scale, and whether the solution runs until a deadline. */
  judgesTime: { limitMs: number; scale: number | undefined; deadline: Deadline };
  /** The best run before this one, and the environment variables that its source reads. */
  best: { run: RunHeader; reads(name: string): boolean } | undefined;
  /** The confirmed winner of this version's tuning, if its marked values are not yet in the source. */
  unapplied: RunHeader | undefined;
  /** The settings, from problem.toml or the stored run, that the source reads and has no mark for. */
  unwrittenParams: string[];
  /** The runs in which this version has failed before, the newest first. */
  earlierFailures: EarlierFailure[];
  /** A message that another version is, or could be, better. */
  standing: string | undefined;
}

function check(name: string, status: Check['status'], message: string): Check {
  return { name, status, message };
}

function checkSize({ sourceBytes, sourceLimitBytes }: ValidationFacts): Check {
  const message = `${formatBytes(sourceBytes)}; the limit is ${formatBytes(sourceLimitBytes)} (source_limit)`;
  return check('source size', sourceBytes > sourceLimitBytes ? 'fail' : 'pass', message);
}

function checkBuild({ run }: ValidationFacts): Check {
  const name = 'builds alone';
  const compileError = run.results.find(({ verdict }) => verdict === 'CE');
  if (!compileError) return check(name, 'pass', run.toolchain);
  return check(name, 'fail', compileError.message);
}

function caseNames(results: BriefResult[]): string[] {
  return results.map((result) => printable(result.case));
}

function describeFailures(failures: BriefResult[]): string {
  const groups = [...groupBy(failures, ({ verdict }) => verdict)];
  return groups.map(([verdict, own]) => `${verdict} on ${listFirst(caseNames(own), 1)}`).join('; ');
}

function checkCases(name: string, results: ResultRecord[], whyNone: string): Check {
  if (results.length === 0) return check(name, 'skip', whyNone);
  const failures = results.filter(({ verdict }) => verdict !== 'AC');
  if (failures.length === 0) return check(name, 'pass', `${plural(results.length, 'case')} passed`);
  const unchecked = failures.some(({ verdict }) => verdict === 'UNCHECKED')
    ? ' (with no answer, nothing shows that it is right)'
    : '';
  return check(name, 'fail', describeFailures(failures) + unchecked);
}

function checkSanitizers({ sanitized }: ValidationFacts): Check {
  const name = 'sanitizers';
  if (typeof sanitized === 'string') return check(name, 'skip', sanitized);
  const [first] = sanitized.results;
  if (first?.verdict === 'CE')
    return check(name, 'warn', `not checked, as it does not build with them: ${first.message}`);
  const fault = sanitized.results.find(({ verdict }) => ['RE', 'WA', 'PE', 'OLE'].includes(verdict));
  if (fault) return check(name, 'fail', `${fault.verdict} on ${printable(fault.case)}: ${fault.message}`);
  const cutShort = sanitized.results.filter(({ verdict }) => verdict === 'TLE' || verdict === 'MLE');
  if (cutShort.length > 0)
    return check(name, 'warn', `no fault found, but not all could finish: ${describeFailures(cutShort)}`);
  return check(name, 'pass', `clean on ${plural(sanitized.results.length, 'case')}`);
}

function checkHeadroom(
  name: string,
  results: ResultRecord[],
  used: (result: ResultRecord) => number,
  limit: number,
  format: (value: number) => string,
): Check {
  const worst = results.reduce<ResultRecord | undefined>(
    (most, result) => (used(result) > (most ? used(most) : 0) ? result : most),
    undefined,
  );
  if (!worst) return check(name, results.length > 0 ? 'warn' : 'skip', 'not measured');
  const share = used(worst) / limit;
  const usage = `${format(used(worst))} of ${format(limit)} on ${printable(worst.case)}`;
  if (share > 1) return check(name, 'fail', `${usage}: over the limit`);
  const message = `${usage}: ${Math.floor((1 - share) * 100)}% headroom`;
  return share < CLOSE_TO_LIMIT
    ? check(name, 'pass', message)
    : check(name, 'warn', `${message}, which is close to the limit`);
}

function checkTime({ run, judgesTime: { limitMs, scale, deadline } }: ValidationFacts): Check {
  // On an idle judge, a solution that watches the wall clock gets all of that time as CPU time.
  const timeOf = (result: ResultRecord): number =>
    Math.max(
      objectiveOf(run).timeOf(result) / (deadline ? 1 : (scale ?? 1)),
      deadline === 'wall' ? result.wallMs : 0,
    );
  const made = checkHeadroom('time', run.results, timeOf, limitMs, formatDuration);
  if ((scale ?? deadline) === undefined || made.status === 'skip') return made;
  const basis = deadline
    ? 'It runs until a deadline, so it takes as long on the judge'
    : `That is the judge's time: the time here divided by the scale of ${scale}, which is rough`;
  return { ...made, message: `${made.message}. ${basis}` };
}

function checkParameters({ best, unapplied, judgesTime, unwrittenParams }: ValidationFacts): Check {
  const name = 'parameters';
  const advice = 'The contest sets no parameters: write the values into the source.';
  if (unapplied) {
    const values = paramSettings(unapplied.params).filter((setting) =>
      unapplied.setup.written?.names.includes(setting.split('=', 1)[0] ?? ''),
    );
    return check(
      name,
      'warn',
      printable(
        `a tuning confirmed ${values.join(' ')}, which this file does not have yet: arbiter tune --apply --run ${unapplied.id}`,
      ),
    );
  }
  if (best) {
    const needed = Object.entries(best.run.params).filter(([param]) => best.reads(param));
    const timeMs = judgesTimeLimit(best.run.setup.rules.limits);
    if (timeMs !== judgesTime.limitMs && best.reads('ARBITER_TIME_LIMIT_MS'))
      needed.push(['ARBITER_TIME_LIMIT_MS', `${timeMs}`]);
    const settings = printable(needed.map((setting) => setting.join('=')).join(' '));
    if (settings)
      return check(name, 'warn', `the best recorded run (${best.run.id}) had ${settings}. ${advice}`);
  }
  if (unwrittenParams.length > 0)
    return check(name, 'warn', `it runs here with ${printable(unwrittenParams.join(' '))}. ${advice}`);
  return check(name, 'pass', 'ran with none, and with no ARBITER_* variable');
}

/** Reports earlier failures, which a later pass does not clear. One on another problem's cases is only a warning. */
function checkEarlierFailures({ earlierFailures, run: own }: ValidationFacts): Check | undefined {
  const ofProblem = earlierFailures.filter(
    ({ run }) => run.problem === own.problem || run.purpose === 'stress',
  );
  const failures = ofProblem.length > 0 ? ofProblem : earlierFailures;
  const [latest] = failures;
  if (!latest) return undefined;
  const { id, problem } = latest.run;
  const what = `in run ${id}, this version got ${describeFailures(latest.results)}`;
  if (ofProblem.length === 0)
    return check('history', 'warn', `${what} of ${printable(problem)}, which was not tried here`);
  const others = failures.slice(1).map(({ run }) => `${run.id}`);
  const also =
    others.length > 0
      ? `, and it failed in ${others.length === 1 ? 'run' : 'runs'} ${listFirst(others, 5)} too`
      : '';
  const remedy = `arbiter forget ${id}${others.length > 0 ? ', and likewise each other run' : ''}`;
  return check('history', 'fail', `${what}${also}.\nIf the solution was not to blame: ${remedy}`);
}

function checkBlankLines({ results }: RunRecord): Check | undefined {
  const cases = caseNames(results.filter(({ warning }) => warning === FAILS_WITH_BLANK_LINES));
  if (cases.length === 0) return undefined;
  return check('blank lines', 'warn', `on ${listFirst(cases, 3)}, ${FAILS_WITH_BLANK_LINES}`);
}

/** Warns of missing points, as every case may be AC and some with only a partial score. */
function checkPoints(run: RunRecord): Check | undefined {
  const points = pointsOfRun(run);
  if (!points) return undefined;
  const { earned, max } = points;
  const message = max === null ? `${earned}` : `${earned} of ${max}`;
  return check('points', earned < (max ?? 0) ? 'warn' : 'pass', message);
}

export function validationChecks(facts: ValidationFacts): Check[] {
  const { run, canGenerate, isPartial } = facts;
  const build = checkBuild(facts);
  if (build.status === 'fail') return [checkSize(facts), build];
  const { memoryBytes } = run.setup.rules.limits;
  const ofOrigin = (wanted: ResultRecord['origin']): ResultRecord[] =>
    run.results.filter(({ origin }) => origin === wanted);
  const whyNone =
    run.status === 'incomplete'
      ? 'not reached'
      : isPartial
        ? 'none chosen'
        : canGenerate
          ? 'all are among the cases already'
          : 'this problem has no generator';
  return [
    checkSize(facts),
    build,
    checkCases('cases', ofOrigin('file'), 'none from a folder'),
    checkCases('generated cases', ofOrigin('seed'), whyNone),
    checkCases('extreme cases', ofOrigin('inline'), whyNone),
    isPartial ? check('coverage', 'warn', 'only the chosen cases were tried') : undefined,
    isSelfReported(run.setup.rules) ? check('scores', 'warn', SELF_REPORTED) : undefined,
    checkBlankLines(run),
    checkEarlierFailures(facts),
    checkPoints(run),
    checkSanitizers(facts),
    checkTime(facts),
    checkHeadroom('memory', run.results, ({ memoryKiB }) => (memoryKiB ?? 0) * KIB, memoryBytes, formatBytes),
    checkParameters(facts),
    facts.standing === undefined ? undefined : check('ranking', 'warn', facts.standing),
  ].filter((made) => made !== undefined);
}
