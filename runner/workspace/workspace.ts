import * as fs from 'node:fs';
import * as path from 'node:path';
import { sortNaturally } from '../../common/natural-order.ts';
import type { ConfiguredLanguage } from '../build/languages/index.ts';
import { fileError, isFile, isFolder, isReadable, writeFile } from '../files.ts';
import { homeFolder, type Host } from '../host.ts';
import { physicalCores } from '../machine.ts';
import { checkAgainst, readConfig } from './config-file.ts';
import { workspaceSchema } from './config-schema.ts';
import { problemInName } from './file-names.ts';
import { configureLanguages, DEFAULT_LANGUAGES } from './languages.ts';

export interface Workspace extends Host {
  root: string;
  casesFolder: string;
  solutionsFolder: string;
  /** History, stored outputs and builds. */
  stateFolder: string;
  buildsFolder: string;
  jobs: number;
  languages: ConfiguredLanguage[];
  /** The file that a new solution starts from, if arbiter.toml names one. */
  template?: string | undefined;
}

/** Many things are called cases. That folder shows a workspace only with more of arbiter's layout around it. */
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
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (isWorkspaceAbove(folder, start)) return folder;
    if (folder === path.dirname(folder)) return start;
  }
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

export function createStateFolder({ stateFolder }: Workspace): void {
  const ignoreFile = path.join(stateFolder, '.gitignore');
  if (!isFile(ignoreFile)) writeFile(ignoreFile, '*\n');
}

/** The names in a folder, hidden ones left out. None if there is no such folder. */
export function listFolder(folder: string, keep: (file: string) => boolean): string[] {
  if (!isFolder(folder)) return [];
  try {
    const names = fs
      .readdirSync(folder)
      .filter((name) => !name.startsWith('.') && keep(path.join(folder, name)));
    return sortNaturally(names, (name) => name);
  } catch (error) {
    throw fileError('read', folder, error);
  }
}
