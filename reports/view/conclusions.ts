// What a report opens with.
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { isUnexpected, missedExpectation, overallStatus } from '../../analysis/summary.ts';
import { printable } from '../../common/text/printable.ts';
import { capitalised, plural } from '../../common/text/wording.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { caveats } from '../text/comparison/caveats.ts';
import { type Conclusion, TONES } from '../text/comparison/conclusion.ts';
import { concludeGate } from '../text/comparison/gate.ts';
import {
  describeLosingRegion,
  FAILURES_NAMED,
  headline,
  nameNewFailures,
} from '../text/comparison/sentences.ts';
import { labelAmong } from '../text/labels.ts';
import { describeGroupFaults, describeMismatches } from '../text/points.ts';
import { describeLead, describeOutdated, rankingNotes } from '../text/ranking.ts';
import { headlineOfRuns } from '../text/tally.ts';
import { concludeTuning } from '../text/tuning/sentences.ts';
import { contenderOf, type ProblemReport, type Report } from './report.ts';

export function concludeComparison(comparison: Comparison, { compared, gates }: Report): Conclusion {
  const gate = gates?.find((other) => other.comparison === comparison);
  if (gate) return concludeGate(gate);
  const notes = [
    ...nameNewFailures(comparison),
    describeLosingRegion(comparison) ?? [],
    compared ? caveats(comparison, compared) : [],
  ];
  return { tone: TONES[comparison.decision], text: headline(comparison), notes: notes.flat().map(printable) };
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

function concludeRuns(runs: RunRecord[]): Conclusion {
  const { tone, opening, counts, points } = headlineOfRuns(runs);
  const faults = runs.flatMap((run) => nameFault(run, runs));
  const notes = faults.slice(0, FAILURES_NAMED);
  if (faults.length > notes.length)
    notes.push(`… and ${plural(faults.length - notes.length, 'more solution')}.`);
  notes.push(...describeGroupFaults(runs).map((fault) => `${capitalised(fault)}.`));
  if (runs.some(({ status }) => status === 'incomplete'))
    notes.push('The cases that finished are no fair sample, so no version is called better.');
  const facts = counts.map(({ text }) => text).join(', ') || 'no case ran';
  return { tone, text: `${opening}: ${facts}${points ? `; ${points}` : ''}.`, notes };
}

function leadingComparison({ comparisons: [first] }: ProblemReport, report: Report): Conclusion[] {
  return first ? [concludeComparison(first, report)] : [];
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
  return { tone: 'neutral', text: `${name}: ${text}.`, notes };
}

export function conclusionsOf(report: Report): Conclusion[] {
  const { runs, compared, gates, tuning, versions, problems } = report;
  if (runs.length === 0) {
    const text = versions ? 'No version has a finished case.' : 'Nothing has been run here yet.';
    const outdated = (versions ?? []).flatMap((own) => describeOutdated(own.outdated) ?? []).map(capitalised);
    return [{ tone: 'neutral', text, notes: outdated.length > 0 ? outdated : ['Start with: arbiter run'] }];
  }
  if (tuning) return [concludeTuning(tuning)];
  if (compared) return compared.comparisons.map((comparison) => concludeComparison(comparison, report));
  if (gates?.length) {
    const unfinished =
      overallStatus(runs) === 'unjudged' || runs.some(({ status }) => status === 'incomplete');
    const regressionsFirst = gates.toSorted((left, right) => right.reasons.length - left.reasons.length);
    return [...(unfinished ? [concludeRuns(runs)] : []), ...regressionsFirst.map(concludeGate)];
  }
  if (versions)
    return problems.flatMap((problem) => [
      concludeVersions(problem, report),
      ...leadingComparison(problem, report),
    ]);
  return [concludeRuns(runs), ...problems.flatMap((problem) => leadingComparison(problem, report))];
}
