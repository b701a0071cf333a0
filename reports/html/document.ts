// The report as one file. Users' text reaches it only as packed data, which no HTML parser ever reads.
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { sum, uniqueBy } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { MIB } from '../../common/text/units.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { Version } from '../../model/version.ts';
import { filesOfVersion } from '../text/source-diff.ts';
import type { Archive } from '../text/stored-text.ts';
import { byImportance, caseEvidence, type DrawnPictures } from '../view/evidence.ts';
import { caseNamesOf, pageOf } from '../view/page-data.ts';
import { caseBlock, PAGE_BLOCK, type PageSource, type Picture, sourcesBlock } from '../view/page.ts';
import { type ProblemReport, type Report, subjectsOf } from '../view/report.ts';
import { headOfPage } from './head.ts';

const EVIDENCE_BYTES = 16 * MIB;
// One huge case must not shut out the rest.
const MAX_MISFITS = 5;

export interface ReportAssets {
  archive: Archive;
  drawn: DrawnPictures;
  loadVersion: (hash: string) => Version;
  /** The bundled client. */
  script: string;
  style: string;
}

function block(id: string, value: unknown): string {
  const packed = gzipSync(JSON.stringify(value), { level: 4 }).toString('base64');
  return `<script type="application/gzip" id="${id}">${packed}</script>`;
}

function sourcesOf(problem: ProblemReport, { loadVersion }: ReportAssets): PageSource[] {
  const runs = [...problem.trends.flat(), ...subjectsOf(problem)].map(({ run }) => run);
  return uniqueBy(runs, ({ version }) => version).map(({ version, solution }) => ({
    id: versionId(version),
    solution: printable(solution),
    files: filesOfVersion(loadVersion(version)),
  }));
}

function scriptsIn(pictures: Picture[]): string[] {
  return pictures
    .filter(({ isBuiltIn }) => isBuiltIn)
    .flatMap(({ html }) => [...html.matchAll(/<script>(.*?)<\/script>/gs)].map(([, script = '']) => script));
}

/** The cases that matter most, for as long as they fit. Also the scripts that their pictures need to be allowed. */
function packEvidence(
  { problems }: Report,
  { archive, drawn }: ReportAssets,
): { blocks: string[]; scripts: Set<string> } {
  const blocks: string[] = [];
  const scripts = new Set<string>();
  problems.forEach((problem, problemIndex) => {
    const indexes = new Map(caseNamesOf(problem).map((name, index) => [name, index]));
    let room = (EVIDENCE_BYTES - sum(blocks.map(({ length }) => length))) / (problems.length - problemIndex);
    let misfits = 0;
    for (const name of byImportance(problem)) {
      const evidence = caseEvidence(problem, name, archive, drawn);
      const packed = block(caseBlock(problemIndex, indexes.get(name) ?? -1), evidence);
      if (packed.length > room) {
        if (++misfits === MAX_MISFITS) break;
        continue;
      }
      room -= packed.length;
      blocks.push(packed);
      for (const script of scriptsIn(evidence.pictures)) scripts.add(script);
    }
  });
  return { blocks, scripts };
}

/**
 * The page's security policy, which frames inherit: nothing may be fetched or navigated to, and only these very
 * scripts may run.
 */
function policy(scripts: string[]): string {
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  return `default-src 'none'; script-src ${hashes.join(' ')}; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'`;
}

export function renderHtml(report: Report, materials: ReportAssets): string {
  const { blocks, scripts } = packEvidence(report, materials);
  return [
    ...headOfPage(policy([materials.script, ...scripts]), materials.style),
    '<div id="app"></div>',
    '<noscript>This report needs JavaScript. For plain text: arbiter report --format md</noscript>',
    block(PAGE_BLOCK, pageOf(report)),
    ...report.problems.map((problem, index) => block(sourcesBlock(index), sourcesOf(problem, materials))),
    ...blocks,
    `<script>${materials.script}</script>`,
    '</html>\n',
  ].join('\n');
}
