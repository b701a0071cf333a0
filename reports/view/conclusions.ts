// What a report opens with.
import { regressionReasons } from '../../analysis/checks/regression.ts';
import { type Comparison, relabel, showsAnything } from '../../analysis/comparison/comparison.ts';
import type { Findings, TuneFindings } from '../../analysis/findings.ts';
import { isUnexpected, missedExpectation, overallStatus } from '../../analysis/summary.ts';
import { uniqueBy } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { capitalised, plural } from '../../common/text/wording.ts';
import { contenderKey } from '../../model/identity.ts';
import type { Purpose, RunRecord } from '../../model/runs/records.ts';
import { caveats } from '../text/comparison/caveats.ts';
import { type Conclusion, TONES } from '../text/comparison/conclusion.ts';
import { concludeGate } from '../text/comparison/gate.ts';
import {
  describeLosingRegion,
  FAILURES_NAMED,
  headline,
  nameNewFailures,
  sideNotCompiled,
} from '../text/comparison/sentences.ts';
import { labelAmong } from '../text/labels.ts';
import { describeGroupFaults, describeMismatches } from '../text/points.ts';
import { describeLead, describeOutdated, rankingNotes } from '../text/ranking.ts';
import { headlineOfRuns } from '../text/tally.ts';
import { concludeTuning } from '../text/tuning/sentences.ts';
import { contenderOf, type ProblemReport, type Report } from './report.ts';

/** The history keeps these commands' cases, but not what they came to. */
const NOT_THE_ANSWER: Partial<Record<Purpose, string>> = {
  best: 'These are only the cases that the race added. The ranking of all versions has its answer.',
  validate: 'These are only the cases. Whether it is safe to submit rests on other checks too.',
};

type Context = Pick<Findings, 'compared' | 'gates'>;

export function concludeComparison(comparison: Comparison, { compared, gates }: Context): Conclusion {
  const gate = gates?.find((other) => other.comparison === comparison);
  if (gate) return concludeGate(gate);
  const { decision, pairs } = comparison;
  const text = headline(comparison);
  // A version that does not compile is no worse or better by any amount, so nothing else is said of it.
  if (sideNotCompiled(comparison)) return { tone: 'bad', text, notes: [] };
  const notes = [
    ...nameNewFailures(comparison),
    describeLosingRegion(comparison) ?? [],
    compared ? caveats(comparison, compared) : [],
  ]
    .flat()
    .map(printable);
  if (!compared?.runs.some(({ status }) => status === 'incomplete'))
    return { tone: TONES[decision], text, notes };
  const stopped = `The comparison was stopped after ${plural(pairs.length, 'case')}.`;
  const goOn = 'The same comparison takes up from the pairs that are finished.';
  return { tone: 'open', text: stopped, notes: [`So far: ${text}`, ...nameNewFailures(comparison), goOn] };
}

function nameFault(run: RunRecord, runs: RunRecord[]): string[] {
  const label = `${printable(run.problem)}/${labelAmong(run, runs)}`;
  const [first, ...others] = run.results.filter((result) => isUnexpected(result, run));
  const missed = missedExpectation(run);
  if (!first && missed) return [`${label} is expected to get ${missed}, and no case did.`];
  if (!first) return describeMismatches(run).map((mismatch) => `${label} ${mismatch}.`);
  if (first.verdict === 'CE') return [`${label} does not compile.`];
  const more = others.length > 0 ? `, and ${plural(others.length, 'more failure')}` : '';
  return [`${label}: ${first.verdict} on ${printable(first.case)}${more}.`];
}

function concludeRuns(runs: RunRecord[], hasRegressed = false): Conclusion {
  const { tone, opening, counts, points } = headlineOfRuns(runs);
  const faults = runs.flatMap((run) => nameFault(run, runs));
  const notes = faults.slice(0, FAILURES_NAMED);
  if (faults.length > notes.length)
    notes.push(`… and ${plural(faults.length - notes.length, 'more solution')}.`);
  notes.push(...describeGroupFaults(runs).map((fault) => `${capitalised(fault)}.`));
  if (runs.some(({ status }) => status === 'incomplete'))
    notes.push('The cases that finished are no fair sample, so no version is called better.');
  const facts = counts.map(({ text }) => text).join(', ') || 'no case ran';
  const figures = `${facts}${points ? `; ${points}` : ''}.`;
  return hasRegressed && tone === 'good'
    ? { tone: 'neutral', text: `No case failed: ${figures}`, notes }
    : { tone, text: `${opening}: ${figures}`, notes };
}

function isRegression(step: Comparison): boolean {
  return regressionReasons(step).length > 0;
}

