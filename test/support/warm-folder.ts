import { mkdirSync, symlinkSync } from 'node:fs';
import { inject } from 'vitest';
import { type Files, Folder } from './folder.ts';

/** A folder whose build cache holds what other tests have compiled. Not for tests of building, or of `.arbiter/`. */
export class WarmFolder extends Folder {
  constructor(files: Files = {}) {
    super(files);
    mkdirSync(this.path('.arbiter'), { recursive: true });
    symlinkSync(inject('sharedBuilds'), this.path('.arbiter/builds'));
  }
}
