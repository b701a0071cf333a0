import { cleanText } from '../../common/text/clean-text.ts';
import type { SourceFile } from '../sources/tree.ts';

/** A file read as UTF-8 with LF line ends, for a case that is judged byte for byte. Its `size` stays the original's. */
export function withCleanText(file: SourceFile): SourceFile {
  return { ...file, read: async () => cleanText(await file.read()) };
}
