// More of a generator's inputs, on which no solution runs.
import { nowMs } from '../../../common/async/clock.ts';
import { mapLimited } from '../../../common/async/map-limited.ts';
import { inMemory } from '../../../common/bytes.ts';
import { MIB } from '../../../common/text/units.ts';
import { loadCase, seedCase } from '../../../runner/workspace/cases/case.ts';
import type { Planner } from '../../../runner/workspace/cases/planner.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';

const SAMPLES = 100;
const MAX_SAMPLING_MS = 1500;
const MAX_SAMPLED_BYTES = MIB;

/** Returns undefined if the generator fails. */
export async function inputFor(
  { toolbox, signal }: Planner,
  problem: ProblemSetup,
  seed: bigint | string,
): Promise<Buffer | undefined> {
  const source = { ...problem, rules: { ...problem.rules, validator: null, reference: null } };
  const { input, fault } = await loadCase(seedCase(seed, problem.rules.genArgs), source, toolbox, signal);
  return fault === undefined ? inMemory(input.bytes) : undefined;
}

/** Generates inputs from seeds near `seed`, as some generators change their format with the seed's size. */
export async function sampleInputs(planner: Planner, problem: ProblemSetup, seed: bigint): Promise<string[]> {
  const seeds =
    problem.seeds?.slice(0, SAMPLES) ??
    Array.from({ length: SAMPLES }, (_, index) => seed + BigInt(index + 1));
  const deadline = nowMs() + MAX_SAMPLING_MS;
  let bytes = 0;
  const inputs = await mapLimited(seeds, planner.jobs, async (other) => {
    const input =
      nowMs() < deadline && bytes < MAX_SAMPLED_BYTES ? await inputFor(planner, problem, other) : undefined;
    if (!input || bytes >= MAX_SAMPLED_BYTES) return [];
    bytes += input.length;
    return input.toString();
  });
  return inputs.flat();
}
