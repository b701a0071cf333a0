// The report of `verify`: one page with no script, in which all text is escaped.
import type { Check } from '../../common/checklist.ts';
import { printableLines } from '../../common/text/printable.ts';
import { formatDuration } from '../../common/text/units.ts';
import type { VerifyDocument } from '../json/types/documents.ts';
import type { VerifiedCaseJson, VerifiedPackageJson } from '../json/types/verification.ts';
import {
  concludeVerification,
  CONTEST_COLUMNS,
  packageCells,
  STATUS_WORDS,
  SUBMISSION_COLUMNS,
  submissionCells,
} from '../text/verification.ts';
import { headOfPage } from './head.ts';

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
/** Adds to the colours and fonts of the usual report. */
const STYLE = `
.verify { max-width: 1200px; margin: 0 auto; padding: 24px 16px; display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr); }
.verify section { display: grid; gap: 14px; grid-template-columns: minmax(0, 1fr); padding: 16px; background: var(--surface); border: 1px solid var(--border); border-radius: 8px; }
.verify .wide { overflow-x: auto; }
.verify table { width: auto; border-collapse: collapse; }
.verify :is(th, td) { position: static; padding: 4px 16px 4px 0; text-align: left; vertical-align: top; white-space: pre; border-bottom: 1px solid var(--border); }
.verify .checks td:last-child { white-space: pre-wrap; }
.verify .grid td { padding: 2px 6px; font: 11px var(--mono); text-align: center; }
.verify .grid td:first-child { text-align: left; }
.verify .is-pass { color: var(--good); }
.verify .is-fail { color: var(--bad); font-weight: 600; }
.verify .is-warn { color: var(--bad); }
.verify .is-skip, .verify summary, .verify li { color: var(--muted); }`;

function escape(text: string): string {
  return printableLines(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function mark({ status }: Pick<Check, 'status'>, text = STATUS_WORDS[status]): string {
  return `<span class="is-${status}">${escape(text)}</span>`;
}

/** The header is text, and the cells are HTML. */
function table(kind: string, header: string[], rows: string[][]): string {
  const head = header.map((text) => `<th>${escape(text)}</th>`).join('');
  const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`);
  return `<div class="wide"><table class="${kind}">${head && `<tr>${head}</tr>`}\n${body.join('\n')}</table></div>`;
}

function resultCell(result: VerifiedCaseJson | undefined): string {
  if (!result) return '';
  const { verdict, timeMs, message } = result;
  const text = verdict === 'AC' ? formatDuration(timeMs) : verdict;
  return `<span class="is-${verdict === 'AC' ? 'skip' : 'fail'}" title="${escape(message)}">${text}</span>`;
}

/** The submissions are numbered, as their names would make the columns too wide. */
function renderGrid({ cases, submissions }: VerifiedPackageJson): string {
  const columns = submissions.map(({ results }) => new Map(results.map((result) => [result.case, result])));
  const rows = cases.map((name) => [
    escape(name),
    ...columns.map((results) => resultCell(results.get(name))),
  ]);
  const header = ['Case', ...submissions.map((_, index) => `#${index + 1}`)];
  return `<details><summary>Each submission on each case</summary>${table('grid', header, rows)}</details>`;
}

function renderPackage(own: VerifiedPackageJson, index: number): string {
  const { name, checks, submissions, notes } = own;
  const rows = submissions.map((submission, at) => [
    `#${at + 1}`,
    mark(submission),
    ...submissionCells(submission, own).map(escape),
  ]);
  const listed = notes.map((note) => `<li>${escape(note)}</li>`).join('');
  return [
    `<section id="package-${index}"><h2>${escape(name)}</h2>`,
    table(
      'checks',
      [],
      checks.map((check) => [mark(check), escape(check.name), escape(check.message)]),
    ),
    rows.length > 0 ? table('submissions', ['', '', ...SUBMISSION_COLUMNS], rows) + renderGrid(own) : '',
    listed && `<details><summary>How the package was read</summary><ul>${listed}</ul></details>`,
    '</section>',
  ].join('\n');
}

/** `style` is the usual report's style sheet. */
export function renderVerificationPage(document: VerifyDocument, style: string): string {
  const { packages, passed } = document;
  const rows = packages.map((own, index) => {
    const [name, ...others] = packageCells(own).map(escape);
    return [mark(own), `<a href="#package-${index}">${name}</a>`, ...others];
  });
  return [
    ...headOfPage(POLICY, style + STYLE),
    `<div class="verify"><h1>${mark({ status: passed ? 'pass' : 'fail' }, concludeVerification(document))}</h1>`,
    packages.length > 1 ? `<section>${table('packages', ['', ...CONTEST_COLUMNS], rows)}</section>` : '',
    ...packages.map(renderPackage),
    '</div>',
    '</html>\n',
  ].join('\n');
}
