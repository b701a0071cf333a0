// Builds the supervisor on first use, with whichever C compiler this machine has.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { hashBytes } from '../../../model/content.ts';
import { isFile, packageRoot, temporaryName } from '../../system/files.ts';
import { type Host, userCacheFolder } from '../../system/host.ts';
import { findOnPath } from '../find-executable.ts';
import { forThisSystem } from '../install-hint.ts';

const COMPILERS = ['cc', 'gcc', 'clang'];
const COMPILE_TIMEOUT_MS = 60_000;

export type SupervisorBinary = { path: string } | { missing: string };

export function supervisorFolder(): string {
  return path.join(packageRoot(), 'runner/process/supervisor');
}

export async function compileSupervisor(host: Host, flags: string[] = []): Promise<SupervisorBinary> {
  const folder = path.join(supervisorFolder(), 'native');
  const names = fs.readdirSync(folder).filter((name) => /\.[ch]$/.test(name));
  const texts = names.map((name) => fs.readFileSync(path.join(folder, name), 'latin1'));
  const key = hashBytes([...texts, ...flags, process.platform, process.arch].join()).slice(0, 16);
  const binary = path.join(userCacheFolder(host), `supervisor-${key}`);
  if (isFile(binary)) return { path: binary };

  const compiler = COMPILERS.map((name) => findOnPath(name, host)).find((found) => found !== undefined);
  if (compiler === undefined)
    return { missing: `there is no C compiler on PATH (${forThisSystem('sudo apt install gcc', host)})` };
  const temporary = temporaryName(binary);
  const sources = names.filter((name) => name.endsWith('.c'));
  const { execa } = await import('execa');
  const result = await execa(compiler, ['-O2', ...flags, ...sources, '-o', temporary], {
    cwd: folder,
    env: host.env,
    extendEnv: false,
    timeout: COMPILE_TIMEOUT_MS,
    reject: false,
  });
  if (result.failed || !isFile(temporary)) {
    return {
      missing: `${compiler} could not build it: ${result.stderr.split('\n')[0] || result.shortMessage}`,
    };
  }
  fs.renameSync(temporary, binary);
  return { path: binary };
}
