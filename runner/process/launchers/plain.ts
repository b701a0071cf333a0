// The launcher for machines where the supervisor cannot be built. It limits only wall time and output.
import { readdirSync, readFileSync } from 'node:fs';
import * as path from 'node:path';
import { execa } from 'execa';
import { nowMs, repeatIfSuspended } from '../../../common/async/clock.ts';
import { inMemory } from '../../../common/bytes.ts';
import { unlessThrown } from '../../../common/errors/user-error.ts';
import { isFile, writeFile } from '../../system/files.ts';
import { withTemporaryFolder } from '../../system/temporary-folder.ts';
import { type Exit, type Launch, type Launcher, LaunchError, OWN_FOLDER } from '../launcher.ts';

// How long a process that left the group may hold the output open after the program has ended.
const DRAIN_MS = 500;

function killGroup(pid: number | undefined): void {
  // This fails if the group is already empty.
  if (pid !== undefined) unlessThrown(() => process.kill(-pid, 'SIGKILL'));
}

function filesLeftIn(folder: string, { files, outputs = [] }: Launch): Map<string, Buffer> {
  const written = files
    ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => !(name in files))
    : [];
  const names = [...written, ...outputs].filter((name) => isFile(path.join(folder, name)));
  return new Map(names.map((name) => [name, readFileSync(path.join(folder, name))]));
}

async function launchIn(folder: string, launch: Launch, signal: AbortSignal): Promise<Exit> {
  const { command, caseEnv = {}, input, limits, onOutput } = launch;
  const withFolder = (word: string): string => word.replaceAll(OWN_FOLDER, () => folder);
  const [file = '', ...args] = command.map(withFolder);
  const env = { ...launch.env };
  for (const [name, value] of Object.entries(caseEnv)) env[name] = withFolder(value);
  for (const [name, bytes] of Object.entries({ ...launch.files, ...launch.writableFiles }))
    writeFile(path.join(folder, name), inMemory(bytes));
  const options = {
    cwd: folder,
    env,
    extendEnv: false,
    input: inMemory(input),
    detached: true,
    reject: false,
    buffer: false,
  };
  const subprocess = execa(file, args, options);
  const started = nowMs();
  let wallMs = 0;
  let stoppedFor: Exit['stoppedFor'] = null;
  const stop = (reason: Exit['stoppedFor']): void => {
    stoppedFor ??= reason;
    killGroup(subprocess.pid);
  };
  const capture = (stream: 'stdout' | 'stderr'): Buffer[] => {
    const parts: Buffer[] = [];
    let size = 0;
    subprocess[stream].on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limits.outputBytes) stop('output');
      else parts.push(chunk);
      if (!stoppedFor) onOutput?.(stream, chunk);
    });
    return parts;
  };
  const stdout = capture('stdout');
  const stderr = capture('stderr');
  const cancel = (): void => stop(null);
  let timer = setTimeout(stop, limits.wallMs, 'wall');
  signal.addEventListener('abort', cancel);
  subprocess.once('exit', () => {
    wallMs = nowMs() - started;
    killGroup(subprocess.pid);
    clearTimeout(timer);
    timer = setTimeout(
      () => [subprocess.stdout, subprocess.stderr].forEach((stream) => stream.destroy()),
      DRAIN_MS,
    );
  });

  const result = await subprocess;
  clearTimeout(timer);
  signal.removeEventListener('abort', cancel);
  signal.throwIfAborted();
  if (subprocess.pid === undefined) throw new LaunchError(`cannot start ${file}: ${result.code}`);
  return {
    code: result.exitCode ?? null,
    signal: result.signal ?? null,
    stoppedFor,
    cpuMs: null,
    wallMs,
    memoryKiB: null,
    starvedMs: 0,
    stackBytes: 0,
    stackCapBytes: 0,
    stdout: Buffer.concat(stdout),
    stderr: Buffer.concat(stderr),
    files: filesLeftIn(folder, launch),
    peerEndedFirst: false,
    silentMs: 0,
    asleepMs: 0,
    outlivedInput: false,
  };
}

async function launchOnce(temporaryFolder: string, launch: Launch, signal: AbortSignal): Promise<Exit> {
  signal.throwIfAborted();
  if (launch.folder !== undefined) return launchIn(launch.folder, launch, signal);
  return withTemporaryFolder(temporaryFolder, (folder) => launchIn(folder, launch, signal));
}

export function plainLauncher(temporaryFolder: string): Launcher {
  return {
    // This launcher keeps the time itself, which it cannot do while arbiter is suspended.
    launch: (launch, signal) => repeatIfSuspended(() => launchOnce(temporaryFolder, launch, signal)),
    close: () => Promise.resolve(),
  };
}
