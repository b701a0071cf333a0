import { type Bytes, NO_BYTES } from '../../../common/bytes.ts';
import { type ToolSpec, uses } from '../../../model/problem/tool-spec.ts';
import { OWN_FOLDER } from '../../process/launcher.ts';
import type { ToolCall } from './toolbox.ts';

/** What a checker may be told about a case. */
export interface CheckedCase {
  input: Bytes;
  answer: Bytes | null;
  seed: string | null;
  /** What the checker left in its folder in the pass before. */
  feedback?: Record<string, Buffer> | undefined;
}

/** The call of a tool on a case. It writes only the files that the tool's words name. */
export function callFor(
  tool: ToolSpec,
  { input, answer, seed, feedback }: CheckedCase,
  output?: Bytes,
): ToolCall {
  const files: Record<string, Bytes> = {};
  if (uses(tool, 'input')) files.input = input;
  if (uses(tool, 'answer')) files.answer = answer ?? NO_BYTES;
  if (uses(tool, 'output') && output) files.output = output;
  return { files, writableFiles: feedback, values: { seed: seed ?? '', output: `${OWN_FOLDER}/output` } };
}
