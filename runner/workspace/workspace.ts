import * as path from 'node:path';
import { checkAgainst } from '../../common/schema.ts';
import type { ConfiguredLanguage } from '../programs/languages/index.ts';
import { foldersUpFrom, isFile, isFolder, isReadable, listFolder, writeFile } from '../system/files.ts';
import { homeFolder, type Host } from '../system/host.ts';
import { physicalCores } from '../system/machine.ts';
import { readConfig } from './config/file.ts';
import { configureLanguages, DEFAULT_LANGUAGES } from './config/languages.ts';
import { workspaceSchema } from './config/schema.ts';
import { packageAround } from './package-marks.ts';
import { problemInName } from './solutions/file-names.ts';

export interface Workspace extends Host {
  root: string;
  casesFolder: string;
  solutionsFolder: string;
  /** The folder of the history, stored outputs and builds. */
  stateFolder: string;
  buildsFolder: string;
  jobs: number;
  languages: ConfiguredLanguage[];
  /** The file that a new solution starts from, if arbiter.toml names one. */
  template?: string | undefined;
}

/** Whether an ancestor of `start` is a workspace. A cases/ folder alone is too common to tell. */
function isWorkspaceAbove(folder: string, start: string): boolean {
  const inside = (...names: string[]): string => path.join(folder, ...names);
  if (isFolder(inside('.arbiter')) || isFile(inside('arbiter.toml'))) return true;
  const [nearest = ''] = path.relative(folder, start).split(path.sep);
  const hasCaseFile = (name: string): boolean =>
    listFolder(inside('cases', name), (file) => file.endsWith('.in')).length > 0;
  if (!isReadable(inside('cases'))) return false;
  return listFolder(inside('cases'), isFolder)
    .filter((name) => isReadable(inside('cases', name)))
    .some(
      (name) =>
        isFile(inside('cases', name, 'problem.toml')) ||
        isFolder(inside('solutions', name)) ||
        ((nearest === 'cases' || problemInName(nearest, [name]) !== undefined) && hasCaseFile(name)),
    );
}

export function findRoot(start: string): string {
  if (isFolder(path.join(start, 'cases'))) return start;
  return (
    foldersUpFrom(start).find((folder) => isWorkspaceAbove(folder, start)) ?? packageAround(start) ?? start
  );
}

export function openWorkspace({ cwd, env }: Host): Workspace {
  const root = findRoot(cwd);
  return readConfig(path.join(root, 'arbiter.toml'), (toml) => {
    const config = checkAgainst(workspaceSchema, toml);
    return {
      cwd,
      env,
      root,
      casesFolder: path.join(root, 'cases'),
      solutionsFolder: path.join(root, 'solutions'),
      stateFolder: path.join(root, '.arbiter'),
      buildsFolder: path.join(root, '.arbiter/builds'),
      jobs: config.jobs ?? physicalCores(),
      languages: configureLanguages(DEFAULT_LANGUAGES, config.languages, root),
      template:
        config.template &&
        path.resolve(
          root,
          config.template.replace(/^~(?=\/)/, () => homeFolder({ cwd, env })),
        ),
    };
  });
}

export function createStateFolder({ stateFolder }: Pick<Workspace, 'stateFolder'>): void {
  const ignoreFile = path.join(stateFolder, '.gitignore');
  if (!isFile(ignoreFile)) writeFile(ignoreFile, '*\n');
}
