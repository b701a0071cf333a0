// What a finished operation came to, in the terminal's and the report's own sentences.
import type {
  BestFindings,
  Findings,
  RunFindings,
  RunProgress,
  StressFindings,
  ValidateFindings,
} from '../../analysis/findings.ts';
import { printableLines } from '../../common/text/printable.ts';
import { KIB } from '../../common/text/units.ts';
import { versionId } from '../../common/text/version-id.ts';
import { type Conclusion, TONES } from '../text/comparison/conclusion.ts';
import { headline } from '../text/comparison/sentences.ts';
import { concludeLead, describeRaceEnd } from '../text/race.ts';
import { versionLabel } from '../text/ranking.ts';
import { againstOtherBest, describeStanding } from '../text/standing.ts';
import { clip } from '../text/stored-text.ts';
import { concludeStress } from '../text/stress.ts';
import { goOrNoGo } from '../text/validation.ts';
import { concludeCommand, concludeRunsAndSteps } from '../view/conclusions.ts';
import { comparisonWithIds, withVersionIds } from '../view/version-ids.ts';
import type { Activity, Outcome } from './activity.ts';

const INPUT_BYTES = 4 * KIB;

function stoppedBefore(what: string): Conclusion {
  return { tone: 'open', text: `Stopped before ${what}.`, notes: [] };
}

function standingOf(progress: RunProgress): string[] {
  const place = describeStanding(progress);
  return place
    ? [`${versionLabel(progress.run)} ${place.text}${place.isBest ? ': the best so far' : ''}.`]
    : [];
}

function concludeAgainstBest(progress: RunProgress): Conclusion[] {
  const comparison = againstOtherBest(progress);
  if (!comparison) return [];
  const text = `Against the best so far: ${headline(comparisonWithIds(comparison))}`;
  return [{ tone: TONES[comparison.decision], text, notes: [] }];
}

function ofRun({ runs, progress = [] }: Findings & Partial<RunFindings>): Outcome {
  const steps = progress.flatMap(({ againstPrevious }) => againstPrevious ?? []).map(comparisonWithIds);
  const [step] = steps;
  const conclusions = runs.length > 0 ? concludeRunsAndSteps(runs, steps) : [];
  conclusions.push(...progress.flatMap(concludeAgainstBest));
  conclusions.at(-1)?.notes.push(...progress.flatMap(standingOf));
  return {
    conclusions,
    edit: step && { base: step.base.run.id, candidate: step.candidate.run.id },
  };
}

function ofStress(findings: StressFindings, isStopped: boolean): Outcome {
  const { smallest } = findings;
  const { message = '', detail = '' } = smallest?.result ?? {};
  return {
    conclusions: [concludeStress(findings, isStopped)],
    streams: smallest && [
      { name: 'The failing input', text: clip(smallest.input, INPUT_BYTES) },
      { name: 'What went wrong', text: printableLines([message, detail].filter(Boolean).join('\n')) },
    ],
  };
}

function ofRace(findings: BestFindings): Outcome {
  const { ranking, best, againstRunnerUp } = findings.choice;
  const lead = concludeLead(ranking, findings.margin);
  const pair = againstRunnerUp ? [`Against the runner-up: ${headline(againstRunnerUp)}`] : [];
  return {
    conclusions: [{ ...lead, notes: [...lead.notes, ...pair, ...describeRaceEnd(findings)] }],
    leader: { problem: best.run.problem, run: best.run.id },
  };
}

function ofValidation({ runs: [run], checks, submit }: ValidateFindings): Outcome {
  if (checks.length === 0) return { conclusions: [stoppedBefore('there was an answer')] };
  const { word, text } = goOrNoGo(run ? versionLabel(run) : 'It', checks);
  return {
    conclusions: [{ tone: submit === null ? 'bad' : 'good', text: `${word} ${text}`, notes: [] }],
    checks,
    submit: run && submit !== null ? { file: submit, version: versionId(run.version) } : undefined,
  };
}

/** `found` are the findings of the activity's operation. */
export function outcomeOf({ operation, status }: Activity, found: unknown): Outcome {
  const isStopped = status === 'cancelled';
  if (operation === 'stress') return ofStress(found as StressFindings, isStopped);
  if (operation === 'best') return ofRace(found as BestFindings);
  if (operation === 'validate') return ofValidation(found as ValidateFindings);
  const findings = withVersionIds(found as Findings);
  if (isStopped && findings.runs.length === 0) return { conclusions: [stoppedBefore('any case had run')] };
  const conclusions = concludeCommand(findings);
  return conclusions ? { conclusions } : ofRun(findings);
}
