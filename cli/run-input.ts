// `run --input`: stdout carries the solution's output alone, as if it had been started by hand.
import * as path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { LF } from '../common/clean-text.ts';
import { printableLines } from '../common/printable.ts';
import { MIB } from '../common/units.ts';
import { inContext, UserError } from '../common/user-error.ts';
import { renderOutcome } from '../reports/terminal/case.ts';
import { lines } from '../reports/terminal/style.ts';
import { type CaseRef, inlineCase } from '../runner/cases/case.ts';
import { caseOfFile } from '../runner/cases/folder.ts';
import { caseName } from '../runner/cases/layout.ts';
import type { OutputListener } from '../runner/execute/launcher.ts';
import { checkSize, isFile, readFile } from '../runner/files.ts';
import type { RunRecord } from '../runner/history/records.ts';
import type { JudgingOptions } from './flags.ts';
import { print } from './output.ts';

const MAX_PIPED_BYTES = 256 * MIB;

export async function inputCase(argument: string): Promise<CaseRef> {
  if (isFile(argument)) return inContext('--input', () => caseOfFile(path.resolve(argument)));
  if (argument === '-' && process.stdin.isTTY) print('Type the input, then Ctrl-D.', process.stderr);
  const bytes =
    argument === '-' ? await buffer(process.stdin) : inContext('--input', () => readFile(argument));
  checkSize('--input', bytes.length, MAX_PIPED_BYTES);
  return inlineCase(argument === '-' ? 'stdin' : caseName(path.basename(argument)), bytes);
}

export function checkSingleRun(count: number): void {
  if (count !== 1)
    throw new UserError(`--input runs one solution with one set of parameters, and this makes ${count}`);
}

export function inputView({ json, sandbox }: JudgingOptions): {
  onOutput: OutputListener;
  conclude(runs: RunRecord[]): void;
} {
  let atLineStart = true;
  return {
    onOutput(name, bytes) {
      const stream = name === 'stdout' && !json ? process.stdout : process.stderr;
      // Code that is not trusted does not get to send escapes to the terminal.
      stream.write(sandbox && stream.isTTY ? printableLines(bytes) : bytes);
      if (stream.isTTY || stream === process.stderr) atLineStart = bytes.at(-1) === LF;
    },
    conclude([run]) {
      if (!atLineStart) process.stderr.write('\n');
      for (const result of run?.results ?? []) {
        print(lines([result.verdict === 'CE' && run?.buildLog, renderOutcome(result)]), process.stderr);
      }
    },
  };
}
