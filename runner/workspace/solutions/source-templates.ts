// The user's own starting point for a new solution.
import * as path from 'node:path';
import { foldersUpFrom, isFile } from '../../system/files.ts';
import type { Workspace } from '../workspace.ts';

/** The template that arbiter.toml names, or else each template.EXT of the nearest folder upwards that has any. */
export function findTemplates({ root, template, languages }: Workspace): string[] {
  if (template !== undefined) return [template];
  const names = languages.flatMap(({ extensions }) =>
    ['template', 'Template'].flatMap((name) => extensions.map((ending) => name + ending)),
  );
  for (const folder of foldersUpFrom(root)) {
    const found = names.map((name) => path.join(folder, name)).filter(isFile);
    if (found.length > 0) return found;
  }
  return [];
}
