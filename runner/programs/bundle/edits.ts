import type { Span } from '../library/rust/tokens.ts';

export interface TextEdit extends Span {
  text: string;
}

/** Applies edits in order of position. An edit that starts inside another is dropped. */
export function applyEdits(text: string, edits: TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((left, right) => left.start - right.start || right.end - left.end)) {
    if (edit.start < done) continue;
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Returns an edit that removes a span, and its whole line if nothing else is on it. */
export function removal(text: string, { start, end }: Span): TextEdit {
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const rest = /^[ \t]*\n/.exec(text.slice(end, end + 200))?.[0];
  const isAlone = rest !== undefined && text.slice(lineStart, start).trim() === '';
  return isAlone ? { start: lineStart, end: end + rest.length, text: '' } : { start, end, text: '' };
}

export function endingInNewline(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
