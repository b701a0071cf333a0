// Runs a package's submissions, and sets what each gets against what it declares.
import * as path from 'node:path';
import { objectiveOf, pointsOfRun } from '../../../analysis/objective.ts';
import { isUnexpected, missedExpectation } from '../../../analysis/summary.ts';
import type { Check } from '../../../common/checklist.ts';
import { groupBy } from '../../../common/collections.ts';
import { hasCode } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import { plural } from '../../../common/text/wording.ts';
import type { RunRecord, RunSetup } from '../../../model/runs/records.ts';
import type {
  VerifiedPackageJson,
  VerifiedSubmissionJson,
} from '../../../reports/json/types/verification.ts';
import { describeGroupFaults, describeMismatches, describeRange } from '../../../reports/text/points.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import { withoutValidators } from '../../../runner/workspace/cases/patterns.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import { ANY_VERDICT, isUnexpectedVerdict } from '../../../scorer/expectation.ts';
import { isFailure } from '../../../scorer/problem.ts';
import type { Checked } from '../../options/index.ts';
import { entriesFor } from '../../plan/entries.ts';
import { loadSolution } from '../../plan/solutions.ts';
import { openBatch } from '../../scope/batch.ts';
import { checksOf, type Subject } from './subject.ts';
import { UntilSettled } from './until-settled.ts';

