// What a case opens to: its streams, its difference from the answer, and its pictures.
import { type Bytes, inMemory, NO_BYTES } from '../../common/bytes.ts';
import type { CaseSummary } from '../../analysis/summary.ts';
import { memoise } from '../../common/memoise.ts';
import { printableLines } from '../../common/text/printable.ts';
import { formatBytes, KIB, MIB } from '../../common/text/units.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import { createProblem, isBuiltIn } from '../../scorer/kinds.ts';
import { type AttemptFiles, attemptOf, isFailure } from '../../scorer/problem.ts';
import { reproducerOf } from '../text/reproduce.ts';
import { type Archive, clip } from '../text/stored-text.ts';
import { diffOutput } from './output-diff.ts';
import type { CaseEvidence, VersionEvidence, Picture } from './page.ts';
import { contenderOf, type ProblemReport } from './report.ts';
import { containPicture } from './stored-picture.ts';

const STREAM_BYTES = 2 * KIB;
const LOG_BYTES = 8 * KIB;
const PICTURE_BYTES = 2 * MIB;

/** The pictures that were drawn for this report, or in words why one was not. */
export type DrawnPictures = Map<ResultRecord, Buffer | string>;

interface StoredCase {
  run: RunRecord;
  result: ResultRecord;
  /** How many results the case's score is the mean of. */
  averaged: number;
  /** The case's files. Undefined if they have been cleaned away. */
  attempt: AttemptFiles | undefined;
  picture: Bytes;
  whyNoPicture: string | false;
}

function load(
  run: RunRecord,
  { shown: result, results, score }: CaseSummary,
  read: Archive['read'],
  drawn?: Buffer | string,
): StoredCase {
  const [input, output, answer = null, picture = NO_BYTES] = ['input', 'output', 'answer', 'picture'].map(
    (name) => read(run, result, name),
  );
  return {
    run,
    result,
    averaged: score === null ? 0 : results.length,
    picture: typeof drawn === 'object' ? drawn : picture,
    whyNoPicture: typeof drawn === 'string' && drawn,
    attempt: input && output && { input, output, answer },
  };
}

// A page outlives any edit, so its commands always name their version.
const reproducersIn = memoise((archive: Archive) =>
  memoise((run: RunRecord) => reproducerOf(run, { ...archive, isCurrent: () => false })),
);

function evidenceOf(
  { run, result, averaged, attempt, picture, whyNoPicture }: StoredCase,
  archive: Archive,
  read: Archive['read'],
): VersionEvidence {
  const log = (name: string, keep: 'start' | 'end'): string =>
    clip(read(run, result, name) ?? NO_BYTES, LOG_BYTES, keep);
  const streams = [
    { name: 'stderr', text: log('stderr', 'end') },
    { name: 'transcript', text: log('transcript', 'start') },
    ...(['input', 'answer', 'output'] as const).map((name) => ({
      name,
      text: clip(attempt?.[name] ?? NO_BYTES, STREAM_BYTES),
    })),
    ...(run.setup.rules.keepFiles ?? []).map((name) => ({ name, text: log(name, 'start') })),
  ];
  const remarks = [
    !attempt && 'Its output has been removed by arbiter clean.',
    result.repeat > 0 && `This is repeat ${result.repeat}, the first that did not pass.`,
    averaged > 1 && `The score and the time are means of ${averaged} results. The output is of one of them.`,
    whyNoPicture,
    picture.length > PICTURE_BYTES &&
      `Its picture, of ${formatBytes(picture.length)}, is too large to include.`,
  ];
  return {
    run: result.run ?? run.id,
    detail: printableLines(result.detail),
    diff:
      attempt?.answer && (result.verdict === 'WA' || result.verdict === 'PE')
        ? diffOutput(attempt.answer, attempt.output)
        : [],
    streams: streams.filter(({ text }) => text !== ''),
    remarks: remarks.filter((remark) => remark !== false),
    command: reproducersIn(archive)(run)(result),
  };
}

function picturesOf(problem: ProblemReport, stored: (StoredCase | undefined)[]): Picture[] {
  const foreign = stored.flatMap((entry, version) =>
    entry && entry.picture.length > 0 && entry.picture.length <= PICTURE_BYTES
      ? [{ versions: [version], html: containPicture(inMemory(entry.picture)), isBuiltIn: false }]
      : [],
  );
  if (foreign.length > 0) return foreign;

  const { kind } = problem.rules.scorer;
  if (!isBuiltIn(kind)) return [];
  const scorer = createProblem({ kind });
  // A case that the judge failed on may have an input that cannot be drawn.
  const attempts = stored.map((entry) =>
    entry?.result.verdict === 'JE' || entry?.result.verdict === 'CE' ? undefined : entry?.attempt,
  );
  const pairs = problem.comparisons
    .map(({ base, candidate }) => [base, candidate].map(({ run }) => contenderOf(problem, run)))
    .filter((pair) => pair.every((version) => attempts[version]));
  const alone = [...attempts.keys()].filter((version) => !pairs.flat().includes(version));
  return [...pairs, ...alone.map((version) => [version])].flatMap((versions) => {
    const [attempt, rival] = versions.map((version) => attempts[version]);
    const html = attempt && scorer.render?.(attemptOf(attempt), rival && inMemory(rival.output));
    return html ? [{ versions, html, isBuiltIn: true }] : [];
  });
}

export function caseEvidence(
  problem: ProblemReport,
  name: string,
  archive: Archive,
  drawn: DrawnPictures,
): CaseEvidence {
  const read = archive.readerOf(problem.contenders.flatMap(({ cases }) => cases.get(name)?.shown ?? []));

  const stored = problem.contenders.map(({ run, cases }) => {
    const own = cases.get(name);
    // A baseline keeps verdicts and scores only.
    return own && !run.isBaseline ? load(run, own, read, drawn.get(own.shown)) : undefined;
  });
  return {
    versions: stored.map((entry) => (entry ? evidenceOf(entry, archive, read) : null)),
    pictures: picturesOf(problem, stored),
  };
}

/** The items' names, each by the largest size that it has. */
function largestFirst<Item extends { name: string }>(
  items: Item[],
  sizeOf: (item: Item) => number,
): string[] {
  const sizes = new Map<string, number>();
  for (const item of items) sizes.set(item.name, Math.max(sizes.get(item.name) ?? 0, sizeOf(item)));
  return [...sizes].toSorted(([, left], [, right]) => right - left).map(([name]) => name);
}

/**
 * Takes in turn from the failures, the largest losses and gains of the comparison that the page opens with, the
 * largest changes of the others, and the slowest.
 */
export function byImportance({ contenders, comparisons }: ProblemReport): string[] {
  const all = contenders.flatMap(({ cases }) => [...cases.values()]);
  const [opening, ...others] = comparisons;
  const changes = (opening?.pairs ?? []).toSorted((left, right) => left.sample - right.sample);
  const failures = all.filter(({ shown }) => isFailure(shown.verdict) || shown.verdict === 'JE');
  const queues = [
    [...new Set(failures.map(({ name }) => name))],
    changes.filter(({ sample }) => sample < 0).map(({ name }) => name),
    changes
      .filter(({ sample }) => sample > 0)
      .map(({ name }) => name)
      .toReversed(),
    largestFirst(
      others.flatMap(({ pairs }) => pairs),
      ({ sample }) => Math.abs(sample),
    ),
    largestFirst(all, ({ timeMs }) => timeMs),
  ];
  const turns = queues.flatMap((queue) => queue.map((name, turn) => ({ name, turn })));
  return [...new Set(turns.toSorted((left, right) => left.turn - right.turn).map(({ name }) => name))];
}
