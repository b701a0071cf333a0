import * as path from 'node:path';
import { problemNames } from '../../runner/workspace/problems.ts';
import { everyFile } from '../../runner/workspace/solutions/find.ts';
import { BUILT_IN_NAMES } from '../../scorer/kinds.ts';
import type { Scope } from '../scope/scope.ts';

/** The names that stand for problems and solutions in this workspace. */
export function names({ workspace }: Scope): { problems: string[]; solutions: string[] } {
  const problems = problemNames(workspace);
  return {
    problems: [...new Set([...problems, ...BUILT_IN_NAMES])],
    solutions: [...everyFile(workspace).map((file) => path.basename(file)), ...problems],
  };
}

export function workspaceRoot({ workspace }: Scope): string {
  return workspace.root;
}
