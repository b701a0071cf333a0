import { findOnPath } from '../../runner/process/find-executable.ts';

export const HOST = { cwd: process.cwd(), env: process.env as Record<string, string> };

export function programOnPath(name: string): string | undefined {
  return findOnPath(name, HOST);
}
