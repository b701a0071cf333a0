// One command's results, one version's or two versions', as the report's own page. Cases are read as they are opened.
import { LRUCache } from 'lru-cache';
import { drawPictures } from '../../../api/operations/report/pictures.ts';
import { archiveOf } from '../../../api/queries/archive.ts';
import { runOfResult, versionsFindings } from '../../../api/queries/dashboard/versions.ts';
import { commandFindings } from '../../../api/queries/findings.ts';
import { RunPictures } from '../../../api/queries/pictures.ts';
import type { Scope } from '../../../api/session/scope.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import type { ResultRecord, RunRecord } from '../../../model/runs/records.ts';
import { caseEvidence } from '../../../reports/html/evidence.ts';
import { caseNamesOf, pageOf } from '../../../reports/html/page-data.ts';
import type { CaseEvidence } from '../../../reports/html/page.ts';
import { analyse, type ProblemReport, type Report } from '../../../reports/report.ts';
import type { Conclusion } from '../../../reports/text/conclusion.ts';
import { concludeComparison, conclusionsOf } from '../../../reports/text/conclusions.ts';
import type { ResultsView } from '../../protocol.ts';
import type { Sent } from '../requests.ts';

const REPORTS_KEPT = 4;
const NOTHING_TO_SAY: Conclusion = {
  tone: 'neutral',
  text: 'The stored results show no difference.',
  notes: ['Stored times are never compared, nor cases that only one has run. Measure the two side by side.'],
};

function reportOn(scope: Scope, { problem, run, base, candidate }: Sent<'subject'>): Report {
  const versions = [base, candidate].filter((id) => id !== undefined);
  if (versions.length > 0) return analyse(versionsFindings(scope, versions), []);
  const findings = commandFindings(scope, run);
  // A command may have run several problems.
  const name = findings.runs.find(({ id }) => id === run)?.problem ?? problem;
  const isMixed = findings.runs.some((other) => other.problem !== name);
  return analyse(isMixed ? commandFindings(scope, run, name) : findings, []);
}

function conclusionsOn(report: Report): Conclusion[] {
  if (!report.versions) return conclusionsOf(report);
  const [problem] = report.problems;
  const [base, candidate] = problem?.contenders ?? [];
  if (!base || !candidate) return [];
  const [comparison] = problem?.comparisons ?? [];
  return [comparison ? concludeComparison(comparison, report) : NOTHING_TO_SAY];
}

function hasVisualiser(scope: Scope, { runs: [run] }: Report): boolean {
  const [result] = run?.results ?? [];
  if (!run || !result) return false;
  const pictures = new RunPictures(scope, run);
  return Boolean(pictures.visualiser?.web ?? pictures.playerOf(result));
}

export class Results {
  readonly #reports = new LRUCache<string, Report>({ max: REPORTS_KEPT });
  readonly #revision: () => string;
  readonly #nonce: string;

  constructor(revision: () => string, nonce: string) {
    this.#revision = revision;
    this.#nonce = nonce;
  }

  view(scope: Scope, subject: Sent<'subject'>): ResultsView {
    // A run that is under way has more results each time.
    const report = this.#report(scope, subject, ({ runs }) =>
      runs.every(({ status }) => status === 'complete'),
    );
    return {
      page: { ...pageOf(report), conclusions: conclusionsOn(report) },
      hasVisualiser: hasVisualiser(scope, report),
    };
  }

  async evidence(scope: Scope, query: Sent<'evidence'>): Promise<CaseEvidence> {
    const { problem, name } = this.#case(scope, query);
    const evidence = caseEvidence(
      problem,
      name,
      archiveOf(scope),
      await drawPictures(scope, { problems: [problem] }, name),
    );
    const pictures = evidence.pictures.map((picture) =>
      picture.isBuiltIn
        ? { ...picture, html: picture.html.replaceAll('<script>', `<script nonce="${this.#nonce}">`) }
        : picture,
    );
    return { ...evidence, pictures };
  }

  /** The whole of an input, an output or a kept file. */
  stream(scope: Scope, query: Sent<'stream'>): Buffer {
    const { run, result } = this.#result(scope, query);
    const bytes = archiveOf(scope).read(run, result, query.name);
    if (!bytes) throw new UserError('history', `the history has no ${query.name} for that case`);
    return bytes;
  }

  /** As `view` takes them. A version's results may come from several of its runs. */
  locate(scope: Scope, query: Sent<'view'>): { run: number; case: string } {
    const { run, result } = this.#result(scope, query);
    return { run: runOfResult(scope, result) ?? run.id, case: result.case };
  }

  #result(scope: Scope, query: Sent<'view'>): { run: RunRecord; result: ResultRecord } {
    const { problem, name } = this.#case(scope, query);
    const contender = problem.contenders[query.version];
    const result = contender?.cases.get(name)?.shown;
    if (!result) throw new UserError('history', `that version has not run ${query.case}`);
    return { run: contender.run, result };
  }

  /** The page knows a case by its printable name. */
  #case(scope: Scope, query: Sent<'evidence'>): { problem: ProblemReport; name: string } {
    const [problem] = this.#report(scope, query).problems;
    const name = problem && caseNamesOf(problem).find((other) => printable(other) === query.case);
    if (!problem || name === undefined) throw new UserError('history', `there is no case ${query.case} here`);
    return { problem, name };
  }

  #report(scope: Scope, subject: Sent<'subject'>, isUsable: (known: Report) => boolean = () => true): Report {
    const key = JSON.stringify([this.#revision(), subject.run, subject.base, subject.candidate]);
    const known = this.#reports.get(key);
    const report = known && isUsable(known) ? known : reportOn(scope, subject);
    this.#reports.set(key, report);
    return report;
  }
}
