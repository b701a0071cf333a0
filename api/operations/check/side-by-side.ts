// Runs a noisy solution beside its baseline's version, so that the machine's speed plays no part in the answer.
import { MOST_ROUNDS } from '../../../analysis/checks/check.ts';
import type { Gate } from '../../../analysis/checks/gate.ts';
import { unseededRandom } from '../../../common/random.ts';
import { Batch } from '../../../runner/schedule/batch.ts';
import type { Run, Step } from '../../../runner/schedule/strategy.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';

function* pairs(runs: [Run, Run], from: number, to: number): Generator<Step, undefined> {
  const random = unseededRandom();
  for (let repeat = from; repeat < to; repeat++)
    for (const ref of runs[0].plan.cases) yield { case: ref, repeat, runs: random.shuffled(runs) };
}

function isOpenLoss({ comparison: { change, margin }, reasons }: Gate): boolean {
  return (change ?? 0) < -margin && !reasons.includes('worse') && !reasons.includes('new-failures');
}

/** `weigh` judges the solution's run by what the history has so far. */
export async function runSideBySide(
  batch: Batch,
  reference: Entry,
  entry: Entry,
  weigh: () => Gate | undefined,
): Promise<void> {
  const { repeats } = entry.plan;
  const [base, run] = await batch.addRuns(
    [reference, entry].map((own) => ({ ...own, plan: { ...own.plan, repeats: repeats * MOST_ROUNDS } })),
  );
  if (!base || !run) return;
  for (let round = 0; round < MOST_ROUNDS && !batch.interrupted; round++) {
    const gate = round > 0 ? weigh() : undefined;
    if (gate && !isOpenLoss(gate)) break;
    const steps = pairs([base, run], round * repeats, (round + 1) * repeats);
    await batch.execute({ next: () => steps.next().value, observe: () => {}, finished: false });
  }
  batch.markComplete([base, run]);
}
