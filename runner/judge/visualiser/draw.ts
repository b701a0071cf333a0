// Draws a stored output, with a visualiser or with the checker that drew it when it was judged.
import { UserError } from '../../../common/errors/user-error.ts';
import { uses } from '../../../model/problem/tool-spec.ts';
import { outputSuffix } from '../../../scorer/replies/reply.ts';
import { exitFault, toolFault, type ToolRunner } from '../../programs/tools/toolbox.ts';
import { pictureAmong } from '../scoring.ts';
import { callToShow, type ReadyTool, type ShownCase } from './shown-case.ts';

const PRINTED_PICTURE = /^(\s*<[!?a-z]|\x89PNG|\xFF\xD8\xFF)/i;

/** Returns the tool's picture, or throws if it draws none. Its exit code may be a verdict, so any will do. */
export async function draw(
  { tool, contents }: ReadyTool,
  shown: ShownCase,
  toolbox: ToolRunner,
  signal: AbortSignal,
): Promise<Buffer> {
  const call = { ...callToShow(tool, shown), input: uses(tool, 'output') ? undefined : shown.output };
  const exit = await toolbox.run(tool, call, contents, signal);

  const isPrinted = exit.code === 0 && PRINTED_PICTURE.test(exit.stdout.toString('latin1', 0, 256));
  const picture = pictureAmong(exit.files) ?? (isPrinted ? exit.stdout : undefined);
  if (toolFault(exit, tool) === undefined && picture?.length) return picture;
  const reason = exitFault(exit, tool) ?? 'drew no picture';
  throw new UserError(
    'visualiser',
    `the ${tool.name} ${reason}${outputSuffix(exit)}`,
    exit.code === 0
      ? 'It must leave an .html, .svg, .png or .jpg file in its folder, or print one.'
      : undefined,
  );
}
