// What front ends may ask of a workspace besides operations, through `Session.ask`. Each takes a scope first.

export { evidenceOfCase, hasVisualiser, reportOn, runOfResult } from './dashboard/results.ts';
export {
  latestCommands,
  removeTag,
  sourceOf,
  trendOfSolution,
  versionsOfProblem,
} from './dashboard/versions.ts';
export { checkOwnRequest, ownProblems, ownSolutionOfRun, ownSolutions } from './dashboard/workspace.ts';
export { names, workspaceRoot } from './names.ts';
