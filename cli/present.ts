// Shows an operation: its events as they come, and then its result as text or JSON.
import type { Core } from '../api/session/core.ts';
import type { RunningOperation } from '../api/session/operation.ts';
import type { OperationEvent } from '../api/types/events.ts';
import { printable } from '../common/text/printable.ts';
import type { Screen } from '../reports/terminal/screen.ts';
import { announcer } from './announce.ts';
import type { OutputFlags } from './command-definition.ts';
import { ExitCode } from './exit-code.ts';
import { invocation } from './invocation.ts';
import { eventPrinter, openLiveView, warningsOnly } from './live-view.ts';
import { print, printJson } from './output.ts';

const PIPE_WIDTH = 160;

export interface Presentation<Result> {
  /** Prints the result for a person, or returns the text to print. */
  render: (result: Result, screen: Screen) => string;
  exitCode?: (result: Result) => ExitCode;
  /** Where progress goes. A command whose stdout should start with the answer leaves it on stderr. */
  progress?: 'stdout' | 'stderr' | 'none';
  onEvent?: (event: OperationEvent<Result>) => void;
  /** Under --watch, a cancelled operation is followed by the next and shows nothing. */
  isWatched?: boolean;
}

/** The flags that are left for the API. */
export function optionsOf<Given extends OutputFlags>({
  json: _json,
  events: _events,
  ...options
}: Given): Omit<Given, keyof OutputFlags> {
  return options;
}

export async function showResult<Result extends object>(
  arbiter: Core,
  result: Result,
  { json, events }: OutputFlags,
  render: Presentation<Result>['render'],
): Promise<void> {
  if (json) printJson(result);
  else if (!events) {
    const width = process.stdout.columns || PIPE_WIDTH;
    print(await arbiter.withArchive((archive) => render(result, { ...archive, program: invocation, width })));
  }
  if (!events && 'report' in result)
    print(`\nReport: ${printable(String(result.report))}`, json ? process.stderr : process.stdout);
}

async function follow<Result>(
  operation: RunningOperation<Result>,
  { json, events }: OutputFlags,
  { progress = 'stderr', onEvent }: Presentation<Result>,
): Promise<void> {
  const stream = progress === 'stdout' && !json ? process.stdout : process.stderr;
  const view = events ? eventPrinter() : progress === 'none' ? warningsOnly() : await openLiveView(stream);
  const announce = announcer();
  try {
    await operation.events.follow((event) => {
      view.show(event);
      announce(event);
      if (!events) onEvent?.(event);
    });
  } finally {
    view.close();
  }
}

export async function present<Result extends object>(
  arbiter: Core,
  operation: RunningOperation<Result>,
  flags: OutputFlags,
  presentation: Presentation<Result>,
): Promise<ExitCode> {
  await follow(operation, flags, presentation);
  if (operation.cancelled && presentation.isWatched) return ExitCode.interrupted;
  const result = await operation.result;
  await showResult(arbiter, result, flags, presentation.render);
  return operation.cancelled ? ExitCode.interrupted : (presentation.exitCode?.(result) ?? ExitCode.ok);
}
