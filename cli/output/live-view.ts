// Shows an operation as it runs: redrawn in place on a terminal, and as plain lines anywhere else.
import chalk from 'chalk';
import { nowMs } from '../../common/async/clock.ts';
import { printable } from '../../common/text/printable.ts';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import type { Activity } from '../../reports/progress/activity.ts';
import { renderActivity, renderFinishedCase } from '../../reports/terminal/progress.ts';
import { renderRound } from '../../reports/terminal/tuning.ts';
import { withoutPasswords } from './errors.ts';
import { forStream, print, warn } from './print.ts';

const FRAME_MS = 100;
const PLAIN_PROGRESS_MS = 3000;
const FAILURES_PRINTED = 5;
/** The events for which lines are printed, so that the frame must make way. */
const PRINTED_EVENTS = new Set(['warning', 'package-started', 'package-verified']);

export interface LiveView {
  /** `event` has been applied to the activity already. */
  show(event: OperationEvent): void;
  close(): void;
}

/** Writes the lines of one turn of the event loop together, such as all the results of a commit. */
function lineWriter(stream: NodeJS.WriteStream): { write(line: string): void; flush(): void } {
  let pending: string[] = [];
  const flush = (): void => {
    print(pending.join('\n'), stream);
    pending = [];
  };
  return {
    flush,
    write(line) {
      if (pending.push(line) === 1) process.nextTick(flush);
    },
  };
}

export function eventPrinter(): LiveView {
  const writer = lineWriter(process.stdout);
  return {
    show(event) {
      const error = event.type === 'operation-finished' && event.error;
      writer.write(JSON.stringify(error ? { ...event, error: withoutPasswords(error) } : event));
    },
    close: () => writer.flush(),
  };
}

export function warningsOnly(): LiveView {
  return { show: (event) => event.type === 'warning' && warn(event.message), close() {} };
}

function plainView(stream: NodeJS.WriteStream, activity: Activity): LiveView {
  const writer = lineWriter(stream);
  let hasPrinted = false;
  let toldAt = nowMs();
  const lineOf = (event: OperationEvent): string => {
    if (event.type === 'case-finished') return renderFinishedCase(activity, event);
    if (event.type !== 'build-finished' || event.status !== 'unavailable') return '';
    return `${chalk.yellow('skipped')} ${printable(event.solution)}: ${event.message}`;
  };
  return {
    show(event) {
      if (event.type === 'warning') warn(event.message);
      if (event.type === 'tuning-round' && activity.search)
        print(renderRound(activity.search), process.stderr);
      if (event.type === 'cases-progress' && event.done === event.remembered) toldAt = nowMs();
      if (event.type === 'cases-progress' && nowMs() - toldAt >= PLAIN_PROGRESS_MS) {
        toldAt = nowMs();
        print(activity.stage, process.stderr);
      }
      const line = lineOf(event);
      if (line === '') return;
      hasPrinted = true;
      writer.write(line);
    },
    close() {
      writer.flush();
      if (hasPrinted) stream.write('\n');
    },
  };
}

async function terminalView(stream: NodeJS.WriteStream, activity: Activity): Promise<LiveView> {
  const { createLogUpdate } = await import('log-update');
  const redraw = createLogUpdate(stream);

  const draw = (): void => redraw(forStream(renderActivity(activity), stream));
  let timer: NodeJS.Timeout | undefined;
  let failures = 0;
  return {
    show(event) {
      // Drawing starts only now, as until then the command may be printing, or reading its input.
      if (['build-started', 'rescore-progress', 'cases-progress', 'package-started'].includes(event.type))
        timer ??= setInterval(draw, FRAME_MS);
      const failure =
        event.type === 'case-finished' && event.unexpected && renderFinishedCase(activity, event);
      const isEarlyFailure = failure && ++failures <= FAILURES_PRINTED;
      if (!PRINTED_EVENTS.has(event.type) && !isEarlyFailure) return;
      redraw.clear();
      if (event.type === 'warning') warn(event.message);
      else if (failure) print(failure, stream);
    },
    close() {
      clearInterval(timer);
      redraw.clear();
      redraw.done();
      if (failures > 0) stream.write('\n');
    },
  };
}

export function canRedraw(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== 'dumb';
}

export function openLiveView(stream: NodeJS.WriteStream, activity: Activity): LiveView | Promise<LiveView> {
  return canRedraw(stream) ? terminalView(stream, activity) : plainView(stream, activity);
}