/** `steps` set the runs against the versions before. A regression comes first, even if every case has passed. */
export function concludeRunsAndSteps(runs: RunRecord[], steps: Comparison[]): Conclusion[] {
  const said = steps.filter((step) => showsAnything(step) && !sideNotCompiled(step));
  const regressions = said.filter(isRegression).map((step): Conclusion => {
    const { text, notes } = concludeComparison(step, {});
    return { tone: 'bad', text, notes: ['That is a regression.', ...notes] };
  });
  const others = said.filter((step) => !isRegression(step)).map((step) => concludeComparison(step, {}));
  const tally = concludeRuns(runs, regressions.length > 0);
  return [...(tally.tone === 'neutral' ? [...regressions, tally] : [tally, ...regressions]), ...others];
}

function leadingComparison({ comparisons: [first] }: ProblemReport, report: Report): Conclusion[] {
  return first ? [concludeComparison(first, report)] : [];
}

/** Each of the problem's runs against the version before it. */
function stepsOf({ trends, contenders }: ProblemReport): Comparison[] {
  const own = contenders.filter(({ isReference, run }) => !isReference && run.status === 'complete');
  return own.flatMap(({ run }) => {
    const step = trends.flat().find((point) => point.run.id === run.id)?.step;
    const base = contenders.find((other) => step && contenderKey(other.run) === contenderKey(step.base.run));
    return step ? relabel(step, base?.run ?? { revision: versionId(step.base.run.version) }, run) : [];
  });
}

function concludeVersions(problem: ProblemReport, { versions = [] }: Report): Conclusion {
  const { measure, rows, cases } = problem.ranking;
  const name = printable(problem.name);
  const notes = rankingNotes(
    problem.ranking,
    versions.find((own) => own.problem === problem.name)?.outdated ?? [],
  );
  const [top, second] = rows;
  if (!top) return { tone: 'open', text: `${name}: no version has a finished case.`, notes };
  const stored = plural(rows.length, 'stored version');
  const clean = rows.filter(({ passed }) => passed === cases).length;
  const text =
    measure === 'passed' || rows.every(({ passed }) => passed === 0)
      ? `${clean} of ${stored} passed all of ${plural(cases, 'case')}`
      : `${problem.contenders[contenderOf(problem, top.run)]?.label} ${second?.rank === 1 ? 'ties for' : 'ranks'} first of ${stored}, with ${describeLead(top, problem.ranking)}`;
  return { tone: problem.ranking.rivals.length > 0 ? 'open' : 'neutral', text: `${name}: ${text}.`, notes };
}

/** What a command that has an answer of its own came to. Undefined for one that only ran cases. */
export function concludeCommand(
  findings: Findings & Pick<TuneFindings, 'applied'>,
): Conclusion[] | undefined {
  const { runs, compared, gates, tuning } = findings;
  if (tuning) return [concludeTuning(tuning, findings.applied)];
  if (compared) return compared.comparisons.map((comparison) => concludeComparison(comparison, findings));
  if (!gates?.length) return undefined;
  const unfinished = overallStatus(runs) === 'unjudged' || runs.some(({ status }) => status === 'incomplete');
  const regressionsFirst = gates.toSorted((left, right) => right.reasons.length - left.reasons.length);
  return [...(unfinished ? [concludeRuns(runs)] : []), ...regressionsFirst.map(concludeGate)];
}

export function conclusionsOf(report: Report): Conclusion[] {
  const { runs, versions, problems } = report;
  if (runs.length === 0) {
    const text = versions ? 'No version has a finished case.' : 'Nothing has been run here yet.';
    const outdated = (versions ?? []).flatMap((own) => describeOutdated(own.outdated) ?? []).map(capitalised);
    return [{ tone: 'neutral', text, notes: outdated.length > 0 ? outdated : ['Start with: arbiter run'] }];
  }
  if (versions)
    return problems.flatMap((problem) => [
      concludeVersions(problem, report),
      ...leadingComparison(problem, report),
    ]);
  const reminder = runs[0] && NOT_THE_ANSWER[runs[0].purpose];
  if (reminder) {
    const { tone, text, notes } = concludeRuns(runs);
    return [{ tone: tone === 'good' ? 'neutral' : tone, text, notes: [...notes, reminder] }];
  }
  const regressions = problems.flatMap(stepsOf).filter(isRegression);
  return (
    concludeCommand(report) ??
    uniqueBy(
      [
        ...concludeRunsAndSteps(runs, regressions),
        ...problems.flatMap((problem) => leadingComparison(problem, report)),
      ],
      ({ text }) => text,
    )
  );
}
