// A queue with real workers, each in a folder of its own, all ended with the test.
import { expect, onTestFinished } from 'vitest';
import type { ResultJson } from '../../reports/json/types/parts.ts';
import { type Files, Folder, PATIENTLY } from './folder.ts';
import { freePort, RedisServer } from './redis.ts';

type Started = ReturnType<Folder['start']>;

export async function startRedis(flags?: string[], port?: number) {
  const redis = new RedisServer(port ?? (await freePort()), flags);
  onTestFinished(() => redis.kill());
  return redis.start();
}

/** Waits until a command that is still running has printed something. */
export function follow(command: Started) {
  let text = '';
  command.all?.on('data', (chunk) => (text += chunk));
  const count = (pattern: RegExp) => text.match(new RegExp(pattern, 'gm'))?.length ?? 0;
  return {
    count,
    until: (pattern: RegExp, times = 1) =>
      expect.poll(() => count(pattern) >= times || text, PATIENTLY).toBe(true),
  };
}

interface WorkerSetup {
  flags?: string[];
  files?: Files;
  env?: Record<string, string>;
}

export async function startWorker(url: string, name: string, setup: WorkerSetup = {}) {
  const { flags = ['--no-sandbox'], files, env } = setup;
  const folder = new Folder(files);
  const command = folder.start(['worker', '--name', name, '-j', '1', ...flags], {
    env: { ARBITER_QUEUE: url, ...env },
  });
  onTestFinished(async () => {
    command.kill('SIGCONT');
    command.kill();
    await command;
  });
  const output = follow(command);
  await output.until(/is ready/);
  const solutions = () => folder.survivors().filter((line) => /^\S+\/program /.test(line));
  return { folder, command, output, solutions };
}

/** A user's folder whose commands go to a queue, and that queue's workers. */
export async function onQueue(files: Files, names: string[], setup?: WorkerSetup) {
  const redis = await startRedis();
  const folder = new Folder(files);
  folder.env.ARBITER_QUEUE = redis.url;
  const workers = await Promise.all(names.map((name) => startWorker(redis.url, name, setup)));
  return { redis, folder, workers };
}

/** What does not depend on where or when a case ran. */
export function essence(results: ResultJson[]) {
  return results.map(({ cpuMs: _cpu, wallMs: _wall, memoryKiB: _memory, worker: _worker, ...rest }) => rest);
}
