// Builds and starts a new problem's programs once, so that a broken one shows now and not in the middle of a contest.
import path from 'node:path';
import { mapLimited } from '../../common/async/map-limited.ts';
import { inMemory } from '../../common/bytes.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { cleanInput } from '../../common/text/clean-text.ts';
import type { CaseRef } from '../../model/problem/case-ref.ts';
import { isChecker, toolsOf } from '../../model/problem/tool-spec.ts';
import type { Toolbox } from '../../runner/programs/tools/toolbox.ts';
import { writeFile } from '../../runner/system/files.ts';
import type { Host } from '../../runner/system/host.ts';
import { physicalCores } from '../../runner/system/machine.ts';
import { loadCase, seedCase } from '../../runner/workspace/cases/case.ts';
import { caseName, pairFiles } from '../../runner/workspace/cases/layout/index.ts';
import type { ProblemSetup } from '../../runner/workspace/problems.ts';
import type { Draft } from '../draft.ts';
import { tryScorer } from './scorer.ts';

function firstFileCase({ files }: Pick<Draft, 'files'>): CaseRef | undefined {
  const input = pairFiles([...files.keys()].filter((name) => !name.startsWith('tools/'))).cases[0]?.input;
  return input === undefined ? undefined : { name: caseName(input), origin: 'file', input, answer: null };
}

/** Finds out whether `seed-N` means the same input as a file and under --seeds. */
async function generatorFault(
  problem: ProblemSetup,
  { files }: Draft,
  toolbox: Toolbox,
  signal: AbortSignal,
): Promise<string | undefined> {
  const seed = [...files.keys()].map((name) => /^seed-(\d+)\.in$/.exec(name)?.[1]).find(Boolean) ?? '1';
  const { input, fault } = await loadCase(seedCase(seed), problem, toolbox, signal);
  if (fault !== undefined) return `--seeds will not work until [generator] is put right: ${fault}`;
  const shipped = await files.get(`seed-${seed}.in`)?.read();
  if (!shipped || cleanInput(shipped).equals(inMemory(input.bytes))) return undefined;
  return `gen makes another input for seed ${seed} than seed-${seed}.in: the files came from other seeds or options`;
}

async function generateSeeds(
  problem: ProblemSetup,
  seeds: string[],
  toolbox: Toolbox,
  signal: AbortSignal,
): Promise<void> {
  await mapLimited(seeds, physicalCores(), async (seed) => {
    const { name, input, fault } = await loadCase(seedCase(seed), problem, toolbox, signal);
    if (fault !== undefined) throw new UserError('import', fault);
    writeFile(path.join(problem.casesFolder, `${name}.in`), inMemory(input.bytes));
  });
}

/** Returns notes on what was found. Throws if a tool does not build, or a marathon's scorer does not start. */
export async function tryTools(
  problem: ProblemSetup,
  draft: Draft,
  { host, toolbox }: { host: Host; toolbox: Toolbox },
  signal: AbortSignal,
): Promise<string[]> {
  for (const tool of toolsOf(problem.rules.scorer)) await toolbox.prepare(tool, problem.contents, signal);
  await generateSeeds(problem, draft.seeds ?? [], toolbox, signal);
  const fault = problem.rules.generator && (await generatorFault(problem, draft, toolbox, signal));
  const notes = fault ? [fault] : [];
  const { scorer } = problem.rules;
  if (!isChecker(scorer) || scorer.kind !== 'score-line') return notes;
  const loaded = await loadCase(firstFileCase(draft) ?? seedCase('1'), problem, toolbox, signal);
  if (loaded.fault !== undefined) {
    draft.config.scorer = { ...draft.config.scorer, rejects_without_score: undefined };
    return [...notes, `the ${scorer.tool.name} has not been tried, for want of an input`];
  }
  const { contents } = problem;
  const trial = { scorer, isScored: true, input: loaded.input.bytes, answer: null, seed: loaded.seed };
  await tryScorer(scorer, { ...trial, toolbox, contents, signal }, host);
  return notes;
}
