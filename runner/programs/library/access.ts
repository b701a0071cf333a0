// Decides which files a sandboxed solution may use as its library. It could otherwise bring an answer, the
// checker or a secret into the sandbox.
import * as path from 'node:path';
import { isFile, isWithin, realPath } from '../../system/files.ts';
import type { ConfiguredLanguage } from '../languages/index.ts';
import { localSearchFolders } from './c/index.ts';
import { type LanguageFamily, familyOf } from './index.ts';

const SOURCE_FILE: Record<LanguageFamily, RegExp> = {
  c: /\.(h|hh|hpp|hxx|c|cc|cpp|cxx|inc|inl|ipp|tcc|tpp)$/i,
  python: /\.py$/,
  rust: /\.rs$/,
  java: /\.java$/,
  go: /\.go$/,
  node: /\.[cm]?[jt]s$/,
};
const HEADER = /\.h\w*$/i;

export type FileFilter = (file: string) => boolean;

interface Untrusted {
  file: string;
  language: ConfiguredLanguage;
  problem: { casesFolder: string; toolSources: string[] };
}

export function sandboxFilter(
  workspace: { root: string; casesFolder: string },
  { file: solution, language, problem }: Untrusted,
): FileFilter {
  const family = familyOf(language);
  const granted = [
    path.dirname(solution),
    ...localSearchFolders(language),
    ...(language.libraryFolders ?? []),
  ];
  const allowed = [workspace.root, ...granted].map(realPath);
  const forbidden = [workspace.casesFolder, problem.casesFolder].map(realPath);
  // A checker may share a header with the solutions, but its own code is not theirs to read.
  const tools = problem.toolSources.filter((file) => !HEADER.test(file)).map(realPath);
  return (named) => {
    const file = realPath(named);
    // In the AtCoder Library, `dsu` is an alias of `dsu.hpp`.
    const isAlias = family === 'c' && path.extname(file) === '' && isFile(`${file}.hpp`);
    if (!family || !(SOURCE_FILE[family].test(file) || isAlias) || tools.includes(file)) return false;
    // The innermost folder decides, and an allowed one wins a tie.
    const [folder] = [...allowed, ...forbidden]
      .filter((other) => isWithin(other, file))
      .toSorted((left, right) => right.length - left.length);
    return folder !== undefined && allowed.includes(folder) && !/(^|\/)\./.test(path.relative(folder, file));
  };
}
