// When two failures count as the same, so that shrinking does not slip from one bug to another.
import { nowMs } from '../../../common/async/clock.ts';
import { KIB } from '../../../common/text/units.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { timeOn } from '../../../model/problem/rules.ts';
import { isChecker } from '../../../model/problem/tool-spec.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import type { Step } from '../../../runner/schedule/strategy.ts';
import type { LoadedCase } from '../../../runner/workspace/cases/case.ts';

const STDERR_SEARCHED = 16 * KIB;
/** A time-out that is closer to the limit than this may pass when it is run again. */
const CLEAR_EXCESS = 1.2;
// What runtimes say of the kind and the place of a crash.
const CRASH_MARKS = [
  /^(?:Exception in thread \S+ )?[\w.]*(?:Error|Exception)\b/m,
  /throwing an instance of .+|Assertion .+ failed|panicked at \S+|^panic: \D+/m,
  // The innermost frame: Python's comes last, and that of Java, JavaScript and Go first.
  /", line \d+(?![^]*?", line \d)/,
  /\.(?:java|kt|[cm]?js|go):\d+/,
];

export interface Failure {
  loaded: LoadedCase;
  result: ResultRecord;
  /** A key that is equal for failures of the same kind. */
  symptom: string;
  /** How long the whole case took, with its generator and reference. */
  elapsedMs: number;
}

function withoutValues(message: string): string {
  return message.replace(/"[^"]*"|'[^']*'|-?\d[\w.]*/g, '');
}

function crashOf({ message }: ResultRecord, stderr: Buffer | undefined): unknown[] {
  const text = stderr?.subarray(-STDERR_SEARCHED).toString() ?? '';
  // A sanitizer's message starts with the place.
  return [
    /^\S+:\d+:/.exec(message)?.[0],
    withoutValues(message),
    CRASH_MARKS.map((mark) => mark.exec(text)?.[0]),
  ];
}

/** One case of a stress test. */
export class StressCase implements Step<BuiltEntry> {
  readonly case: CaseRef;
  readonly repeat = 0;
  readonly runs: [BuiltEntry];
  readonly #startedAt = nowMs();
  #stderr: Buffer | undefined;

  constructor(ref: CaseRef, run: BuiltEntry) {
    this.case = ref;
    this.runs = [run];
  }

  onMeasured(_run: BuiltEntry, _result: ResultRecord, { stderr }: { stderr?: Buffer }): void {
    this.#stderr = stderr;
  }

  failure(result: ResultRecord, loaded: LoadedCase): Failure {
    const symptom = JSON.stringify([result.verdict, this.#signs(result)]);
    return { loaded, result, symptom, elapsedMs: nowMs() - this.#startedAt };
  }

  #signs(result: ResultRecord): unknown {
    const { verdict, signal, exitCode, message, hint } = result;
    const { scorer, limits } = this.runs[0].setup.rules;
    if (verdict === 'RE') return [signal, exitCode, crashOf(result, this.#stderr)];
    if (verdict === 'TLE') return exitCode === null || timeOn(limits, result) > CLEAR_EXCESS * limits.timeMs;
    if (verdict !== 'WA' && verdict !== 'PE') return null;
    return isChecker(scorer) ? withoutValues(message) : hint !== '';
  }
}
