// JUnit XML: a suite for each solution, and a test for each result.
import type { Gate } from '../../analysis/checks/gate.ts';
import { objectiveOf } from '../../analysis/objective.ts';
import { isUnexpected, missedExpectation } from '../../analysis/summary.ts';
import { NO_BYTES } from '../../common/bytes.ts';
import { sum } from '../../common/collections.ts';
import { printable, printableLines } from '../../common/text/printable.ts';
import { KIB } from '../../common/text/units.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import { concludeGate } from '../text/comparison/gate.ts';
import { describeMismatches } from '../text/points.ts';
import { reproduceCommand } from '../text/reproduce.ts';
import { type Archive, clip } from '../text/stored-text.ts';
import { markUnchecked } from '../text/unchecked.ts';
import { type ReportedRun, type Report, subjectsOf } from '../view/report.ts';

const LOG_BYTES = 2 * KIB;

export interface TestCase {
  name: string;
  seconds: number;
  fault?: { kind: 'failure' | 'error' | 'skipped'; type: string; message: string; text?: string };
  stderr?: string;
}

/** XML has no way to write most controls, nor the two non-characters. */
function escape(text: string): string {
  return printableLines(text)
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Record<string, string | number>, content = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escape(printable(`${value}`))}"`,
  );
  return `<${name}${pairs.join('')}${content === '' ? '/>' : `>${content}</${name}>`}`;
}

function nested(elements: string[], depth: number): string {
  if (elements.length === 0) return '';
  return `${elements.map((text) => `\n${'  '.repeat(depth)}${text}`).join('')}\n${'  '.repeat(depth - 1)}`;
}

function testOfResult(
  result: ResultRecord,
  run: RunRecord,
  archive: Archive,
  excused: Set<string>,
): TestCase {
  const { verdict, message, detail } = result;
  const name = result.case + (result.repeat > 0 ? ` (repeat ${result.repeat})` : '');
  const test = { name, seconds: objectiveOf(run).timeOf(result) / 1000 };
  if (verdict === 'UNCHECKED') return { ...test, fault: { kind: 'skipped', type: verdict, message } };
  if (!isUnexpected(result, run)) return test;
  if (verdict !== 'JE' && excused.has(result.case))
    return { ...test, fault: { kind: 'skipped', type: verdict, message: 'it fails in the baseline too' } };
  const evidence = verdict === 'CE' ? clip(Buffer.from(run.buildLog), LOG_BYTES) : detail;
  const text = [evidence, `$ ${reproduceCommand(run, result, archive)}`].filter(Boolean).join('\n');
  return {
    ...test,
    fault: { kind: verdict === 'JE' ? 'error' : 'failure', type: verdict, message, text },
    stderr: clip(archive.read(run, result, 'stderr') ?? NO_BYTES, LOG_BYTES, 'end'),
  };
}

/** Tests for what can be wrong with a run even if every case passes. */
function testsOfWhole(run: RunRecord, gate: Gate | undefined): TestCase[] {
  const missed = missedExpectation(run);
  const faulty = (name: string, kind: 'failure' | 'error', type: string, message: string): TestCase => ({
    name,
    seconds: 0,
    fault: { kind, type, message },
  });
  const tests: TestCase[] = [];
  if (missed) tests.push(faulty('expected verdict', 'failure', 'mismatch', `no case got ${missed}`));
  const mismatches = describeMismatches(run).join('; ');
  if (mismatches) tests.push(faulty('expected points', 'failure', 'mismatch', `it ${mismatches}`));
  if (run.status === 'incomplete')
    tests.push(faulty('completion', 'error', 'incomplete', `${run.results.length} of ${run.planned} done`));
  if (gate?.reasons.length) tests.push(faulty('baseline', 'failure', 'regression', concludeGate(gate).text));
  else if (gate) tests.push({ name: 'baseline', seconds: 0 });
  return tests;
}

function testsOf({ run }: ReportedRun, { gates }: Report, archive: Archive): TestCase[] {
  const gate = gates?.find(({ comparison }) => comparison.candidate.run.id === run.id);
  const broken = new Set(gate?.comparison.newFailures);
  const excused = new Set(gate?.comparison.pairs.map(({ name }) => name).filter((name) => !broken.has(name)));
  return [
    ...run.results.map((result) => testOfResult(result, run, archive, excused)),
    ...testsOfWhole(run, gate),
  ];
}

function totals(tests: TestCase[]): Record<string, string | number> {
  const count = (kind: string): number => tests.filter(({ fault }) => fault?.kind === kind).length;
  return {
    tests: tests.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
    time: sum(tests.map(({ seconds }) => seconds)).toFixed(3),
  };
}

function renderTest({ name, seconds, fault, stderr }: TestCase, classname: string): string {
  const children = [
    fault && element(fault.kind, { type: fault.type, message: fault.message }, escape(fault.text ?? '')),
    stderr && element('system-err', {}, escape(stderr)),
  ].flatMap((child) => child || []);
  return element('testcase', { name, classname, time: seconds.toFixed(3) }, nested(children, 3));
}

interface Suite {
  name: string;
  properties?: Record<string, string>;
  tests: TestCase[];
}

export function renderSuites(suites: Suite[]): string {
  const rendered = suites.map(({ name, properties, tests }) => {
    const listed = Object.entries(properties ?? {}).map(([key, value]) =>
      element('property', { name: key, value }),
    );
    const head = properties ? [element('properties', {}, listed.join(''))] : [];
    const children = [...head, ...tests.map((test) => renderTest(test, name))];
    return element('testsuite', { name, ...totals(tests) }, nested(children, 2));
  });
  // Jenkins's schema has no `skipped` on the root.
  const { skipped: _skipped, ...all } = totals(suites.flatMap(({ tests }) => tests));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'arbiter', ...all }, nested(rendered, 1))}\n`;
}

export function renderJunit(report: Report, archive: Archive): string {
  return renderSuites(
    report.problems.flatMap(subjectsOf).map((contender) => {
      const scores = markUnchecked(contender.run.setup.rules);
      return {
        name: `${contender.run.problem}/${contender.label}`,
        properties: { version: versionId(contender.run.version), ...(scores && { scores }) },
        tests: testsOf(contender, report, archive),
      };
    }),
  );
}
