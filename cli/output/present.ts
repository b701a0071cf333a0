// Shows an operation: its events as they come, and then its findings as text or JSON.
import type { Command } from 'commander';
import {
  type FindingsOf,
  type OperationName,
  type OptionsOf,
  publishActivity,
  type RunningOperation,
  Session,
} from '../../api/index.ts';
import { hidePasswords } from '../../common/text/passwords.ts';
import { printable } from '../../common/text/printable.ts';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { newActivity } from '../../reports/progress/activity.ts';
import { applyEvent } from '../../reports/progress/apply-event.ts';
import type { Screen } from '../../reports/terminal/layout/screen.ts';
import { shellWord } from '../../reports/text/reproduce.ts';
import { ExitCode } from '../exit-code.ts';
import type { Flags } from '../flags.ts';
import { interruptSignal } from '../interrupt.ts';
import { invocation } from './invocation.ts';
import { eventPrinter, openLiveView, warningsOnly } from './live-view.ts';
import { print, printJson } from './print.ts';

const PIPE_WIDTH = 160;
/** The operations that an open dashboard is told of, so that it starts nothing beside them. */
const TIMED = new Set(['run', 'compare', 'best', 'tune', 'stress', 'validate', 'baseline', 'check']);

/** One use of a command: `options` are for its operation, and `flags` are the command line's own. */
export interface Call<Options> {
  session: Session;
  options: Options;
  flags: Flags;
  program: Command;
}

export type Main<Options> = (call: Call<Options>) => Promise<ExitCode>;

export interface Renderer<Findings> {
  /** Returns the text to print for a person, or prints it itself. */
  render(findings: Findings, screen: Screen & { isCancelled: boolean }): string;
  exitCode?(findings: Findings): ExitCode;
  /** Where progress goes. A command whose stdout should start with the answer leaves it on stderr. */
  progress?: 'stdout' | 'stderr' | 'none';
  onEvent?(event: OperationEvent, flags: Flags): void;
  /** Ctrl-C stops the operation in good order. Otherwise it ends the command at once. */
  isInterruptible?: true;
}

async function follow<Findings>(
  operation: RunningOperation<Findings, object>,
  flags: Flags,
  renderer: Renderer<Findings>,
): Promise<void> {
  const progress = flags.quiet ? 'none' : (renderer.progress ?? 'stderr');
  const command = printable(
    ['arbiter', ...process.argv.slice(2).map(hidePasswords).map(shellWord)].join(' '),
  );
  const activity = newActivity({ id: operation.id, operation: operation.name, command, origin: 'terminal' });
  const stream = progress === 'stdout' && !flags.json ? process.stdout : process.stderr;
  const view = flags.events
    ? eventPrinter()
    : progress === 'none'
      ? warningsOnly()
      : await openLiveView(stream, activity);
  const stopPublishing = TIMED.has(operation.name)
    ? publishActivity(process.cwd(), activity, operation.findings)
    : undefined;
  try {
    await operation.events.follow((event) => {
      applyEvent(activity, event);
      view.show(event);
      if (!flags.events && !flags.quiet) renderer.onEvent?.(event, flags);
    });
  } finally {
    view.close();
    await stopPublishing?.();
  }
}

export async function present<Findings extends object>(
  { session, flags }: Pick<Call<unknown>, 'session' | 'flags'>,
  operation: RunningOperation<Findings, object>,
  renderer: Renderer<NoInfer<Findings>>,
): Promise<ExitCode> {
  await follow(operation, flags, renderer);
  // The next save's operation follows at once.
  if (operation.cancelled && flags.watch) return ExitCode.interrupted;
  const findings = await operation.findings;
  if (flags.json) printJson(await operation.result);
  else if (!flags.events) {
    const screen = {
      program: invocation,
      width: process.stdout.columns || PIPE_WIDTH,
      isCancelled: operation.cancelled,
      isQuiet: flags.quiet,
    };
    print(await session.withArchive((archive) => renderer.render(findings, { ...archive, ...screen })));
  }
  if (!flags.events && 'report' in findings)
    print(`\nReport: ${printable(String(findings.report))}`, flags.json ? process.stderr : process.stdout);
  return operation.cancelled ? ExitCode.interrupted : (renderer.exitCode?.(findings) ?? ExitCode.ok);
}

/** The whole of a command that starts one operation and shows what it found. */
export function commandFor<Name extends OperationName>(
  name: Name,
  renderer: Renderer<FindingsOf<Name>>,
): Main<OptionsOf<Name>> {
  return (call) => {
    const operation = call.session.start(name, call.options, {
      signal: renderer.isInterruptible && interruptSignal(),
    });
    return present(call, operation as RunningOperation<FindingsOf<Name> & object, object>, renderer);
  };
}
