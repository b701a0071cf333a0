import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { type ProblemFiles, withAdditions } from '../../import/write/additions.ts';
import { addWorkspace, chooseRoot, exampleProblem, templateProblem } from '../../import/write/templates.ts';
import type { InitDocument } from '../../reports/json/types/documents.ts';
import type { Checked } from '../options/index.ts';
import type { InitOptions } from '../options/names.ts';
import type { Scope } from '../scope/scope.ts';

async function chosenProblem({
  problem: name,
  template,
  example,
  objective,
}: InitOptions): Promise<ProblemFiles | undefined> {
  if (example !== undefined) return exampleProblem(example, name ?? example);
  const problem = name ?? template;
  if (problem !== undefined) return templateProblem(template ?? 'exact', problem, objective);
  if (objective)
    throw new UserError(
      'invalid-value',
      '--objective belongs to a problem',
      'Add --template ahc, topcoder or module.',
    );
  return undefined;
}

export async function perform(scope: Scope, options: Checked<'init'>): Promise<InitDocument> {
  const { root, hides } = chooseRoot(scope.cwd);
  const problem = await chosenProblem(options);
  const paths = await withAdditions(root, async (additions) => {
    const own = await addWorkspace(root, additions);
    if (!problem) return own;
    await additions.addProblem(problem, 'Give the problem another name: arbiter init NAME');
    return [...own, ...['cases', 'solutions'].map((folder) => path.join(root, folder, problem.name))];
  });
  if (hides !== undefined)
    scope.emit({
      type: 'warning',
      message: `this is now a workspace of its own, inside the one at ${hides}`,
    });
  return {
    schema: 1,
    root,
    problem: problem?.name ?? null,
    created: paths.map((file) => scope.display(file)),
  };
}
