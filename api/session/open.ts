import type { Arbiter, OpenOptions } from '../arbiter.ts';
import { type OperationName, OPTIONS } from '../options/index.ts';
import { Session, type SessionControls } from './session.ts';

/** Gives each operation a method of its own. A query of the history gives only its result. */
export function arbiterOf(session: Session): Arbiter {
  const operations: Record<string, unknown> = {};
  const history: Record<string, unknown> = {};
  for (const name of Object.keys(OPTIONS) as OperationName[]) {
    const start = (options?: never, controls?: SessionControls): { result: unknown } =>
      session.start(name, options, controls);
    const query = /^history\.(.*)/.exec(name)?.[1];
    if (query === undefined) operations[name] = start;
    else history[query] = (options?: never) => start(options).result;
  }
  return { ...operations, history, close: () => session.close() } as unknown as Arbiter;
}

/** Opens the workspace at or above `cwd`. Nothing is read or written until an operation needs it. */
export async function openArbiter({
  cwd = process.cwd(),
  env = process.env,
}: OpenOptions = {}): Promise<Arbiter> {
  return arbiterOf(new Session({ cwd, env }));
}
