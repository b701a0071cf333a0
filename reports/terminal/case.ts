import chalk from 'chalk';
import { printable, printableLines } from '../../common/text/printable.ts';
import { formatBytes } from '../../common/text/units.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import { createProblem, isBuiltIn } from '../../scorer/kinds.ts';
import { attemptOf, type Judgement } from '../../scorer/problem.ts';
import { formatMemory, formatScore, formatTime } from '../text/format.ts';
import { labelAmong } from '../text/labels.ts';
import { reproduceCommand } from '../text/reproduce.ts';
import { caseLabel, showData } from './failures.ts';
import type { Screen } from './layout/screen.ts';
import { captioned, excerpt, indent, joinFacts, lines, paintVerdict, paragraphs } from './layout/style.ts';

const STREAM_LINES = 12;
/** Most cases leave these streams empty, so an empty one is not mentioned. */
const OPTIONAL_STREAMS = new Set(['transcript', 'stderr']);

function namedValues(caption: string, values: Record<string, number | string> = {}): string {
  const pairs = Object.entries(values).map(
    ([name, value]) => `${printable(name)} = ${typeof value === 'number' ? formatScore(value) : value}`,
  );
  return pairs.length === 0 ? '' : captioned(caption, pairs.join('; '));
}

export function renderJudgement({ verdict, score, message, detail, warning, metrics }: Judgement): string {
  return lines([
    joinFacts([paintVerdict(verdict), score !== undefined && `score ${formatScore(score)}`, message]),
    detail,
    namedValues('metrics', metrics),
    warning && `${chalk.yellow('warning:')} ${warning}`,
  ]);
}

export function renderOutcome(result: ResultRecord): string {
  const { score, cpuMs, wallMs, memoryKiB, worker, ...judgement } = result;
  return lines([
    renderJudgement({ ...judgement, score: score ?? undefined }),
    wallMs > 0 &&
      captioned(
        'used',
        joinFacts([
          `${formatTime(cpuMs)} CPU`,
          `${formatTime(wallMs)} wall`,
          formatMemory(memoryKiB),
          worker && printable(`on ${worker.worker} (${worker.cpu})`),
        ]),
      ),
    namedValues('data', result.data),
  ]);
}

function renderStream(run: RunRecord, result: ResultRecord, name: string, screen: Screen): string {
  if (name === 'answer' && result.answer === null) return '';
  const bytes = screen.read(run, result, name);
  const isKept = run.setup.rules.keepFiles?.includes(name) === true;
  if (!bytes && name === 'transcript') return '';
  if (!bytes) return `${chalk.bold(name)} ${chalk.dim('(cleaned away)')}`;
  if (bytes.length === 0)
    return OPTIONAL_STREAMS.has(name)
      ? ''
      : `${chalk.bold(name)} ${chalk.dim(isKept ? '(empty, or not written)' : '(empty)')}`;
  const text =
    name === 'stderr' || isKept ? excerpt(bytes, STREAM_LINES, 'end') : showData(bytes, STREAM_LINES);
  return `${chalk.bold(name)} ${chalk.dim(`(${formatBytes(bytes.length)})`)}\n${indent(text)}`;
}

function renderSketch(run: RunRecord, result: ResultRecord, screen: Screen): string {
  // A case that the judge failed on may have an input that cannot be drawn.
  if (result.verdict === 'CE' || result.verdict === 'JE') return '';
  const { kind } = run.setup.rules.scorer;
  const problem = isBuiltIn(kind) ? createProblem({ kind }) : undefined;
  if (!problem?.sketch) return '';
  const [input, output, answer = null] = ['input', 'output', 'answer'].map((name) =>
    screen.read(run, result, name),
  );
  const sketch = input && output && problem.sketch(attemptOf({ input, output, answer }));
  return sketch ? `${chalk.bold('sketch')}\n${indent(printableLines(sketch))}` : '';
}

export function renderCase(run: RunRecord, result: ResultRecord, screen: Screen): string {
  const title = `${chalk.bold.underline(labelAmong(run, []))} on ${chalk.bold(caseLabel(result))}`;
  const streams =
    result.verdict === 'CE'
      ? []
      : ['input', 'answer', 'output', 'transcript', 'stderr', ...(run.setup.rules.keepFiles ?? [])];
  return paragraphs([
    lines([
      joinFacts([title, printable(run.problem), `run ${run.id}`, `version ${versionId(run.version)}`]),
      renderOutcome(result),
      namedValues('features', result.features),
    ]),
    result.verdict === 'CE' && indent(run.buildLog),
    renderSketch(run, result, screen),
    ...streams.map((name) => renderStream(run, result, name, screen)),
    chalk.cyan(`$ ${reproduceCommand(run, result, screen)}`),
  ]);
}
