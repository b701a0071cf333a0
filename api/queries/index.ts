// What front ends may ask of a workspace besides operations, through `Session.ask`. Each takes a scope first.

export { evidenceOfCase, reportOn } from './dashboard/results.ts';
export {
  latestCommands,
  rankingOfProblem,
  removeTag,
  sourcesOf,
  trendOfSolution,
  versionsOfProblem,
} from './dashboard/versions.ts';
export { checkOwnRequest, ownRun, ownWorkspace } from './dashboard/workspace.ts';
export { names, workspaceRoot } from './names.ts';
export { storedRun } from './stored/stored-runs.ts';
