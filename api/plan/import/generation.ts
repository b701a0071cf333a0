import * as path from 'node:path';
import { hasCode } from '../../../common/errors/user-error.ts';
import type { Draft } from '../../../import/draft.ts';
import { generateCases } from '../../../import/generate/index.ts';
import type { Generation } from '../../../import/generate/plan.ts';
import { diskFile } from '../../../import/sources/folder.ts';
import type { StagedProblem } from '../../../import/write/additions.ts';
import type { Generated } from '../../../runner/workspace/packages.ts';
import { loadProblem } from '../../../runner/workspace/problems.ts';
import type { Scope } from '../../scope/scope.ts';

/** Cases that were made before from the same programs, and where they lie. */
export type ReusableCases = Generated & { folder: string };

type GenerationRequest = StagedProblem & {
  scope: Scope;
  name: string;
  draft: Draft;
  reusable?: ReusableCases | undefined;
};
type GeneratedFiles = Omit<Generated, 'needsOlderCpp'>;

async function generate(
  { scope, name, cases, solutions }: GenerationRequest,
  plan: Generation,
): Promise<GeneratedFiles> {
  const { workspace, signal } = scope;
  return generateCases(plan, {
    workspace,
    machine: await scope.localMachine(),
    problem: loadProblem(workspace, name, cases.path),
    solutionsFolder: solutions.path,
    signal,
    onProgress: (progress) => scope.emit({ type: 'import-progress', ...progress }),
  });
}

async function reuse(
  { cases, scope }: GenerationRequest,
  { folder, ...made }: ReusableCases,
): Promise<GeneratedFiles> {
  await cases.write(
    new Map(made.files.map((file) => [file, diskFile(path.join(folder, file))])),
    scope.signal,
  );
  return made;
}

/** Returns undefined if a program does not compile under the usual C++ standard. */
async function tryUsualCpp(
  importing: GenerationRequest,
  plan: Generation,
): Promise<GeneratedFiles | undefined> {
  try {
    return await generate(importing, { ...plan, solvers: plan.solvers.slice(0, 1) });
  } catch (error) {
    if (hasCode(error, 'build')) return undefined;
    throw error;
  }
}

/**
 * Makes the cases that a draft asks for in its staged folder, and adds them to its files. An older C++ would hold for
 * the user's own solutions too, so it is chosen only if the package's programs need it.
 */
export async function generateMissingCases(
  importing: GenerationRequest,
  saveConfig: () => void,
): Promise<Generated | undefined> {
  const { draft, cases, reusable } = importing;
  const { generation: plan, config, notes } = draft;
  if (!plan) return undefined;
  const early = reusable
    ? await reuse(importing, reusable)
    : plan.olderCppFlags && (await tryUsualCpp(importing, plan));
  const needsOlderCpp = reusable?.needsOlderCpp ?? (plan.olderCppFlags !== undefined && !early);
  if (needsOlderCpp) {
    config.languages = { ...config.languages, cpp: { ...config.languages?.cpp, flags: plan.olderCppFlags } };
    notes.push(
      "C++ is built by the package's own standard, as one of its programs did not compile otherwise",
    );
    saveConfig();
  }
  const made = early ?? (await generate(importing, plan));
  for (const file of made.files) draft.files.set(file, diskFile(path.join(cases.path, file)));
  notes.push(...made.notes);
  return { ...made, needsOlderCpp };
}
