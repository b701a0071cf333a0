// `keep_files`: what a solution writes in its folder, stored as artefacts under the files' own names.
import type { Bytes } from '../../common/bytes.ts';
import { MIB } from '../../common/text/units.ts';

export const MAX_KEPT_FILES = 16;
const MAX_KEPT_BYTES = MIB;

/** The names that arbiter's own artefacts have, and that a kept file therefore may not. */
export const STANDARD_ARTEFACTS = ['input', 'output', 'answer', 'stderr', 'transcript', 'picture'] as const;

/** Cuts out the middle of a long log, because either its start or its end may be what matters. */
export function boundedLog<B extends Bytes>(bytes: B, kept = MAX_KEPT_BYTES): B | Buffer {
  if (bytes.length <= kept) return bytes;
  const gap = Buffer.from(`\n[${bytes.length - kept} bytes not kept]\n`);
  return Buffer.concat([bytes.subarray(0, kept / 2), gap, bytes.subarray(-kept / 2)]);
}

/** The artefact that holds what a tester sent to the solution. */
export const RECEIVED = 'arbiter-received';
