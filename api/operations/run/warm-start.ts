// `run --warm-start`: gives each job the best output that its case has so far.
import { inMemory, NO_BYTES } from '../../../common/bytes.ts';
import { uniqueBy } from '../../../common/collections.ts';
import { type Content, toContent } from '../../../model/content.ts';
import type { Run, Step, Strategy } from '../../../runner/schedule/strategy.ts';
import { mapCases } from '../../../runner/workspace/cases/planner.ts';
import { caseSourceOf } from '../../../runner/workspace/solutions/entry.ts';
import { Scope } from '../../scope/scope.ts';
import { BestOutputs } from '../outputs/best-outputs.ts';
import { beats, type Judged } from '../outputs/judge-file.ts';

/** Finds the best outputs before anything is timed, as that runs the scorer. Later repeats start from earlier ones. */
export async function withWarmStarts(scope: Scope, strategy: Strategy, runs: Run[]): Promise<Strategy> {
  const bests = new Map<string, { judgement: Judged; output: Content }>();
  const keyOf = ({ setup }: Run, input: string): string => `${setup.rules.name}/${input}`;
  for (const run of uniqueBy(runs, ({ setup }) => setup.rules.name)) {
    const source = caseSourceOf(scope.workspace.root, run);
    const stored = new BestOutputs(scope, source);
    await mapCases(run.plan.cases, source, scope, async (loaded) => {
      const best = await stored.of(loaded);
      if (best)
        bests.set(keyOf(run, loaded.input.hash), {
          judgement: best.judgement,
          output: toContent(best.bytes),
        });
    });
  }
  const onMeasured: Step['onMeasured'] = (run, result, { output = NO_BYTES }) => {
    const key = keyOf(run, result.input);
    if (beats(result, bests.get(key)?.judgement, run.setup.rules))
      bests.set(key, { judgement: result, output: toContent(inMemory(output)) });
  };
  return {
    get finished() {
      return strategy.finished;
    },
    observe: (...observed) => strategy.observe(...observed),
    next() {
      const step = strategy.next();
      const [run] = step?.runs ?? [];
      return (
        step &&
        run && {
          ...step,
          onMeasured,
          findBestOutput: ({ input }) => bests.get(keyOf(run, input.hash))?.output,
        }
      );
    },
  };
}
