/** The files that a solution reads and writes instead of stdin and stdout. */
export interface NamedFiles {
  input?: string | undefined;
  output?: string | undefined;
}

export function isPlainFileName(name: string): boolean {
  return /^[^/\0\n]{1,200}$/.test(name) && name !== '.' && name !== '..';
}
