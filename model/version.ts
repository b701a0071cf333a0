// A version is a solution's source and the files of the author's library that it uses. The compiler and its flags are no part of it.
import { cleanInput } from '../common/text/clean-text.ts';
import { type Content, hashValue, toContent } from './content.ts';

export interface Version {
  hash: string;
  source: Content;
  /** The library files, by path from the source's folder. */
  includes: Map<string, Content>;
}

export function makeVersion(source: Content, includes: Map<string, Content>): Version {
  const includeHashes = Object.fromEntries([...includes].map(([file, { hash }]) => [file, hash]));
  return { hash: hashValue([source.hash, includeHashes]), source, includes };
}

/** A hash that is equal for versions that differ only in how an editor saved them, as in their line ends. */
export function cleanHashOf({ source, includes }: Version): string {
  const clean = ({ bytes }: Content): Content => toContent(cleanInput(bytes));
  return makeVersion(clean(source), new Map([...includes].map(([name, file]) => [name, clean(file)]))).hash;
}
