// One command's results, one version's or two versions', as the report's own page. Cases are read as they are opened.
import { LRUCache } from 'lru-cache';
import { Session, type SubjectReport } from '../../../api/index.ts';
import { inMemory } from '../../../common/bytes.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import type { ResultRecord, RunRecord } from '../../../model/runs/records.ts';
import type { Conclusion } from '../../../reports/text/comparison/conclusion.ts';
import { concludeComparison, conclusionsOf } from '../../../reports/view/conclusions.ts';
import { caseNamesOf, pageOf } from '../../../reports/view/page-data.ts';
import type { CaseEvidence } from '../../../reports/view/page.ts';
import type { ProblemReport, Report } from '../../../reports/view/report.ts';
import type { ResultsView } from '../../protocol.ts';
import type { Sent } from '../requests.ts';

const REPORTS_KEPT = 6;
const NO_CASE_IN_COMMON: Conclusion = {
  tone: 'open',
  text: 'The two have no case in common, so they cannot be compared.',
  notes: ['Measure them side by side.'],
};
const NO_DIFFERENCE: Conclusion = {
  tone: 'neutral',
  text: 'The stored results show no difference.',
  notes: ['Stored times are never compared, nor cases that only one has run. Measure the two side by side.'],
};

function conclusionsOn(report: Report): Conclusion[] {
  if (!report.versions) return conclusionsOf(report);
  const [problem] = report.problems;
  const [base, candidate] = problem?.contenders ?? [];
  if (!base || !candidate) return [];
  // It need not have been tried on any of the other's cases.
  const broken = [candidate, base].find(({ verdicts }) => verdicts.has('CE'));
  if (broken && !problem?.comparisons.length)
    return [{ tone: 'bad', text: `${broken.label} does not compile.`, notes: [] }];
  const [comparison] = problem?.comparisons ?? [];
  if (comparison) return [concludeComparison(comparison, report)];
  return [report.versions[0]?.steps[0]?.pairs.length ? NO_DIFFERENCE : NO_CASE_IN_COMMON];
}

export class Results {
  readonly #reports = new LRUCache<string, SubjectReport>({ max: REPORTS_KEPT });
  readonly #session: Session;
  readonly #revision: () => string;
  readonly #nonce: string;

  constructor(session: Session, revision: () => string, nonce: string) {
    this.#session = session;
    this.#revision = revision;
    this.#nonce = nonce;
  }

  async view(subject: Sent<'subject'>): Promise<ResultsView> {
    // A run that is under way has more results each time.
    const { report, ...facts } = await this.#report(subject, ({ runs }) =>
      runs.every(({ status }) => status === 'complete'),
    );
    return { page: { ...pageOf(report), conclusions: conclusionsOn(report) }, ...facts };
  }

  async evidence(query: Sent<'evidence'>): Promise<CaseEvidence> {
    const { problem, name } = await this.#case(query);
    const evidence = await this.#session.ask('evidenceOfCase', problem, name);
    const pictures = evidence.pictures.map((picture) =>
      picture.isBuiltIn
        ? { ...picture, html: picture.html.replaceAll('<script>', `<script nonce="${this.#nonce}">`) }
        : picture,
    );
    return { ...evidence, pictures };
  }

  /** The whole of an input, an output or a kept file. */
  async stream(query: Sent<'stream'>): Promise<Buffer> {
    const { run, result } = await this.#result(query);
    const bytes = await this.#session.withArchive((archive) => archive.read(run, result, query.name));
    if (!bytes) throw new UserError('history', `the history has no ${query.name} for that case`);
    return inMemory(bytes);
  }

  /** The options that make `view` show this result. A version's results may come from several of its runs. */
  async locate(query: Sent<'view'>): Promise<{ run: number; case: string }> {
    const { run, result } = await this.#result(query);
    return {
      run: result.run ?? run.id,
      case: result.case,
    };
  }

  async #result(query: Sent<'view'>): Promise<{ run: RunRecord; result: ResultRecord }> {
    const { problem, name } = await this.#case(query);
    const contender = problem.contenders[query.version];
    const result = contender?.cases.get(name)?.shown;
    if (!result) throw new UserError('history', `that version has not run ${query.case}`);
    return { run: contender.run, result };
  }

  /** The page knows a case by its printable name. */
  async #case(query: Sent<'evidence'>): Promise<{ problem: ProblemReport; name: string }> {
    const [problem] = (await this.#report(query)).report.problems;
    const name = problem && caseNamesOf(problem).find((other) => printable(other) === query.case);
    if (!problem || name === undefined) throw new UserError('history', `there is no case ${query.case} here`);
    return { problem, name };
  }

  async #report(
    subject: Sent<'subject'>,
    isUsable: (known: Report) => boolean = () => true,
  ): Promise<SubjectReport> {
    const { run, base, candidate, where } = subject;
    const keyOf = (upTo: number | undefined): string =>
      JSON.stringify([this.#revision(), run, base, candidate, where, upTo]);
    const key = keyOf(subject.upTo);
    const known = this.#reports.get(key);
    const found = known && isUsable(known.report) ? known : await this.#session.ask('reportOn', subject);
    // The page asks for these results' cases by their last run.
    this.#reports.set(key, found).set(keyOf(found.upTo), found);
    return found;
  }
}
