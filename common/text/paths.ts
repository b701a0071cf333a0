import * as path from 'node:path';

const MAX_LEVELS_UP = 2;

/** A path as the user would type it from `cwd`. */
export function displayPath(cwd: string, file: string): string {
  const relative = path.relative(cwd, file) || '.';
  return relative.startsWith(`${'../'.repeat(MAX_LEVELS_UP)}..`) ? file : relative;
}

/** Rewrites the absolute paths in a message as `displayPath` would. */
export function shortenPaths(cwd: string, message: string): string {
  let text = message;
  for (let up = 0, folder = cwd; up <= MAX_LEVELS_UP && folder !== '/'; up++, folder = path.dirname(folder)) {
    const prefix = '../'.repeat(up);
    const escaped = folder.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    text = text.replace(new RegExp(`(?<=^|[\\s"'(])${escaped}(/|(?=$|[:,]))`, 'g'), (_, slash) =>
      slash ? prefix : prefix.slice(0, -1) || '.',
    );
  }
  return text;
}
