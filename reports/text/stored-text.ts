// Stored bytes of any size and content, as text for a report.
import { type Bytes, inMemory } from '../../common/bytes.ts';
import { characterStart, printableLines } from '../../common/text/printable.ts';
import { formatBytes } from '../../common/text/units.ts';
import type { ResultRecord, RunHeader } from '../../model/runs/records.ts';
import type { CommandContext } from './reproduce.ts';

const MAX_CHARACTER_BYTES = 4;

export interface Archive extends CommandContext {
  /** A result's input, answer or artefact. Returns undefined if it has been cleaned away. */
  read(run: RunHeader, result: ResultRecord, name: string): Bytes | undefined;
  /** Like `read`, but only for these results, and much quicker for many. */
  readerOf(results: ResultRecord[]): Archive['read'];
}

export function clip(bytes: Bytes, maxBytes: number, keep: 'start' | 'end' = 'start'): string {
  if (bytes.length === 0) return '';
  if (bytes.length <= maxBytes) return printableLines(inMemory(bytes));
  const gap = `[${formatBytes(bytes.length - maxBytes)} more]`;
  const length = maxBytes + MAX_CHARACTER_BYTES;
  const part = keep === 'start' ? bytes.subarray(0, length) : bytes.subarray(-length);
  return keep === 'start'
    ? `${printableLines(part.subarray(0, characterStart(part, maxBytes)))}\n${gap}`
    : `${gap}\n${printableLines(part.subarray(characterStart(part, part.length - maxBytes)))}`;
}
