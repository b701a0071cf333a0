// Stored bytes of any size and content, as text for a report.
import { characterStart, printableLines } from '../../common/text/printable.ts';
import { formatBytes } from '../../common/text/units.ts';
import type { ResultRecord, RunHeader } from '../../model/runs/records.ts';
import type { CommandContext } from './reproduce.ts';

export interface Archive extends CommandContext {
  /** A result's input, answer or artefact. Returns undefined if it has been cleaned away. */
  read(run: RunHeader, result: ResultRecord, name: string): Buffer | undefined;
  /** Like `read`, but only for these results, and much quicker for many. */
  readerOf(results: ResultRecord[]): Archive['read'];
}

export function clip(bytes: Buffer, maxBytes: number, keep: 'start' | 'end' = 'start'): string {
  if (bytes.length === 0) return '';
  if (bytes.length <= maxBytes) return printableLines(bytes);
  const gap = `[${formatBytes(bytes.length - maxBytes)} more]`;
  return keep === 'start'
    ? `${printableLines(bytes.subarray(0, characterStart(bytes, maxBytes)))}\n${gap}`
    : `${gap}\n${printableLines(bytes.subarray(characterStart(bytes, bytes.length - maxBytes)))}`;
}
