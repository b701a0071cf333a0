// Shows a batch as it runs: redrawn in place on a terminal, and as plain lines anywhere else.
import chalk from 'chalk';
import { printable } from '../common/printable.ts';
import { isUnexpected } from '../reports/analysis/summary.ts';
import { Progress } from '../reports/terminal/progress.ts';
import type { BatchEvent } from '../runner/schedule/events.ts';
import { forStream, print, warn } from './output.ts';

const FRAME_MS = 100;
const FAILURES_PRINTED = 5;

export interface LiveView {
  show(event: BatchEvent): void;
  close(): void;
}

export interface ViewOptions {
  stream: NodeJS.WriteStream;
  slots: number;
  status?: (() => string) | undefined;
}

/** A tuning's trials are many, and some are meant to fail. */
function isShownResult(event: BatchEvent): event is Extract<BatchEvent, { type: 'recorded' }> {
  return event.type === 'recorded' && !event.run.setup.trial;
}

function skipLine(event: BatchEvent): string {
  if (event.type !== 'built' || event.result.status !== 'unavailable') return '';
  return `${chalk.yellow('skipped')} ${printable(event.entry.solution)}: ${event.result.reason}`;
}

function plainView({ stream, slots }: ViewOptions): LiveView {
  const progress = new Progress(slots);
  let lines: string[] = [];
  // One write for all the results of a commit.
  const flush = (): void => {
    print(lines.join('\n'), stream);
    lines = [];
  };
  let hasPrinted = false;
  return {
    show(event) {
      progress.update(event);
      if (event.type === 'warning') warn(event.message);
      const line = isShownResult(event) ? progress.line(event.run, event.result) : skipLine(event);
      if (line === '') return;
      hasPrinted = true;
      if (lines.push(line) === 1) queueMicrotask(flush);
    },
    close() {
      flush();
      if (hasPrinted) stream.write('\n');
    },
  };
}

async function terminalView({ stream, slots, status }: ViewOptions): Promise<LiveView> {
  const { createLogUpdate } = await import('log-update');
  const redraw = createLogUpdate(stream);
  const progress = new Progress(slots);
  const timer = setInterval(() => redraw(forStream(progress.frame(status?.()), stream)), FRAME_MS);
  let failures = 0;
  return {
    show(event) {
      progress.update(event);
      const isEarlyFailure =
        isShownResult(event) && isUnexpected(event.result, event.run) && ++failures <= FAILURES_PRINTED;
      if (event.type !== 'warning' && !isEarlyFailure) return;
      redraw.clear();
      if (event.type === 'warning') warn(event.message);
      else print(progress.line(event.run, event.result), stream);
    },
    close() {
      clearInterval(timer);
      redraw.clear();
      redraw.done();
      if (failures > 0) stream.write('\n');
    },
  };
}

export function redraws(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== 'dumb';
}

export function openLiveView(options: ViewOptions): LiveView | Promise<LiveView> {
  return redraws(options.stream) ? terminalView(options) : plainView(options);
}