/** What the package calls a solution: `wrong_answer/a.py`, or its folder if it has several files. */
export function submissionName({ converted, problem }: Subject, solution: string): string {
  const origin = converted.solutions.find(({ name }) => name === solution)?.origin;
  if (origin === undefined) return printable(solution);
  const place = problem.solutions[solution]?.whole_folder ? path.dirname(origin) : origin;
  return printable(path.relative(converted.path, place).replace(/^(submissions|solutions)\//, ''));
}

function describeDeclared({ expect, declared }: RunSetup): string {
  const [first = 'AC', ...others] = expect;
  const overall = declared?.verdicts?.filter(({ patterns }) => !patterns) ?? [];
  const demanded =
    overall.find((rule) => rule.required)?.required ?? overall.find((rule) => rule.permitted)?.permitted;
  const isFree = ANY_VERDICT.every((verdict) => !isUnexpectedVerdict(verdict, expect));
  const verdicts = first === 'AC' ? (demanded ?? (isFree ? ['any'] : [first, ...others])) : [first];
  return verdicts.join(' or ') + (declared?.points ? `, ${describeRange(declared.points)} points` : '');
}

export function mustPass({ setup }: RunRecord): boolean {
  return !setup.expect.some(isFailure);
}

function faultOf(subject: Subject, run: RunRecord): string | undefined {
  const stray = run.results.find((result) => isUnexpected(result, run));
  if (stray?.verdict === 'CE')
    return `does not compile: ${run.buildLog.split('\n').find((line) => /error/i.test(line)) ?? stray.message}`;
  if (stray) {
    const input = subject.cases.find(({ name }) => name === stray.case)?.input ?? stray.case;
    return `gets ${stray.verdict} on ${subject.nameOf(input)}: ${stray.message}`;
  }
  const missed = missedExpectation(run);
  if (!missed) return describeMismatches(run)[0];
  const passes = !run.results.some(({ verdict }) => isFailure(verdict));
  const cause = `the tests may be too weak${missed.includes('TLE') ? ', or the time limit too loose' : ''}`;
  return `is expected to get ${missed}, and ${passes ? `passes every case: ${cause}` : 'no case did'}`;
}

/** BAPCtools and DOMjudge let a submission that prints without end run on, so juries file it as too slow. */
function floodsInsteadOfTimingOut(run: RunRecord): boolean {
  const strays = run.results.filter((result) => isUnexpected(result, run));
  return (
    run.setup.expect.includes('TLE') && strays.length > 0 && strays.every(({ verdict }) => verdict === 'OLE')
  );
}

function rowOf(
  subject: Subject,
  entry: Entry,
  run: RunRecord | undefined,
  whySkipped = '',
): VerifiedSubmissionJson {
  const row = { name: submissionName(subject, entry.solution), declared: describeDeclared(entry.setup) };
  if (!run)
    return {
      ...row,
      run: null,
      actual: null,
      points: null,
      status: 'skip',
      message: whySkipped,
      results: [],
    };
  const fault = faultOf(subject, run);
  const isDoubt = floodsInsteadOfTimingOut(run);
  const objective = objectiveOf(run);
  const failures = run.results.filter(({ verdict }) => isFailure(verdict) || verdict === 'JE');
  return {
    ...row,
    run: run.id,
    actual: (failures.find((result) => isUnexpected(result, run)) ?? failures[0])?.verdict ?? 'AC',
    points: pointsOfRun(run)?.earned ?? null,
    status: fault === undefined ? 'pass' : isDoubt ? 'warn' : 'fail',
    message:
      printable(subject.reword(fault ?? '')) + (isDoubt ? ', so whether it would time out is unknown' : ''),
    results: run.results.map((result) => ({
      case: result.case,
      verdict: result.verdict,
      timeMs: objective.timeOf(result),
      message: result.verdict === 'AC' ? '' : subject.reword(result.message),
    })),
  };
}

/** The answers that every accepted submission contradicts. */
function suspectAnswers(subject: Subject, runs: RunRecord[]): string[] {
  const accepted = runs.filter((run) => mustPass(run) && run.compiled);
  const byCase = groupBy(
    accepted.flatMap(({ results }) => results),
    (result) => result.case,
  );
  return subject.cases.flatMap(({ name, answer }) => {
    const results = byCase.get(name);
    const isSuspect = results?.length === accepted.length && results.every(({ verdict }) => verdict === 'WA');
    return isSuspect && answer !== null
      ? `${subject.nameOf(answer)} may be wrong: no accepted submission agrees with it`
      : [];
  });
}

export interface Judging {
  runs: RunRecord[];
  submissions: VerifiedSubmissionJson[];
  checks: Check[];
}

export async function judgeSubmissions(subject: Subject, options: Checked<'verify'>): Promise<Judging> {
  const { scope, converted, cases } = subject;
  const { timeLimit, timeScale, sandbox, jobs } = options;
  const flags = { cases: converted.path, timeLimit, timeScale, sandbox };
  const solutions = [];
  for (const { file } of converted.solutions) {
    const solution = await loadSolution(scope, { file, named: false }, flags);
    // The inputs have been validated once already.
    solutions.push({ ...solution, problem: withoutValidators(solution.problem) });
  }
  const entries = entriesFor(scope.workspace, solutions, flags, () => cases);
  if (entries.length === 0)
    return {
      runs: [],
      submissions: [],
      checks: checksOf('submissions', { faults: ['there is none to run'] }),
    };

  const batch = await openBatch(scope, {
    purpose: 'run',
    options: { ...flags, jobs, queue: false },
    entries,
  });
  const started = await batch.addRuns(entries).catch((error: unknown) => {
    if (hasCode(error, 'build') && batch.skipped.length === entries.length) return [];
    throw error;
  });
  await batch.execute(options.all ? new RunAll(started) : new UntilSettled(started));
  scope.signal.throwIfAborted();
  batch.markComplete(started);

  const runs = batch.records();
  const submissions = entries.map((entry) => {
    const isOwn = ({ solution }: { solution: string }): boolean => solution === entry.solution;
    return rowOf(subject, entry, runs.find(isOwn), batch.skipped.find(isOwn)?.reason);
  });
  const having = (wanted: Check['status'], joint: string): string[] =>
    submissions.filter(({ status }) => status === wanted).map(({ name, message }) => name + joint + message);
  const faults = [
    ...(runs.length === 0 ? ['none can be run here'] : []),
    ...suspectAnswers(subject, runs),
    ...having('fail', ' '),
    ...describeGroupFaults(runs),
  ];
  const doubts = [
    ...having('warn', ' '),
    ...having('skip', ' is not run: '),
    ...(runs.some(mustPass) ? [] : ['no accepted one has run']),
  ];
  const checks = checksOf(
    'submissions',
    { faults, doubts },
    `${plural(having('pass', '').length, 'submission')} as declared`,
  );
  return { runs, submissions, checks };
}

/** Only a submission that has run on every case can show that one case alone rejects it. */
export function findSoleCatchers(
  { cases }: Subject,
  { submissions }: Judging,
): VerifiedPackageJson['soleCatchers'] {
  const caught = submissions.flatMap(({ name, status, results }) => {
    const [only, another] = results.filter(({ verdict }) => isFailure(verdict));
    const isSole = status === 'pass' && cases.length > 1 && results.length === cases.length && !another;
    return isSole && only ? { name, case: only.case } : [];
  });
  return [...groupBy(caught, (own) => own.case)].map(([name, own]) => ({
    case: name,
    submissions: own.map((submission) => submission.name),
  }));
}
