import chalk from 'chalk';
import type { Bytes } from '../../../common/bytes.ts';
import { printableLines } from '../../../common/text/printable.ts';
import type { Verdict } from '../../../scorer/problem.ts';

const LONGEST_LINE = 200;
const EXCERPT_BYTES = 65_536;

export function paintVerdict(verdict: Verdict, text: string = verdict): string {
  if (verdict === 'AC') return chalk.green(text);
  if (verdict === 'UNCHECKED') return chalk.cyan(text);
  if (verdict === 'JE') return chalk.magenta.bold(text);
  return verdict === 'TLE' || verdict === 'MLE' || verdict === 'OLE'
    ? chalk.yellow.bold(text)
    : chalk.red.bold(text);
}

export function indent(text: string, spaces = 2): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

export function joinFacts(facts: (string | false | null | undefined)[]): string {
  return facts.filter(Boolean).join(chalk.dim(' · '));
}

/** Joins what is not empty, with a blank line between. */
export function paragraphs(parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function lines(parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

/** Some lines of a text of any size and content, made safe, and a mark where more was left out. */
export function excerpt(text: Bytes | string, maxLines: number, keep: 'start' | 'end' = 'start'): string {
  const whole = typeof text === 'string' ? Buffer.from(text) : text;
  const bytes = keep === 'start' ? whole.subarray(0, EXCERPT_BYTES) : whole.subarray(-EXCERPT_BYTES);
  const all = printableLines(bytes).trimEnd().split('\n');
  const kept = keep === 'start' ? all.slice(0, maxLines) : all.slice(-maxLines);
  const shown = kept.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
  if (kept.length === all.length && bytes.length === whole.length) return shown.join('\n');
  return (keep === 'start' ? [...shown, chalk.dim('…')] : [chalk.dim('…'), ...shown]).join('\n');
}

/** A block of text with a caption in its left margin. */
export function captioned(caption: string, text: string): string {
  return chalk.dim(caption.padEnd(10)) + indent(text, 10).replace(/^ {10}/, '');
}
