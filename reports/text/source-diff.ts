import { structuredPatch } from 'diff';
import { cleanText } from '../../common/text/clean-text.ts';
import { printable, printableLines } from '../../common/text/printable.ts';
import type { Version } from '../../model/version.ts';

// Beyond this, two files are shown as wholly replaced: the search is quadratic.
const MAX_EDITS = 4000;

export interface FileDiff {
  /** The library file's name. Null for the source itself. */
  include: string | null;
  /** Unified-diff lines, each starting with @, +, - or a space. */
  lines: string[];
}

function textOf(bytes: Buffer | undefined): string {
  return bytes ? printableLines(cleanText(bytes)).replace(/(?<=[^\n])$/, '\n') : '';
}

export function diffTexts(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MAX_EDITS });
  if (patch)
    return patch.hunks.flatMap((hunk) => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      ...hunk.lines,
    ]);
  const [removed = [], added = []] = [before, after].map((text) => text.split('\n').slice(0, -1));
  return [
    `@@ -1,${removed.length} +1,${added.length} @@`,
    ...removed.map((line) => `-${line}`),
    ...added.map((line) => `+${line}`),
  ];
}

/** The differences of each file that has any. */
export function diffVersions(before: Version, after: Version): FileDiff[] {
  const includes = [...new Set([...before.includes.keys(), ...after.includes.keys()])].toSorted();
  const bytesIn = (version: Version, include: string | null): Buffer | undefined =>
    (include === null ? version.source : version.includes.get(include))?.bytes;
  return [null, ...includes]
    .map((include) => ({
      include,
      lines: diffTexts(textOf(bytesIn(before, include)), textOf(bytesIn(after, include))),
    }))
    .filter(({ lines }) => lines.length > 0);
}

/** A version's files as printable text. The source itself has the name ''. */
export function filesOfVersion({ source, includes }: Version): [name: string, text: string][] {
  return [['', source] as const, ...includes].map(([name, { bytes }]) => [
    printable(name),
    printableLines(cleanText(bytes)).replace(/(?<=[^\n])$/, '\n'),
  ]);
}
