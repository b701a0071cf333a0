import * as path from 'node:path';
import { printable } from '../../common/printable.ts';
import { UserError } from '../../common/user-error.ts';
import { displayPath } from '../../runner/files.ts';
import { type ProblemFiles, withAdditions } from '../../runner/setup/additions.ts';
import type { Objective } from '../../runner/setup/draft.ts';
import { addWorkspace, chooseRoot, exampleProblem, templateProblem } from '../../runner/setup/templates.ts';
import { ExitCode } from '../exit-code.ts';
import { invocation } from '../invocation.ts';
import { print, printJson, warn } from '../output.ts';

interface InitOptions {
  template?: string;
  example?: string;
  objective?: Objective;
  json?: boolean;
}

async function chosenProblem(
  name: string | undefined,
  { template, example, objective }: InitOptions,
): Promise<ProblemFiles | undefined> {
  if (example !== undefined) return exampleProblem(example, name ?? example);
  const problem = name ?? template;
  if (problem !== undefined) return templateProblem(template ?? 'exact', problem, objective);
  if (objective)
    throw new UserError('--objective belongs to a problem', 'Add --template ahc, topcoder or module.');
  return undefined;
}

export async function main(name: string | undefined, options: InitOptions): Promise<ExitCode> {
  const { root, hides } = chooseRoot(process.cwd());
  const problem = await chosenProblem(name, options);
  const paths = await withAdditions(root, async (additions) => {
    const own = await addWorkspace(root, additions);
    if (!problem) return own;
    await additions.addProblem(problem, 'Give the problem another name: arbiter init NAME');
    return [...own, ...['cases', 'solutions'].map((folder) => path.join(root, folder, problem.name))];
  });
  if (hides !== undefined) warn(`this is now a workspace of its own, inside the one at ${hides}`);

  const created = paths.map(displayPath);
  if (options.json) printJson({ root, problem: problem?.name ?? null, created });
  else {
    print(created.length > 0 ? printable(`Created ${created.join(', ')}`) : 'This is a workspace already.');
    print(
      printable(
        `Next: ${invocation.join(' ')} ${problem ? `run ${problem.name}` : 'init NAME, import PATH or listen'}`,
      ),
    );
  }
  return ExitCode.ok;
}
