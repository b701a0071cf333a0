// Starts a solution for a problem that has just arrived, from the user's template.
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { languageOf } from '../../runner/programs/languages/index.ts';
import { isFile, isTaken, listFolder } from '../../runner/system/files.ts';
import { isNamedLikeATool } from '../../runner/workspace/solutions/file-names.ts';
import { looseSources } from '../../runner/workspace/solutions/loose-sources.ts';
import { findTemplates } from '../../runner/workspace/solutions/source-templates.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';
import { diskFile } from '../sources/folder.ts';
import { createFile } from '../write/staging.ts';

export function checkedTemplates(workspace: Workspace): string[] {
  const templates = findTemplates(workspace);
  for (const template of templates) {
    const fault = isFile(template)
      ? !languageOf(template, workspace.languages) && `${template} is in no language that arbiter knows`
      : `there is no file ${template}`;
    if (fault)
      throw new UserError('config', `${path.join(workspace.root, 'arbiter.toml')}: template: ${fault}`);
  }
  return templates;
}

/** Copies each template in whose language the problem has no solution yet, and returns the new files. */
export async function startSolutions(workspace: Workspace, problem: string): Promise<string[]> {
  const { root, solutionsFolder, languages } = workspace;
  const begun = [
    ...looseSources(workspace).flatMap((source) => (source.problem === problem ? source.file : [])),
    ...listFolder(path.join(solutionsFolder, problem), isFile),
  ].filter((file) => !isNamedLikeATool(file, problem));
  const written: string[] = [];
  for (const template of checkedTemplates(workspace)) {
    const file = path.join(root, problem + path.extname(template));
    const isAlike = (other: string): boolean => languageOf(other, languages) === languageOf(file, languages);
    if (isTaken(file) || [...begun, ...written].some(isAlike)) continue;
    await createFile(file, diskFile(template));
    written.push(file);
  }
  return written;
}
