// Runs a tester on a shell script in place of a solution, to see what the tester itself does.
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Contents } from '../../../model/content.ts';
import type { ToolSpec } from '../../../model/problem/tool-spec.ts';
import type { ToolExit } from '../../process/launcher.ts';
import { isFile, readFile, writeFile } from '../../system/files.ts';
import { type Host, temporaryFolder } from '../../system/host.ts';
import { withTemporaryFolder } from '../../system/temporary-folder.ts';
import type { ToolCall, ToolRunner } from './toolbox.ts';

interface Stub {
  /** A shell script. It may read `given` from "$0.given", and write to "$0.saved". */
  script: string;
  given?: Buffer;
}

export type StubContext = { host: Host; toolbox: ToolRunner; signal: AbortSignal };

/** `saved` is what the script wrote to "$0.saved", if it made that file. */
export function runWithStub(
  tester: ToolSpec,
  call: ToolCall,
  { script, given }: Stub,
  { host, toolbox, contents, signal }: StubContext & { contents: Contents },
): Promise<{ exit: ToolExit; saved: Buffer | undefined }> {
  return withTemporaryFolder(temporaryFolder(host), async (folder) => {
    const solution = path.join(folder, 'solution');
    fs.writeFileSync(solution, `#!/bin/sh\n${script}\n`, { mode: 0o700 });
    if (given) writeFile(`${solution}.given`, given);
    const values = { ...call.values, solution };
    const exit = await toolbox.run(tester, { ...call, values, writes: [folder] }, contents, signal);
    return { exit, saved: isFile(`${solution}.saved`) ? readFile(`${solution}.saved`) : undefined };
  });
}
