// `keep_files`: what a solution writes in its folder, stored as artefacts under the files' own names.
import { MIB } from '../../common/text/units.ts';

export const MAX_KEPT_FILES = 16;
const MAX_KEPT_BYTES = MIB;

/** A kept file may have none of these names. */
export const STANDARD_ARTEFACTS = ['input', 'output', 'answer', 'stderr', 'transcript', 'picture'] as const;

/** Its start and its end, as either may be what matters in a log. */
export function boundedLog(bytes: Buffer, kept = MAX_KEPT_BYTES): Buffer {
  if (bytes.length <= kept) return bytes;
  const gap = Buffer.from(`\n[${bytes.length - kept} bytes not kept]\n`);
  return Buffer.concat([bytes.subarray(0, kept / 2), gap, bytes.subarray(-kept / 2)]);
}
