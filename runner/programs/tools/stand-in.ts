// A shell script in the place of a solution, for a tester that is run to see what the tester itself does.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { fileError } from '../../system/files.ts';
import { type Host, temporaryFolder } from '../../system/host.ts';

/** `use` is given the script's path. The script may keep files beside itself, as `$0.name`. */
export async function withStandIn<T>(
  host: Host,
  script: string,
  use: (file: string) => Promise<T>,
): Promise<T> {
  let folder: string;
  try {
    folder = fs.mkdtempSync(path.join(temporaryFolder(host), 'arbiter-'));
  } catch (error) {
    throw fileError('write to', temporaryFolder(host), error);
  }
  try {
    const file = path.join(folder, 'solution');
    fs.writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o700 });
    return await use(file);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
