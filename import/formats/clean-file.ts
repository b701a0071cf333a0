import { cleanText } from '../../common/text/clean-text.ts';
import type { SourceFile } from '../sources/tree.ts';

/** UTF-8 with LF line ends, for a case that is then judged byte for byte. Its `size` stays that of the original. */
export function withCleanText(file: SourceFile): SourceFile {
  return { ...file, read: async () => cleanText(await file.read()) };
}
