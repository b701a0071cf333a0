// `run --input`: stdout carries the solution's output alone, as if it had been started by hand.
import { addAbortSignal } from 'node:stream';
import type { Controls } from '../../api/index.ts';
import { LF } from '../../common/text/clean-text.ts';
import { printable, printableLines } from '../../common/text/printable.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { renderOutcome } from '../../reports/terminal/case.ts';
import { renderBuildWarnings } from '../../reports/terminal/failures.ts';
import { lines } from '../../reports/terminal/layout/style.ts';
import type { Flags } from '../flags.ts';
import { print } from '../output/print.ts';

/** Nothing is read, and nobody is prompted, until the API asks. */
export async function* standardInput(signal: AbortSignal): AsyncGenerator<Buffer> {
  if (process.stdin.isTTY)
    print("Type the input, or the interactor's lines. Ctrl-D ends it.", process.stderr);
  try {
    yield* addAbortSignal(signal, process.stdin);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  }
}

export function inputView(
  { json, events }: Flags,
  sandbox: boolean | undefined,
): {
  onOutput: NonNullable<Controls['onOutput']>;
  conclude(runs: RunRecord[]): string;
} {
  let atLineStart = true;
  return {
    onOutput(name, bytes) {
      const stream = name === 'stdout' && !json && !events ? process.stdout : process.stderr;
      // Code that is not trusted does not get to send escapes to the terminal.
      stream.write(sandbox && stream.isTTY ? printableLines(bytes) : bytes);
      if (stream.isTTY || stream === process.stderr) atLineStart = bytes.at(-1) === LF;
    },
    conclude([run]) {
      if (!atLineStart) process.stderr.write('\n');
      if (run) print(renderBuildWarnings(run, printable(run.solution)), process.stderr);
      for (const result of run?.results ?? [])
        print(lines([result.verdict === 'CE' && run?.buildLog, renderOutcome(result)]), process.stderr);
      return '';
    },
  };
}
