import type { Arbiter, OpenOptions } from '../types/arbiter.ts';
import { Core } from './core.ts';

/** Opens the workspace at or above `cwd`. Nothing is read or written until an operation needs it. */
export async function openArbiter({
  cwd = process.cwd(),
  env = process.env,
}: OpenOptions = {}): Promise<Arbiter> {
  return new Core({ cwd, env });
}
