// The files and folders that a watched operation depends on.
import * as path from 'node:path';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { filesOfTool, toolsOf } from '../../../model/problem/tool-spec.ts';
import { languageOf } from '../../../runner/programs/languages/index.ts';
import type { WatchTarget } from '../../../runner/system/file-watcher.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import { homeProblemOf } from '../../../runner/workspace/solutions/problem-choice.ts';
import type { Checked } from '../../options/index.ts';
import { packageAt } from '../../plan/packages.ts';
import { findAll } from '../../plan/solutions.ts';
import type { Scope } from '../../scope/scope.ts';

export type WatchedOptions = Pick<
  Checked<'run'>,
  'solutions' | 'latest' | 'problem' | 'cases' | 'saveOutputs'
>;

const CASE_OR_CONFIG = /\.(in|out|ans|a|txt|toml)$|^[^.]+$|^[io]\.\d+$/i;
const OUTPUT = /\.(out|html)$|^reports$/;

/**
 * What to watch before there is a plan, or when making one has failed: the solutions, and where their problems'
 * files may be.
 */
export function likelyTargets(scope: Scope, options: WatchedOptions): WatchTarget[] {
  const { workspace } = scope;
  const source = packageAt(workspace, options);
  if (source !== undefined) return [{ path: source, within: (name) => !OUTPUT.test(name) }];
  const files = findAll(scope, options).map(({ file }) => file);
  const folders = files.map((file) =>
    options.cases === undefined
      ? path.join(workspace.casesFolder, options.problem ?? homeProblemOf(workspace, file) ?? '')
      : scope.resolve(options.cases),
  );
  const isRelevant = (name: string): boolean =>
    name.endsWith('.toml') || languageOf(name, workspace.languages) !== undefined;
  return [
    ...[path.join(workspace.root, 'arbiter.toml'), ...files].map((file) => ({ path: file })),
    ...folders.map((folder) => ({ path: folder, within: isRelevant })),
  ];
}

function toolFiles({ scorer, generator, validator }: ProblemRules): string[] {
  const tools = [...toolsOf(scorer), generator, validator].flatMap((tool) => tool ?? []);
  const holders = scorer.kind === 'module' ? [scorer, ...tools] : tools;
  return holders.flatMap((holder) => filesOfTool(holder).map((file) => path.resolve(holder.home, file.path)));
}

export function plannedTargets(root: string, entry: Entry, options: WatchedOptions): WatchTarget[] {
  const file = path.resolve(root, entry.path);
  const casesFolder = path.resolve(root, entry.setup.casesFolder);
  const source = path.resolve(root, entry.setup.flags.cases ?? casesFolder);
  // The rest is made from the package, by the run itself.
  if (source !== casesFolder) return [{ path: file }, { path: source, within: (name) => !OUTPUT.test(name) }];
  const includes = [...entry.version.includes.keys()].map((include) =>
    path.resolve(path.dirname(file), include),
  );
  const files = [
    file,
    ...includes,
    path.join(casesFolder, 'problem.toml'),
    ...toolFiles(entry.setup.rules),
    ...entry.toolSources,
    ...(entry.setup.build.inputs ?? []),
  ];
  // Saved outputs could be taken for answers, and start a run for ever.
  const isCaseFile = (name: string): boolean =>
    CASE_OR_CONFIG.test(name) && !(options.saveOutputs !== undefined && name.endsWith('.out'));
  return [...files.map((known) => ({ path: known })), { path: casesFolder, within: isCaseFile }];
}
