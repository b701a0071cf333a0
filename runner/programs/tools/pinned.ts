// A tool that is a command runs from the user's own folder, where it finds all that lies beside it. If one of its
// files is edited during a run, the run goes on with a copy of the files as they were.
import * as path from 'node:path';
import { type Contents, hashBytes } from '../../../model/content.ts';
import { filesOfTool, type ToolSpec } from '../../../model/problem/tool-spec.ts';
import { isFile, readFile } from '../../system/files.ts';
import { fingerprintOf } from '../../system/fingerprint.ts';
import { packTool, unpackTool } from './portable.ts';

export class PinnedTools {
  readonly #buildsFolder: string;
  /** For each tool that has been seen intact: its files' fingerprints at that time. */
  readonly #fingerprints = new WeakMap<ToolSpec, string>();
  readonly #copies = new WeakMap<ToolSpec, ToolSpec>();

  constructor(buildsFolder: string) {
    this.#buildsFolder = buildsFolder;
  }

  /** The tool itself, or a copy of its original files once one of them has been edited. */
  current(tool: ToolSpec, contents: Contents): ToolSpec {
    const copy = this.#copies.get(tool);
    if (copy || this.#isIntact(tool)) return copy ?? tool;
    const available = new Map(contents);
    const made = unpackTool(packTool(tool, available), available, this.#buildsFolder);
    this.#copies.set(tool, made);
    return made;
  }

  #isIntact(tool: ToolSpec): boolean {
    const files = filesOfTool(tool);
    if (files.length === 0) return true;
    const places = files.map((file) => path.resolve(tool.home, file.path));
    const fingerprints = places.map(fingerprintOf).join();
    if (this.#fingerprints.get(tool) === fingerprints) return true;
    const isIntact = places.every(
      (place, index) => isFile(place) && hashBytes(readFile(place)) === files[index]?.hash,
    );
    if (isIntact) this.#fingerprints.set(tool, fingerprints);
    return isIntact;
  }
}
