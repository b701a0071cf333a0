import { type Bytes, inMemory, NO_BYTES } from '../../common/bytes.ts';
import { largest } from '../../common/collections.ts';
import { MIB } from '../../common/text/units.ts';
import { toContent } from '../../model/content.ts';
import { boundedLog, RECEIVED } from '../../model/problem/kept-files.ts';
import { isSeededTester, passesOf } from '../../model/problem/tool-spec.ts';
import type { Exit } from '../process/launcher.ts';
import { thisMachine } from '../system/machine.ts';
import { wasStarved } from './diagnosis/exit-verdict.ts';
import { type Job, type JobResult, skippedJob } from './executor.ts';
import { judgedAs, type Scored } from './scoring.ts';
import { readSolutionData } from './solution-data.ts';

const TRANSCRIBED_BYTES = MIB / 2;

export interface Pass {
  input: Bytes;
  output: Bytes;
  exit: Exit;
}

function marked(mark: string, bytes: Bytes): string {
  const lines =
    bytes
      .subarray(0, TRANSCRIBED_BYTES)
      .toString()
      .match(/.*\n|.+/g) ?? [];
  return lines.map((line) => `${mark} ${line.trimEnd()}\n`).join('');
}

function transcriptOf(passes: Pass[]): Buffer {
  return Buffer.concat(
    passes.flatMap(({ input, output, exit }, index) => [
      Buffer.from(`--- pass ${index + 1}\n`),
      inMemory(exit.files.get('transcript') ?? Buffer.from(marked('<', input) + marked('>', output))),
    ]),
  );
}

/** Merges the exits of all passes. Limits apply to each pass, so the largest measurement counts. */
function mergedExit(passes: Pass[], last: Exit): Exit {
  const peak = (key: 'cpuMs' | 'wallMs' | 'memoryKiB'): number | null =>
    largest(passes.map(({ exit }) => exit[key]));
  return {
    ...last,
    cpuMs: peak('cpuMs'),
    wallMs: peak('wallMs') ?? 0,
    memoryKiB: peak('memoryKiB'),
    stderr: Buffer.concat(passes.map(({ exit }) => exit.stderr)),
    files: new Map([['transcript', transcriptOf(passes)]]),
  };
}

/** Concatenates each kept file over the passes, which each start in an empty folder. */
function keptFiles(names: string[], passes: Pass[]): Record<string, Buffer> {
  const joinedFile = (name: string): Buffer =>
    Buffer.concat(passes.map(({ exit }) => inMemory(exit.files.get(name) ?? NO_BYTES)));
  return Object.fromEntries(names.map((name) => [name, boundedLog(joinedFile(name))]));
}

export function resultOf(
  { scorer, keepFiles, limits }: Job,
  passes: Pass[],
  { judgement, picture }: Scored,
): JobResult {
  const last = passes.at(-1);
  if (!last) return skippedJob(judgement.verdict, judgement.message ?? '');
  const isMultiPass = passesOf(scorer) > 1;
  const exit = isMultiPass ? mergedExit(passes, last.exit) : last.exit;
  const judged = judgedAs(judgement);
  if (isMultiPass && judged.verdict !== 'AC') judged.message = `pass ${passes.length}: ${judged.message}`;
  const transcript = exit.files.get('transcript');
  return {
    machine: thisMachine(),
    typed: exit.typed && toContent(exit.typed),
    outcome: Object.assign(judged, {
      data: readSolutionData(exit.stderr),
      cpuMs: exit.cpuMs,
      wallMs: exit.wallMs,
      memoryKiB: exit.memoryKiB,
      exitCode: exit.code,
      signal: exit.signal,
      starved: judged.verdict === 'TLE' && wasStarved(last.exit, limits),
    }),
    artefacts: {
      ...(keepFiles && keptFiles(keepFiles, passes)),
      output: last.output,
      stderr: exit.stderr,
      ...(transcript && { transcript }),
      ...(picture && { picture }),
      ...(isSeededTester(scorer) && { [RECEIVED]: last.exit.files.get(RECEIVED) ?? NO_BYTES }),
    },
  };
}
