import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import type { TestProject } from 'vitest/node';
import { programOnPath } from '../programs.ts';

declare module 'vitest' {
  interface ProvidedContext {
    sharedBuilds: string;
  }
}

/** A version manager's shim, such as pyenv's, takes longer to start than a small run takes in all. */
function bypassPythonShim(): void {
  const found = programOnPath('python3');
  if (found === undefined || path.basename(path.dirname(found)) !== 'shims') return;
  const python = execFileSync(found, ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' });
  process.env.PATH = process.env.PATH?.replace(path.dirname(found), (shims) =>
    [path.dirname(python.trim()), shims].join(path.delimiter),
  );
}

export function setup(project: TestProject) {
  bypassPythonShim();
  const sharedBuilds = realpathSync(mkdtempSync(path.join(tmpdir(), 'arbiter-test-builds-')));
  project.provide('sharedBuilds', sharedBuilds);
  return () => rmSync(sharedBuilds, { recursive: true, force: true });
}
