// The user's own starting point for a new solution.
import * as path from 'node:path';
import { isFile } from '../../system/files.ts';
import type { Workspace } from '../workspace.ts';

function templatesFrom(folder: string, workspace: Workspace): string[] {
  const own = workspace.languages
    .flatMap(({ extensions }) =>
      ['template', 'Template'].flatMap((name) => extensions.map((ending) => name + ending)),
    )
    .map((name) => path.join(folder, name))
    .filter(isFile);
  const parent = path.dirname(folder);
  return own.length > 0 || parent === folder ? own : templatesFrom(parent, workspace);
}

/** The template that arbiter.toml names, or else each template.EXT of the nearest folder upwards that has any. */
export function findTemplates(workspace: Workspace): string[] {
  return workspace.template === undefined ? templatesFrom(workspace.root, workspace) : [workspace.template];
}
