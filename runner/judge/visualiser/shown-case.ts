// One stored result, as a visualiser is given it.
import type { Bytes } from '../../../common/bytes.ts';
import type { Contents } from '../../../model/content.ts';
import { type ToolSpec, uses } from '../../../model/problem/tool-spec.ts';
import { callFor, type CheckedCase } from '../../programs/tools/checker-call.ts';
import type { ToolCall } from '../../programs/tools/toolbox.ts';

export interface ShownCase extends CheckedCase {
  output: Bytes;
  transcript: Bytes;
}

/** A tool with the files that it is built from. */
export interface ReadyTool {
  tool: ToolSpec;
  contents: Contents;
}

export function callToShow(tool: ToolSpec, shown: ShownCase): ToolCall {
  const call = callFor(tool, shown, shown.output);
  return uses(tool, 'transcript')
    ? { ...call, files: { ...call.files, transcript: shown.transcript } }
    : call;
}
