// Packs a tool into files known by hash, with no path of this machine, and unpacks it into a folder of its own.
import * as fs from 'node:fs';
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { type Bytes, inMemory } from '../../../common/bytes.ts';
import { sum } from '../../../common/collections.ts';
import { MIB } from '../../../common/text/units.ts';
import { bytesOf, type Contents, hashValue } from '../../../model/content.ts';
import { filesOfTool, HOME, type ToolSpec } from '../../../model/problem/tool-spec.ts';
import { checkSize, commonFolder, isFolder, readFile, writeFile, writeFolder } from '../../system/files.ts';
import { addFile } from './tool-inputs.ts';

const MAX_FOLDER_BYTES = 256 * MIB;

function filesUnder(folder: string): string[] {
  const entries = fastGlob.sync('**', { cwd: folder, absolute: true, stats: true });
  checkSize(folder, sum(entries.map(({ stats }) => stats?.size ?? 0)), MAX_FOLDER_BYTES);
  return entries.map((entry) => entry.path).toSorted();
}

/** Packs a tool. The files and folders that its words name keep their places relative to each other. */
export function packTool(tool: ToolSpec, contents: Map<string, Bytes>): ToolSpec {
  const hashes = new Map(filesOfTool(tool).map((file) => [path.resolve(tool.home, file.path), file.hash]));
  const named = [...hashes.keys()];
  const placeOf = (word: string): string | undefined =>
    word.startsWith(HOME)
      ? path.resolve(tool.home, word.slice(HOME.length))
      : named.find((file) => file === word);
  const folders = tool.words.flatMap((word) => placeOf(word) ?? []).filter(isFolder);
  const root = commonFolder(tool.home, [...named, ...folders]);
  const files = [...new Set([...named, ...folders.flatMap(filesUnder)])].map((file) => {
    // The bytes from when the run was planned are preferred to those on disk.
    const bytes = contents.get(hashes.get(file) ?? '') ?? readFile(file);
    return addFile(contents, path.relative(root, file), inMemory(bytes));
  });
  const words = tool.words.map((word) => {
    const place = placeOf(word);
    return place === undefined ? word : HOME + path.relative(root, place);
  });
  return { ...tool, home: '', files, words, reads: undefined, inputs: undefined };
}

export function unpackTool(tool: ToolSpec, contents: Contents, buildsFolder: string): ToolSpec {
  const home = path.join(buildsFolder, `tool-${hashValue(tool.files).slice(0, 32)}`);
  if (tool.files.length === 0 || isFolder(home)) return { ...tool, home };
  writeFolder(home, (draft) => {
    for (const file of tool.files) {
      writeFile(path.join(draft, file.path), bytesOf(contents, file.hash));
      fs.chmodSync(path.join(draft, file.path), 0o755);
    }
  });
  return { ...tool, home };
}
