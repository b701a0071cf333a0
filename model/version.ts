// A version is a solution's source and the files of the author's library that it uses. The compiler and its flags are no part of it.
import { type Content, hashValue } from './content.ts';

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
