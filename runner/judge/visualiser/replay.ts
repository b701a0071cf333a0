// Plays a stored case in a tester's own window. The tester is sent the stored output, so no solution runs again.
import { inMemory } from '../../../common/bytes.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { isInteractiveScorer, type ScorerSpec, type ToolSpec } from '../../../model/problem/tool-spec.ts';
import { lastLine, outputSuffix, textOf } from '../../../scorer/replies/reply.ts';
import { runWithStub, type StubContext } from '../../programs/tools/stub-solution.ts';
import { exitFault } from '../../programs/tools/toolbox.ts';
import { callToShow, type ReadyTool, type ShownCase } from './shown-case.ts';

const NO_WINDOW_FLAGS = ['-novis', '-nv'];
const WINDOW_OPEN_MS = 24 * 3_600_000;
// Prints the stored output and closes stdout. It keeps reading stdin, or the tester's writes would fail.
const REPLAY = 'cat "$0.given" &\nexec cat >/dev/null 2>&1';
const NO_DISPLAY = /HeadlessException|AWTError|libawt_xawt/;

/** A tester without its flag that suppresses the window, such as TopCoder's -novis. Undefined if it has no such flag. */
export function withWindow(scorer: ScorerSpec): ToolSpec | undefined {
  if (!isInteractiveScorer(scorer) || scorer.role !== 'tester') return undefined;
  const words = scorer.tool.words.filter((word) => !NO_WINDOW_FLAGS.includes(word));
  return words.length < scorer.tool.words.length ? { ...scorer.tool, words } : undefined;
}

/** Resolves when the window is closed, with the tester's last lines of output. */
export async function replay(
  { tool, contents }: ReadyTool,
  shown: ShownCase,
  context: StubContext,
): Promise<string> {
  const unhurried = { ...tool, timeLimitMs: WINDOW_OPEN_MS };
  const call = { ...callToShow(tool, shown), input: shown.input };
  const stub = { script: REPLAY, given: inMemory(shown.output) };
  const { exit } = await runWithStub(unhurried, call, stub, { ...context, contents });
  const [stdout, stderr] = [textOf(exit.stdout), textOf(exit.stderr)];
  if (NO_DISPLAY.test(stdout + stderr))
    throw new UserError(
      'visualiser',
      `the ${tool.name} cannot open a window here`,
      'It needs a display (DISPLAY, or ssh -X) and a Java that is not headless, such as default-jre.',
    );

  const fault = exitFault(exit, unhurried);
  if (fault !== undefined)
    throw new UserError('visualiser', `the ${tool.name} ${fault}${outputSuffix(exit)}`);
  return lastLine(stdout, stderr);
}
